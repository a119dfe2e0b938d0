"""What one request gives back, whichever kind of address it went to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from time import time

from triptych.config.errors import TriptychError

PRODUCT = f"triptych/{version('triptych')}"
USER_AGENT = f"{PRODUCT} (research on media bias; reads news pages from web archives)"
CONNECT_SECONDS = 30


class NotFoundError(TriptychError):
    """There is no such file."""


class RetryableError(Exception):
    """An attempt failed in a way that another attempt may not. The message is a few words on how."""


class Unreachable(RetryableError):
    """No connection could be made."""


class EmptyReply(RetryableError):
    """The server closed the connection without a reply, or sent one with nothing in it."""

    def __init__(self) -> None:
        super().__init__("the server sends empty replies")


class Refusal(RetryableError):
    """The server wants fewer requests."""

    def __init__(self, status: int, pause_seconds: float) -> None:
        super().__init__(f"the server refused with status {status}")
        self.status = status
        self.pause_seconds = pause_seconds


@dataclass(frozen=True)
class StreamedReply:
    """A reply whose body is still to be read."""

    status: int
    chunks: Iterator[bytes]
    start: int = 0
    """Where in the file the first chunk begins."""
    size: int | None = None
    """Of the whole file."""
    etag: str | None = None
    has_marked_end: bool = True
    """False when the body ends only by the connection closing, so that a cut looks like the end."""


def reply_from(status: int, headers: Mapping[str, str], chunks: Iterator[bytes]) -> StreamedReply:
    """Read an HTTP reply's headers, whose names are in lower case."""
    if status in (403, 429, 503):
        raise Refusal(status, _seconds_until(headers.get("retry-after", "0")))
    if status >= 500 or status == 408:
        raise RetryableError(f"the server answered with status {status}")
    start, size = 0, headers.get("content-length")
    has_marked_end = size is not None or "chunked" in headers.get("transfer-encoding", "").lower()
    if status == 206:
        sent = re.fullmatch(r"bytes (\d+)-\d+/(?:(\d+)|\*)", headers.get("content-range", ""))
        if not sent:
            raise RetryableError("the server did not say which bytes it sent")
        start, size = int(sent[1]), sent[2]
    return StreamedReply(
        status, chunks, start, None if size is None else int(size), headers.get("etag"), has_marked_end
    )


def range_header(start: int, end: int | None) -> str | None:
    """Return the Range header for some bytes, or None for a whole file."""
    if end is not None:
        return f"bytes={start}-{end - 1}"
    return f"bytes={start}-" if start else None


def _seconds_until(retry_after: str) -> float:
    try:
        return int(retry_after) if retry_after.isdigit() else parsedate_to_datetime(retry_after).timestamp() - time()
    except ValueError:
        return 0
