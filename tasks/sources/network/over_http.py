"""One request to an http:// or https:// address."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache

import httpx

from triptych.config.errors import TriptychError
from triptych.tasks.sources.network.replies import (
    CONNECT_SECONDS,
    USER_AGENT,
    EmptyReply,
    RetryableError,
    StreamedReply,
    Unreachable,
    range_header,
    reply_from,
)


@contextmanager
def request(url: str, start: int, end: int | None, stall_seconds: float) -> Iterator[StreamedReply]:
    """Make one HTTP request for a range of bytes, without retries."""
    wanted = range_header(start, end)
    timeout = httpx.Timeout(stall_seconds, connect=CONNECT_SECONDS)
    try:
        stream = _pool(os.getpid()).stream("GET", url, headers={"Range": wanted} if wanted else {}, timeout=timeout)
        with as_retryable(stall_seconds, stream) as got:
            yield reply_from(got.status_code, got.headers, got.iter_raw())
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
        raise TriptychError(f"{url} is not a valid address ({error}). Check its spelling.") from error


@contextmanager
def as_retryable(stall_seconds: float, stream: AbstractContextManager[httpx.Response]) -> Iterator[httpx.Response]:
    """Open a reply, and raise a `RetryableError` for whatever goes wrong on the way while it is read."""
    got = None
    try:
        with stream as got:
            yield got
    except httpx.UnsupportedProtocol:
        raise
    except httpx.ProxyError as error:
        raise Unreachable(f"the proxy answered {error}") from error
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise Unreachable(str(error) or "timed out") from error
    except httpx.TimeoutException as error:
        raise RetryableError(f"the server sent nothing for {stall_seconds:g} s") from error
    except httpx.TooManyRedirects as error:
        raise RetryableError("the server redirects without end") from error
    except httpx.HTTPError as error:
        raise (EmptyReply() if got is None else RetryableError("the connection broke")) from error


@cache
def _pool(process_id: int) -> httpx.Client:
    """One for each process, since a forked child must not use its parent's connections."""
    return httpx.Client(headers={"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}, follow_redirects=True)
