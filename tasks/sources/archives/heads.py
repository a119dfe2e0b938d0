"""A quick look at a record's header: enough to skip the record or to pick it out."""

import re
from typing import NamedTuple

MAX_HEAD_BYTES = 1 << 16
MAX_RECORD_BYTES = 16 << 20
"""Also the limit for a body once it is inflated. Common Crawl cuts pages at 5 MiB."""

_WARC_VERSION = re.compile(rb"WARC/[01]\.\d+\r?\n")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_WARC_FIELD = re.compile(rb"\n(warc-type|warc-target-uri|content-length):[ \t]*([^\r\n]*)", re.IGNORECASE)
_ARC_LINE = re.compile(rb"([a-z]+:[^\n]+) \S+ \d{14} \S+ (\d{1,15})\r?\n")


class Head(NamedTuple):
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


class Record(NamedTuple):
    head: Head
    offset: int
    raw: bytes | None
    """Header and content. None when they are past the size limit."""


Finding = Record | str
"""A wanted record, or the reason why a capture was passed over."""


def read_head(data: bytes) -> Head | None:
    """Return the head of the record that `data` starts with, if all of it is there."""
    if not _WARC_VERSION.match(data):
        line = _ARC_LINE.match(data)
        return line and Head("response", line[1].decode(errors="replace"), line.end() + int(line[2]), True)
    blank = _BLANK_LINE.search(data)
    if not blank or _WARC_VERSION.search(data, 1, blank.end()):  # A header cut short runs into the next one.
        return None
    fields = {name.lower(): value.rstrip() for name, value in _WARC_FIELD.findall(data, 0, blank.start())}
    length = fields.get(b"content-length", b"")
    if not length.isdigit() or len(length) > 15:
        return None
    url = fields.get(b"warc-target-uri", b"").strip(b"<>").decode(errors="replace")
    return Head(fields.get(b"warc-type", b"").decode("latin-1").lower(), url, blank.end() + int(length), False)
