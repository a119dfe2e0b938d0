"""Keeps a broken page from stalling a run or exhausting its memory.

A page past a cap is refused. The parser cannot be interrupted, and HTML's rules can take it time and memory in the
square of a page's size, so an unusual page within the caps is read in a process of its own, which has a deadline.
"""

import pickle
import re
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from triptych.tasks.extraction.defects import Defect
from triptych.tasks.sources.page import Page

MAX_BYTES = 5_000_000
MAX_TAGS = 40_000
DEADLINE_SECONDS = 20
"""Of processor time, so that a busy machine gives the same result as an idle one."""
MAX_MEMORY_BYTES = 1_000_000_000

_USUAL_TAGS = 10_000
_USUAL_COPIED_BYTES = 40_000_000
# A smaller page has no room for enough attributes to do harm.
_SMALL_PAGE_BYTES = 400_000
_VALUE = rb"""=\s*+(?:"[^"]*+"|'[^']*+')"""
_CROWDED_TAG = re.compile(rb"<[a-zA-Z](?:[^>=]{1,10}+|%b|=){5000}+" % _VALUE)
# The parser copies a formatting tag that is left open into every later paragraph, and merges repeated <body> tags.
_COPIED_TAG = re.compile(
    rb"<(?=[abcefhinstuABCEFHINSTU])(?i:a|b(?:ig|ody)?|code|em|font|html|i|nobr|s(?:mall|trike|trong)?|tt|u)"
    rb"""[\s/](?:[^>=]++|="[^"]*+"|%b|=)*+""" % _VALUE
)

T = TypeVar("T")


class LimitExceeded(Exception):
    """Reading a page took more time or memory than it may."""


def cap_exceeded(page: Page) -> Defect | None:
    """Return the defect of a page that has too many bytes or tags to be read at all."""
    if page.is_too_large or len(page.html) > MAX_BYTES:
        return Defect("too_large", f"over {MAX_BYTES:,} bytes")
    if _tags_in(page.html) > MAX_TAGS:
        return Defect("too_complex", f"over {MAX_TAGS:,} tags")
    return None


def is_quick_to_parse(utf8: bytes) -> bool:
    """Return whether a page is sure to be quick to parse, so that it needs no deadline."""
    tags = _tags_in(utf8)
    if tags > _USUAL_TAGS or (len(utf8) > _SMALL_PAGE_BYTES and _CROWDED_TAG.search(utf8)):
        return False
    copied = _COPIED_TAG.findall(utf8)
    # A link closes the one before it, so only the longest counts.
    link = max((len(tag) for tag in copied if tag[1] in b"aA"), default=0)
    others = sum(len(tag) for tag in copied if tag[1] not in b"aA")
    return (link + others) * max(tags, 1000) <= _USUAL_COPIED_BYTES


def within_deadline(work: Callable[[], T]) -> T:
    """Do work that can be pickled in a new process, and raise LimitExceeded if it runs out of time or memory."""
    command = [sys.executable, "-P", "-m", __name__, str(DEADLINE_SECONDS), str(MAX_MEMORY_BYTES)]
    done = subprocess.run(command, input=pickle.dumps(work), capture_output=True)
    if done.returncode == 1:
        raise ChildProcessError(f"Cannot start a process to read a page: {done.stderr.decode(errors='replace')[-300:]}")
    if done.returncode:
        raise LimitExceeded(f"over {DEADLINE_SECONDS} seconds or {MAX_MEMORY_BYTES // 1_000_000:,} MB to read")
    result: T = pickle.loads(done.stdout)
    return result


def _tags_in(html: bytes) -> int:
    """Many times quicker than `bytes.count`."""
    import numpy as np  # Its buffers must not count against the memory of a process with a deadline.

    return int(np.count_nonzero(np.frombuffer(html, np.uint8) == ord("<")))


def _do_work(seconds: int, memory_bytes: int) -> None:
    work = pickle.load(sys.stdin.buffer)
    for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, memory_bytes), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError):  # A stricter limit is in force already.
            resource.setrlimit(kind, (most, most))
    try:
        pickle.dump(work(), sys.stdout.buffer)
    except MemoryError:
        sys.exit(2)


if __name__ == "__main__":
    _do_work(*map(int, sys.argv[1:]))
