"""Listing the captures of a domain, or of one address, through a crawl's CDX API."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.network.client import Client, Reply
from triptych.tasks.sources.network.replies import EmptyReply, RetryableError


@dataclass(frozen=True)
class Capture:
    """A row of the index: one saved copy of a page, and where its record lies."""

    url: str
    captured_at: datetime
    """In UTC, with its zone set."""
    filename: str
    offset: int
    length: int
    status: int | None = None
    mime: str | None = None
    is_truncated: bool = False
    key: str = ""
    """The form of the address by which the index sorts."""

    @property
    def unusable(self) -> str | None:
        """Why the record is not worth a request. Old crawls give no status or type, and those may be good."""
        if self.mime == "warc/revisit" or self.status == 304:
            return "revisit"
        if self.status not in (200, None):
            return "not_200"
        if "/robotstxt/" in self.filename or "/crawldiagnostics/" in self.filename:
            return "robots_or_diagnostics"
        if self.mime and "html" not in self.mime.lower():
            return "not_html"
        return None if self.filename and self.length else "damaged"


def count_pages(client: Client, crawl: Crawl, scope: str) -> int:
    """Count the pages of a listing, any of which may be empty. `scope` is a domain, or a prefix with a slash."""

    def parse(reply: Reply) -> int:
        if _says_nothing_is_there(reply):
            return 0
        if not reply.body:
            raise EmptyReply
        try:
            return int(json.loads(reply.body)["pages"])
        except (ValueError, KeyError, TypeError) as error:
            raise RetryableError("the index sent something other than a page count") from error

    return client.get(_query(crawl, scope, showNumPages="true"), parse, alone=True)


def list_page(client: Client, crawl: Crawl, scope: str, page: int, limit: int | None = None) -> list[Capture]:
    """Return the captures on one page of a listing, counted from 0."""
    return _list(client, crawl, scope, page=str(page), **({"limit": str(limit)} if limit else {}))


def look_up(client: Client, crawl: Crawl, url: str) -> list[Capture]:
    """Return every capture of one address. The index takes no notice of its scheme or of `www.`."""
    return _list(client, crawl, url, matchType="exact")


def _list(client: Client, crawl: Crawl, url: str, **options: str) -> list[Capture]:
    unconfirmed: list[bytes] = []

    def parse(reply: Reply) -> list[Capture]:
        # A 400 is the answer to a page past the end, but also to any other bad request.
        if reply.status == 400 and int(options.get("page", -1)) >= count_pages(client, crawl, url):
            return []
        if _says_nothing_is_there(reply):
            return []
        # The live index says "no captures" with a 404. An empty 200 is a mirror's way, or a block: a count tells.
        if not reply.body and not unconfirmed:
            count_pages(client, crawl, url)
            unconfirmed.append(reply.body)
            raise RetryableError("the index sent an empty listing")
        try:
            captures = [_capture(json.loads(line.decode(errors="replace"))) for line in reply.body.splitlines() if line]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise RetryableError("the listing was cut short or was not a listing") from error
        # Without a marked end, a cut between two rows shows only when another reply differs.
        if not reply.has_marked_end and reply.body != max(unconfirmed, key=len, default=None):
            unconfirmed.append(reply.body)
            raise RetryableError("the listing was cut short")
        return captures

    return client.get(_query(crawl, url, **options), parse, alone=True)


def _query(crawl: Crawl, url: str, **options: str) -> str:
    match = "prefix" if "/" in url else "domain"
    return f"{crawl.api}?{urlencode({'url': url, 'matchType': match, 'output': 'json', **options})}"


def _says_nothing_is_there(reply: Reply) -> bool:
    """The index's own 404 is a JSON object. Any other may come from a proxy or a wrong address."""
    with suppress(ValueError):
        if reply.status == 404 and isinstance(json.loads(reply.body), dict):
            return True
    if reply.status != 200:
        raise RetryableError(f"the index answered with status {reply.status}")
    return False


def _capture(row: dict[str, Any]) -> Capture:
    mimes = (row.get("mime"), row.get("mime-detected"))
    return Capture(
        url=row["url"],
        captured_at=datetime.fromisoformat(f"{row['timestamp'][:8]}T{row['timestamp'][8:]}").replace(tzinfo=UTC),
        filename=row.get("filename", ""),
        offset=_number(row.get("offset")) or 0,
        length=_number(row.get("length")) or 0,
        status=_number(row.get("status")),
        mime=next((mime for mime in mimes if mime and "/" in mime), None),
        is_truncated=bool(row.get("truncated")),
        key=row.get("urlkey") or _key(row["url"]),
    )


def _key(url: str) -> str:
    host, _, path = url.lower().partition("://")[2].partition("/")
    return f"{','.join(reversed(host.removeprefix('www.').split('.')))})/{path}"


def _number(value: object) -> int | None:
    return int(str(value)) if str(value).isdecimal() else None
