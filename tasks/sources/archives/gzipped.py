"""Reads gzipped archives, with a record in each gzip member as in Common Crawl, or a whole file in one."""

import zlib
from contextlib import closing

from isal import isal_zlib

from triptych.tasks.sources.archives.buffer import Chunks, SlidingBuffer
from triptych.tasks.sources.archives.records import (
    MAX_HEADER_BYTES,
    MAX_RECORD_BYTES,
    ArchiveRecord,
    ArcReader,
    Header,
    RecordReader,
    RecordReading,
    Wanted,
    WarcReader,
    read_header,
)

GZIP_MAGIC = b"\x1f\x8b\x08"
GZIP_WBITS = 31
_FEED_BYTES = 1 << 15


class GzipMember:
    """The content of the member at a position. Once it is read through, `end` is set if the checksum held."""

    def __init__(self, buffer: SlidingBuffer, position: int) -> None:
        self._buffer, self._position = buffer, position
        self.end: int | None = None

    def chunks(self, release: bool = False) -> Chunks:
        """Yield the member's unpacked bytes, as far as they are sound."""
        inflater, position = isal_zlib.decompressobj(GZIP_WBITS), self._position
        while not inflater.eof and (data := self._buffer.read(position, _FEED_BYTES)):
            position += len(data)
            try:
                yield inflater.decompress(data)  # Deflate grows about a thousandfold at most.
            except isal_zlib.error:  # type: ignore[misc]  # Its stubs declare an instance.
                return
            if release:
                self._buffer.release(position - len(data))
        if inflater.eof:
            self.end = position - len(inflater.unused_data)

    def read(self, limit: int) -> bytes:
        """Stops soon after `limit` bytes."""
        chunks, size = [], 0
        for chunk in self.chunks():
            chunks.append(chunk)
            if (size := size + len(chunk)) > limit:
                break
        return b"".join(chunks)


class GzipReader(RecordReader):
    marker = GZIP_MAGIC

    def header_at(self, position: int) -> Header | None:
        for compressed, inflated in ((1024, 1024), (MAX_HEADER_BYTES, 4096), (MAX_HEADER_BYTES, MAX_HEADER_BYTES)):
            try:  # zlib, because ISA-L takes longer to set up and inflates ahead of what is asked.
                opening = zlib.decompressobj(GZIP_WBITS).decompress(self.buffer.read(position, compressed), inflated)
            except zlib.error:
                return None
            if header := read_header(opening):
                return header
        return None

    def read_record(self, position: int, header: Header, wanted: Wanted) -> RecordReading:
        is_wanted = header.is_capture and wanted(header.url)
        after = None if is_wanted else self._skip(position, header)
        if after is None:
            member = GzipMember(self.buffer, position)
            content = member.read(MAX_RECORD_BYTES)
            after = member.end
            is_continued = after is not None and len(content) < header.size and not header.is_arc
            if is_continued or header.size > MAX_RECORD_BYTES or _holds_another(content, header):
                return (yield from self._read_across_members(position, header, wanted))
            if is_wanted and len(content) > MAX_RECORD_BYTES:
                yield ArchiveRecord(header, position, None)
                return self.next_start(position + 1) or position
            if is_wanted and after is not None:
                # The checksum vouches for the whole member, where old ARC headers often give a wrong length.
                yield ArchiveRecord(header, position, content.removesuffix(header.closing))
        if after is not None and header.is_capture and not is_wanted:
            yield "other_site"
        return after

    def _skip(self, position: int, header: Header) -> int | None:
        """Find a member's end without inflating it: its last four bytes give its inflated size."""
        size = header.size + len(header.closing)
        if size > MAX_RECORD_BYTES:
            return None
        most = size + size // 8 + 1024
        after = self.buffer.find(GZIP_MAGIC, position + 18, position + most, keep=2 * MAX_RECORD_BYTES)
        return after if after and self.buffer.read(after - 4, 4) == size.to_bytes(4, "little") else None

    def _read_across_members(self, position: int, header: Header, wanted: Wanted) -> RecordReading:
        """Read as one stream this member and those after it that start in mid-record."""
        end: int | None = None

        def inflate_from(skipped: int) -> Chunks:
            nonlocal end
            end = position
            while end is not None and (end == position or self._is_continuation(end)):
                member = GzipMember(self.buffer, end)
                for chunk in member.chunks(release=True):
                    yield chunk[skipped:]
                    skipped = max(0, skipped - len(chunk))
                end = member.end

        found = None
        with closing(SlidingBuffer(inflate_from)) as content:
            for found in (ArcReader if header.is_arc else WarcReader)(content).walk(wanted):
                yield found._replace(offset=position) if isinstance(found, ArchiveRecord) else found
        if end is None and found == "damaged":  # Counted already.
            return self.next_start(position + 1) or position
        return end

    def _is_continuation(self, position: int) -> bool:
        return self.buffer.read(position, 3) == GZIP_MAGIC and not self.header_at(position)


def _holds_another(content: bytes, header: Header) -> bool:
    following = content[header.size : header.size + MAX_HEADER_BYTES].lstrip(b"\r\n")
    if header.is_arc:  # Its length may be a little off.
        return any(map(read_header, following.splitlines(keepends=True)[:4]))
    return content.find(b"\nWARC/", header.size - 1) >= 0 or following.startswith(b"WARC/")
