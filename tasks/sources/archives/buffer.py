"""Buffers a moving part of a long stream of bytes, so that memory stays flat."""

import re
from collections.abc import Callable, Generator

Chunks = Generator[bytes, None, None]


class SlidingBuffer:
    """A buffer on a stream. Positions count from its start, and going back to released bytes opens it again."""

    def __init__(self, open_at: Callable[[int], Chunks], start: int = 0) -> None:
        self._open_at = open_at
        self._chunks = open_at(start)
        self._buffer = bytearray()
        self._start = self._needed_from = start

    @classmethod
    def over(cls, data: bytes) -> "SlidingBuffer":
        """Return a buffer on bytes that are already in memory."""
        return cls(lambda position: (chunk for chunk in [data[position:]]))

    def release(self, position: int) -> None:
        """Bytes before this position are unlikely to be needed again."""
        self._needed_from = position

    def read(self, position: int, length: int) -> bytes:
        """Fewer bytes than asked for mean that the stream has ended."""
        if position < self._start:
            self.close()
            self._chunks = self._open_at(position)
            self._buffer.clear()
            self._start = position
        if position < self._needed_from:
            self._needed_from = position
        while position + length > self._start + len(self._buffer) and self._extend():
            pass
        return bytes(self._buffer[position - self._start : position - self._start + length])

    def find(self, marker: bytes, position: int, before: int | None = None, keep: int = 0) -> int | None:
        """Return where the marker next starts. Bytes more than `keep` behind the search are released."""
        search = re.compile(re.escape(marker)).search  # For a short marker, twice as quick as `bytearray.find`.
        self.read(position, 1)
        while True:
            if match := search(self._buffer, position - self._start):
                found = self._start + match.start()
                return found if before is None or found < before else None
            position = max(position, self._start + len(self._buffer) - len(marker) + 1)
            self._needed_from = max(self._needed_from, position - keep)
            if (before is not None and position >= before) or not self._extend():
                return None

    def close(self) -> None:
        self._chunks.close()

    def _extend(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        unneeded = min(max(0, self._needed_from - self._start), len(self._buffer))
        del self._buffer[:unneeded]
        self._start += unneeded
        self._buffer += chunk
        return True
