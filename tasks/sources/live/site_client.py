"""Requests pages from outlets' sites: under our own name, within robots.txt, and more slowly when they object.

`network.Client` outlasts an overloaded archive with a hundred attempts. A publisher's refusal is taken as an answer.
"""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

import httpx
from humanize import naturaldelta
from protego import Protego

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlet
from triptych.tasks.sources.archives.responses import decompressed
from triptych.tasks.sources.live.hosts import is_own, may_be_asked, may_be_sent_to
from triptych.tasks.sources.network.over_http import as_retryable
from triptych.tasks.sources.network.rate_limit import MAX_SLOWDOWN, RateLimit
from triptych.tasks.sources.network.replies import (
    CONNECT_SECONDS,
    PRODUCT,
    EmptyReply,
    Refusal,
    RetryableError,
    reply_from,
)
from triptych.tasks.sources.network.shared_state import SharedState

ROBOT_NAME = "triptych"
ROBOTS_BYTES = 500 << 10
ROBOTS_SECONDS = 24 * 3600
MOST_REDIRECTS = 5
"""These three are RFC 9309's."""
MOST_BYTES = 10 << 20
REPLY_SECONDS = 30
ATTEMPTS = 3
"""At an address that gets 429, 503 or an empty reply."""
LONGEST_WAIT_SECONDS = 120
"""A site that wants a longer wait is left to a later run."""
LONGEST_PAUSE_SECONDS = 7 * 24 * 3600

Check = Callable[[httpx.URL], None]
"""Raises `NotFetched` for an address that is not to be requested."""


class NotFetched(Exception):
    """An address gave nothing. The message says why in a few words, and `outcome` is its reason in the funnel."""

    def __init__(self, outcome: str, cause: str) -> None:
        super().__init__(cause)
        self.outcome = outcome


class LeftForLater(NotFetched):
    """The site is not to be asked now."""

    def __init__(self, cause: str) -> None:
        super().__init__("to_fetch", cause)


class NotPublic(NotFetched):
    """The address is in the user's own network."""

    def __init__(self, url: httpx.URL) -> None:
        super().__init__("other_site", f"it leads to {url.host}, which is not a public site")


@dataclass(frozen=True)
class Response:
    """A reply, as the server sent it."""

    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes
    """Still compressed, and cut off just past `MOST_BYTES`."""
    has_moved: bool = False
    """Every redirect on the way here was a permanent one."""

    @property
    def is_redirect(self) -> bool:
        return self.status in (301, 302, 303, 307, 308) and "location" in self.headers

    def content(self) -> bytes:
        """Return the body unzipped, which a .gz file may need twice, and cut off past `MOST_BYTES`."""
        content = self.body
        for _ in range(2):
            if content.startswith(b"\x1f\x8b") and len(content) <= MOST_BYTES:
                content = decompressed(content, "gzip")[0]
        return content


def new_connections(contact: str | None) -> httpx.Client:
    """Return the connections of one run. They go through `http_proxy` and `https_proxy`, where those are set."""
    agent = f"{PRODUCT} (research on media bias; reads news feeds and their articles{f'; {contact}' * bool(contact)})"
    timeout = httpx.Timeout(REPLY_SECONDS, connect=CONNECT_SECONDS / 3)
    return httpx.Client(headers={"User-Agent": agent, "Accept-Encoding": "gzip"}, timeout=timeout)


