"""Finds the records of a WARC or ARC file by their headers, and goes on after damage."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from triptych.tasks.sources.archives.buffer import SlidingBuffer

MAX_HEADER_BYTES = 1 << 16
MAX_RECORD_BYTES = 16 << 20
"""Also the limit for a body once it is inflated. Common Crawl cuts pages at 5 MiB."""

_WARC_VERSION = re.compile(rb"WARC/[01]\.\d+\r?\n")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_WARC_FIELD = re.compile(rb"\n(warc-type|warc-target-uri|content-length):[ \t]*([^\r\n]*)", re.IGNORECASE)
_ARC_LINE = re.compile(rb"([a-z]+:[^\n]+) \S+ \d{14} \S+ (\d{1,15})\r?\n")


class Header(NamedTuple):
    kind: str
    """The WARC-Type. An ARC record is a response."""
    url: str
    size: int
    """Of header and content together, as the header claims, without the line ends that close the record."""
    is_arc: bool

    @property
    def closing(self) -> bytes:
        return b"\n" if self.is_arc else b"\r\n\r\n"

    @property
    def is_capture(self) -> bool:
        """Requests, metadata and the like only accompany a capture."""
        return self.kind in ("response", "revisit", "resource", "conversion") and self.url[:4].lower() == "http"


class ArchiveRecord(NamedTuple):
    header: Header
    offset: int
    raw: bytes | None
    """Header and content. None when they are past the size limit."""


RecordOrReason = ArchiveRecord | str
"""A wanted record, or the reason why a capture was passed over."""


def read_header(data: bytes) -> Header | None:
    """Return the header of the record that `data` starts with, if all of it is there."""
    if not _WARC_VERSION.match(data):
        line = _ARC_LINE.match(data)
        return line and Header("response", line[1].decode(errors="replace"), line.end() + int(line[2]), True)
    blank = _BLANK_LINE.search(data)
    if not blank or _WARC_VERSION.search(data, 1, blank.end()):  # A header cut short runs into the next one.
        return None
    fields = {name.lower(): value.rstrip() for name, value in _WARC_FIELD.findall(data, 0, blank.start())}
    length = fields.get(b"content-length", b"")
    if not length.isdigit() or len(length) > 15:
        return None
    url = fields.get(b"warc-target-uri", b"").strip(b"<>").decode(errors="replace")
    return Header(fields.get(b"warc-type", b"").decode("latin-1").lower(), url, blank.end() + int(length), False)


Wanted = Callable[[str], bool]
RecordReading = Generator[RecordOrReason, None, int | None]
"""Reads one record and returns where it ends, or None if it is damaged."""

_PADDING = b"\r\n\0"


class RecordReader(ABC):
    """Reads the records that start in a byte range, with any damage between the last of them and the next."""

    marker: bytes
    """What a record starts with."""

    def __init__(self, buffer: SlidingBuffer) -> None:
        self.buffer = buffer

    @abstractmethod
    def header_at(self, position: int) -> Header | None:
        """Return the header of the record that starts at a position, if one does."""

    @abstractmethod
    def read_record(self, position: int, header: Header, wanted: Wanted) -> RecordReading:
        """Yield what one record holds, and return where it ends, or None if it is damaged."""

    def walk(self, wanted: Wanted, start: int = 0, end: int | None = None) -> Iterator[RecordOrReason]:
        """Yield what each record in a range of bytes holds, and go on after damage."""
        position = self.next_start(start, end) if start else 0
        while position is not None:
            self.buffer.release(position)
            header = self.header_at(position)
            if header and end is not None and position >= end:
                return
            after = (yield from self.read_record(position, header, wanted)) if header else self._after_padding(position)
            if after is None:
                yield "damaged"
                position = self.next_start(position + 1)
            else:
                position = after if after > position else None

    def next_start(self, position: int, before: int | None = None) -> int | None:
        """Return where the next sound record starts, if one does."""
        while (found := self.buffer.find(self.marker, position, before)) is not None:
            if self.header_at(found):
                return found
            position = found + 1
        return None

    def _after_padding(self, position: int) -> int | None:
        """The same position at the end of the file, and None at anything that is not padding."""
        data = self.buffer.read(position, 4096)
        padding = len(data) - len(data.lstrip(_PADDING))
        return position + padding if padding or not data else None


class WarcReader(RecordReader):
    marker = b"WARC/"

    def header_at(self, position: int) -> Header | None:
        return read_header(self.buffer.read(position, 2048)) or read_header(
            self.buffer.read(position, MAX_HEADER_BYTES)
        )

    def read_record(self, position: int, header: Header, wanted: Wanted) -> RecordReading:
        is_wanted = header.is_capture and wanted(header.url)
        fits = header.size <= MAX_RECORD_BYTES
        if not fits:
            self.buffer.release(position + header.size - 1)
        after = self._end_of(position, header)
        if after is not None and is_wanted:
            yield ArchiveRecord(header, position, self.buffer.read(position, header.size) if fits else None)
        elif after is not None and header.is_capture:
            yield "other_site"
        return after

    def _end_of(self, position: int, header: Header) -> int | None:
        """Where the next record starts, or None if this one does not end where its header says."""
        end = position + header.size
        last_byte_on = self.buffer.read(end - 1, 16)
        if not last_byte_on:
            return None
        following = last_byte_on[1:]
        after = end + len(following) - len(following.lstrip(b"\r\n"))
        if self.header_at(after) or not self.buffer.read(after, 1):
            return after
        # The damage is the next record's, unless this one was cut short and has run into it.
        is_closed = following.startswith(header.closing)
        return after if is_closed and self.next_start(position + 1, end) is None else None


class ArcReader(WarcReader):
    marker = b"\nhttp"

    def next_start(self, position: int, before: int | None = None) -> int | None:
        line_end = max(0, position - 1)
        while (found := self.buffer.find(self.marker, line_end, before and before - 1)) is not None:
            if self.header_at(found + 1):
                return found + 1
            line_end = found + 1
        return None
