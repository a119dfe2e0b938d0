"""The walk from record to record, which is the same however the records are stored."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator

from triptych.tasks.sources.archives.heads import Finding, Head
from triptych.tasks.sources.archives.window import Window

Wanted = Callable[[str], bool]
Step = Generator[Finding, None, int | None]
"""Reads one record and returns where it ends, or None if it is damaged."""

_PADDING = b"\r\n\0"


class Layout(ABC):
    """A record belongs to the range that it starts in, and so does any damage between it and the next record."""

    marker: bytes
    """What a record starts with."""

    def __init__(self, window: Window) -> None:
        self.window = window

    @abstractmethod
    def head_at(self, position: int) -> Head | None:
        """Return the head of the record that starts at a position, if one does."""

    @abstractmethod
    def step(self, position: int, head: Head, wanted: Wanted) -> Step:
        """Yield what one record holds, and return where it ends, or None if it is damaged."""

    def walk(self, wanted: Wanted, start: int = 0, end: int | None = None) -> Iterator[Finding]:
        """Yield what each record in a range of bytes holds, and go on after damage."""
        position = self.next_start(start, end) if start else 0
        while position is not None:
            self.window.release(position)
            head = self.head_at(position)
            if head and end is not None and position >= end:
                return
            after = (yield from self.step(position, head, wanted)) if head else self._after_padding(position)
            if after is None:
                yield "damaged"
                position = self.next_start(position + 1)
            else:
                position = after if after > position else None

    def next_start(self, position: int, before: int | None = None) -> int | None:
        """Return where the next sound record starts, if one does."""
        while (found := self.window.find(self.marker, position, before)) is not None:
            if self.head_at(found):
                return found
            position = found + 1
        return None

    def _after_padding(self, position: int) -> int | None:
        """The same position at the end of the file, and None at anything that is not padding."""
        data = self.window.read(position, 4096)
        padding = len(data) - len(data.lstrip(_PADDING))
        return position + padding if padding or not data else None