@dataclass
class SiteClient:
    """Makes the requests for one outlet, one at a time."""

    outlet: Outlet
    connections: httpx.Client
    requests_per_second: float
    shared_state: Callable[[str], SharedState]
    """Keeps each site's pace and robots.txt from run to run."""
    deadline: float = math.inf
    """When the run is to end, by `time.monotonic`."""
    is_stopped: Event = field(default_factory=Event)
    _robots: dict[str, Protego | NotFetched] = field(default_factory=dict)

    def get(self, address: str, check: Check | None = None, headers: Mapping[str, str] | None = None) -> Response:
        """Return a reply with status 200 or 304. The address and each redirect must pass `check` and robots.txt."""

        def ask(url: httpx.URL) -> Response:
            if check:
                check(url)
            robots = self.robots(url)
            if not robots.can_fetch(str(url), ROBOT_NAME):
                raise NotFetched("disallowed", f"the robots.txt of {url.host} disallows it")
            return self._request(url, headers or {}, robots.crawl_delay(ROBOT_NAME) or 0)

        response = self._follow(address, ask)
        if response.is_redirect:
            raise NotFetched("refused", f"it redirects more than {MOST_REDIRECTS} times")
        if response.status not in ((200, 304) if headers else (200,)):
            outcome = "gone" if response.status in (404, 410) else "refused"
            raise NotFetched(outcome, f"the server answered with status {response.status}")
        if len(response.body) > MOST_BYTES:
            raise NotFetched("too_large", f"it is over {MOST_BYTES >> 20} MB long")
        return response

    def robots(self, url: httpx.URL) -> Protego:
        """Return the rules of an address's host. While they cannot be read, everything there is refused."""
        origin = f"{url.scheme}://{url.netloc.decode()}"
        if origin not in self._robots:
            try:
                self._robots[origin] = Protego.parse(self._robots_text(origin))
            except LeftForLater:
                raise
            except NotFetched as error:
                self._robots[origin] = NotFetched("failed", f"{origin}/robots.txt cannot be read: {error}")
        if isinstance(robots := self._robots[origin], NotFetched):
            raise robots
        return robots

    def _robots_text(self, origin: str) -> str:
        with self.shared_state(f"sites/{fingerprint(origin)}.robots").hold() as kept:
            if not 0 <= time.time() - kept.get("read_at", 0) < ROBOTS_SECONDS:
                response = self._follow(f"{origin}/robots.txt", lambda url: self._request(url, {}))
                content = response.content() if response.status < 300 else b""
                if len(content) > ROBOTS_BYTES:  # Half a rule would say something else.
                    content = b"".join(content[: ROBOTS_BYTES + 1].splitlines(keepends=True)[:-1])
                kept.update(read_at=time.time(), text=content.decode("utf-8-sig", "replace"))
            return str(kept["text"])

    def _follow(self, address: str, ask: Callable[[httpx.URL], Response]) -> Response:
        """Return the reply at the end of an address's redirects, or else the last redirect."""
        statuses: list[int] = []
        try:
            url = httpx.URL(address)
            while True:
                if url.scheme not in ("http", "https") or not url.host:
                    raise httpx.InvalidURL(str(url))
                if not may_be_asked(url, self.outlet):
                    raise NotPublic(url)
                response = ask(url.copy_with(fragment=None))
                if not response.is_redirect or len(statuses) == MOST_REDIRECTS:
                    return replace(response, has_moved=bool(statuses) and set(statuses) <= {301, 308})
                statuses.append(response.status)
                url = url.join(response.headers["location"])
        except (httpx.InvalidURL, ValueError) as error:
            raise NotFetched("other_site", "it does not lead to a web address") from error

    def _request(self, url: httpx.URL, headers: Mapping[str, str], crawl_delay: float = 0) -> Response:
        site = self.outlet.domains[0] if is_own(url, self.outlet) else url.host
        rate = min(self.requests_per_second, 1 / crawl_delay if 0 < crawl_delay < math.inf else math.inf)
        pace = RateLimit(rate, self.shared_state(f"sites/{fingerprint(site)}"))
        for attempt in range(1, ATTEMPTS + 1):
            seconds_left = max(self.deadline - time.monotonic(), MAX_SLOWDOWN)
            if (wait := pace.seconds_to_wait()) > min(LONGEST_WAIT_SECONDS, seconds_left):
                raise LeftForLater(f"{url.host} asks for a wait of {naturaldelta(wait)}")
            if self.is_stopped.wait(wait):
                raise LeftForLater("the run was stopped")
            try:
                with pace.permit(alone=True):
                    return self._send(url, headers)
            except Refusal as refusal:
                pace.slow_down(min(refusal.pause_seconds, LONGEST_PAUSE_SECONDS))
                if refusal.status == 403:
                    return Response(url, refusal.status, httpx.Headers(), b"")
                cause = str(refusal)
            except RetryableError as fault:
                # A server may close an idle connection just as it is used again.
                if not isinstance(fault, EmptyReply) or attempt == ATTEMPTS:
                    raise NotFetched("failed", str(fault)) from fault
        raise LeftForLater(cause)

    def _send(self, url: httpx.URL, headers: Mapping[str, str]) -> Response:
        def check_peer(event: str, details: Mapping[str, Any]) -> None:
            if event == "connection.connect_tcp.complete":
                connection = details["return_value"]
                if not may_be_sent_to(connection.get_extra_info("server_addr")[0], url, self.outlet):
                    connection.close()
                    raise NotPublic(url)

        body, deadline = bytearray(), time.monotonic() + 2 * REPLY_SECONDS
        reply = self.connections.stream("GET", url, headers=headers, extensions={"trace": check_peer})
        with as_retryable(REPLY_SECONDS, reply) as got:
            for chunk in reply_from(got.status_code, got.headers, got.iter_raw()).chunks:
                body += chunk
                if len(body) > MOST_BYTES:
                    break
                if time.monotonic() > deadline:
                    raise RetryableError("the server sends too slowly")
        return Response(url, got.status_code, got.headers, bytes(body))
