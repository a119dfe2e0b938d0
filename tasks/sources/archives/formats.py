"""Tells from a file's first bytes whether it is an archive, and how its records are stored."""

import re

from triptych.tasks.sources.archives.buffer import SlidingBuffer
from triptych.tasks.sources.archives.gzipped import GzipReader
from triptych.tasks.sources.archives.records import ArcReader, RecordReader, WarcReader

OPENING_BYTES = 1 << 18
"""A file is an archive if a record starts this early: the very first one may be damaged."""


def reader_for(opening: bytes) -> RecordReader | None:
    """Return the reader, over these bytes, that finds the earliest record in them."""
    buffer = SlidingBuffer.over(opening)
    readers = gzipped, warc, arc = GzipReader(buffer), WarcReader(buffer), ArcReader(buffer)
    if header := warc.header_at(0):
        return arc if header.is_arc else warc
    if gzipped.header_at(0):
        return gzipped
    starts = {start: reader for reader in readers if (start := reader.next_start(0)) is not None}
    return starts[min(starts)] if starts else None


def is_error_page(opening: bytes) -> bool:
    """Servers and proxies sometimes send a message, or nothing, with status 200."""
    is_text = not re.search(rb"[\0-\x08\x0e-\x1f]", opening[:1024])
    return is_text and not opening.lstrip().startswith((b"WARC/", b"filedesc:", b"http"))
