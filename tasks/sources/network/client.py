"""Rate-limited, retried reads of documents, byte ranges and long files."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from tenacity import Retrying, retry_if_exception_type, wait_exponential

from triptych.config.errors import TransientError, TriptychError
from triptych.tasks.sources.network.rate_limit import RateLimit
from triptych.tasks.sources.network.replies import NotFoundError, RetryableError, StreamedReply
from triptych.tasks.sources.network.retries import Attempts

T = TypeVar("T")

LONGEST_WAIT_FACTOR = 60
CHUNK_BYTES = 1 << 18
MAX_DOCUMENT_BYTES = 64 << 20
MAX_DISCARDED_BYTES = 4 << 20
"""How much is read and thrown away to reach one range on a server that ignores Range."""


def is_remote(location: str) -> bool:
    """Tell whether a location is a URL, and not a path on this machine."""
    return location.lower().startswith(("http://", "https://", "s3://"))


@dataclass(frozen=True)
class Reply:
    """A reply whose body has been read whole."""

    status: int
    body: bytes
    size: int | None
    """Of the whole file."""
    has_marked_end: bool


@dataclass(frozen=True)
class Client:
    """Reads paths and URLs. A request is retried if its `parse` or `check` raises `RetryableError` at the content."""

    rate_limit: RateLimit
    stall_seconds: float = 60

    def get(self, location: str, parse: Callable[[Reply], T], alone: bool = False) -> T:
        """Read a small document, whatever its status. When `alone`, no other request overlaps this one."""

        def attempt() -> T:
            with self._request(location, alone=alone) as reply:
                body = b"".join(_between(reply, 0, MAX_DOCUMENT_BYTES))
            if len(body) == MAX_DOCUMENT_BYTES:
                raise TriptychError(f"{location} is over {MAX_DOCUMENT_BYTES >> 20} MB long. Check the address.")
            return parse(Reply(reply.status, body, reply.size, reply.has_marked_end))

        return self._retry(location, attempt)

    def get_range(self, location: str, start: int, length: int, parse: Callable[[Reply], T]) -> T:
        """Read `length` bytes, or fewer where the file ends."""

        def attempt() -> T:
            with self._request(location, start, start + length) as reply:
                if reply.status == 416:
                    return parse(Reply(reply.status, b"", None, True))
                _require_file(location, reply)
                if start - reply.start > MAX_DISCARDED_BYTES:
                    raise RetryableError("the server ignores byte ranges")
                body = b"".join(_between(reply, start, start + length))
            return parse(Reply(reply.status, body, reply.size, reply.has_marked_end))

        return self._retry(location, attempt)

    def stream(
        self, location: str, start: int = 0, check: Callable[[bytes], None] = lambda opening: None
    ) -> Generator[bytes, None, None]:
        """Read a file to its end, resuming where a connection broke. `check` sees the first bytes."""
        version: tuple[int | None, str | None] | None = None

        def read_from(position: int) -> Generator[bytes, None, None]:
            nonlocal version
            with self._request(location, position) as reply:
                if reply.status == 416 and version in ((None, None), None):
                    return
                _require_file(location, reply)
                if version and version != (version[0] and reply.size, version[1] and reply.etag):
                    raise RetryableError("the file changed while it was being read")
                for chunk in _between(reply, position, None):
                    if version is None:
                        check(chunk)
                        version = reply.size, reply.etag
                    position += len(chunk)
                    yield chunk
                if version is None:
                    check(b"")
                if position < (reply.size or 0):
                    raise RetryableError("the download was cut short")

        def connect() -> tuple[bytes, Generator[bytes, None, None]]:
            rest = read_from(start)
            return next(rest, b""), rest

        while True:  # Each connection that brings new bytes earns a fresh set of attempts.
            chunk, rest = self._retry(location, connect)
            try:
                while chunk:
                    start += len(chunk)
                    yield chunk
                    chunk = next(rest, b"")
                return
            except RetryableError:
                self.rate_limit.rest()
            finally:
                rest.close()

    @contextmanager
    def _request(
        self, location: str, start: int = 0, end: int | None = None, alone: bool = False
    ) -> Iterator[StreamedReply]:
        with ExitStack() as stack:
            if not is_remote(location):
                yield stack.enter_context(_read_file(location, start))
                return
            if location.lower().startswith("s3://"):
                from triptych.tasks.sources.network.over_s3 import request
            else:
                from triptych.tasks.sources.network.over_http import request
            stack.enter_context(self.rate_limit.permit(alone))
            yield stack.enter_context(request(location, start, end, self.stall_seconds))

    def _retry(self, location: str, attempt: Callable[[], T]) -> T:
        if not is_remote(location):
            try:
                return attempt()
            except RetryableError as fault:
                raise TransientError(f"Could not read {location}: {fault}. Check the file.") from fault
        attempts = Attempts(location, self.rate_limit)
        result = Retrying(
            retry=retry_if_exception_type(RetryableError),
            after=lambda call: attempts.note_fault(call.outcome.exception()),  # type: ignore[union-attr, arg-type]
            wait=wait_exponential(
                self.rate_limit.retry_seconds, max=LONGEST_WAIT_FACTOR * self.rate_limit.retry_seconds
            ),
        )(attempt)
        attempts.note_success()
        return result


def _require_file(location: str, reply: StreamedReply) -> None:
    if reply.status in (404, 410):
        raise NotFoundError(f"There is no file at {location} (status {reply.status}). Check the address.")
    if reply.status not in (200, 206):
        raise TriptychError(f"{location} answered with status {reply.status}. Check the address.")


def _between(reply: StreamedReply, start: int, end: int | None) -> Iterator[bytes]:
    """The bytes of the file from `start` to `end`, even if the server sent more."""
    if reply.start > start:
        raise RetryableError("the server sent other bytes than those asked for")
    position = reply.start
    for chunk in reply.chunks:
        if wanted := chunk[max(0, start - position) : None if end is None else end - position]:
            yield wanted
        position += len(chunk)
        if end is not None and position >= end:
            next(reply.chunks, None)  # Meeting the end of the body keeps the connection alive.
            return
    if position < start:
        raise RetryableError("the server's reply ended before the bytes asked for")


@contextmanager
def _read_file(path: str, start: int) -> Iterator[StreamedReply]:
    """Open a file from an offset, and answer as a server would."""
    try:
        with Path(path).open("rb", buffering=0) as file:
            file.seek(start)
            yield StreamedReply(206, iter(lambda: file.read(CHUNK_BYTES), b""), start, os.fstat(file.fileno()).st_size)
    except FileNotFoundError as error:
        raise NotFoundError(f"There is no file {path}. Check the path.") from error
    except OSError as error:
        raise TriptychError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error
