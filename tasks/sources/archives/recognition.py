"""Telling from a file's first bytes whether it is an archive, and how its records are stored."""

import re

from triptych.tasks.sources.archives.gzipped import Gzipped
from triptych.tasks.sources.archives.layout import Layout
from triptych.tasks.sources.archives.uncompressed import PlainArc, PlainWarc
from triptych.tasks.sources.archives.window import Window

OPENING_BYTES = 1 << 18
"""A file is an archive if a record starts this early: the very first one may be damaged."""


def recognise(opening: bytes) -> Layout | None:
    """Return the layout, over these bytes, that finds the earliest record in them."""
    window = Window.over(opening)
    layouts = gzipped, warc, arc = Gzipped(window), PlainWarc(window), PlainArc(window)
    if head := warc.head_at(0):
        return arc if head.is_arc else warc
    if gzipped.head_at(0):
        return gzipped
    starts = {start: layout for layout in layouts if (start := layout.next_start(0)) is not None}
    return starts[min(starts)] if starts else None


def is_error_page(opening: bytes) -> bool:
    """Servers and proxies sometimes send a message, or nothing, with status 200."""
    is_text = not re.search(rb"[\0-\x08\x0e-\x1f]", opening[:1024])
    return is_text and not opening.lstrip().startswith((b"WARC/", b"filedesc:", b"http"))
