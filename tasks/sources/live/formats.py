"""Reads the addresses and times out of RSS and Atom feeds, sitemaps and sitemap indexes."""

import re
from calendar import timegm
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from io import BytesIO
from typing import Any, Literal, NamedTuple
from urllib.parse import urljoin

import feedparser
from dateutil.parser import isoparse
from lxml import etree

from triptych.tasks.sources.live.site_client import MOST_BYTES, NotFetched

MOST_ITEMS = 1000
"""As many as a news sitemap may hold."""
MOST_SITEMAPS = 5
MOST_ADDRESS_CHARACTERS = 2048
SITEMAP_SPAN = timedelta(days=2)
"""A news sitemap covers this long. Of any other sitemap no more is taken, since it may list a whole archive."""
_CDATA_OR_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x\w+);)", re.S)

Kind = Literal["feed", "sitemap", "index", "home page"]


class Item(NamedTuple):
    """One entry of a feed or a sitemap."""

    url: str
    published_at: datetime | None = None
    """In UTC, without a zone."""


def read_items(content: bytes, url: str, now: datetime) -> tuple[Kind, list[Item]]:
    """Return what kind of document this is, and its latest items, the newest first. An index's items are sitemaps."""
    if len(content) > MOST_BYTES:
        raise NotFetched("too_large", f"it is over {MOST_BYTES >> 20} MB long")
    content = content.lstrip()
    root = _root(content)
    name = root.tag.rpartition("}")[2].lower() if root is not None else ""
    kind: Kind
    if name in ("rss", "feed", "rdf"):
        # A stream, because feedparser would take bytes for the name of a file.
        entries = feedparser.parse(BytesIO(content), sanitize_html=False, resolve_relative_uris=False).entries
        kind, found = "feed", [_from_feed(entry) for entry in entries]
    elif name in ("urlset", "sitemapindex"):
        kind, found = "sitemap" if name == "urlset" else "index", [_from_sitemap(entry) for entry in root.iterfind("*")]
    else:
        raise NotFetched("failed", "it is not a feed or a sitemap")
    items = sorted(_usable(found, url, now), key=lambda item: item.published_at or datetime.min, reverse=True)
    if kind == "index":
        return kind, _latest([item for item in items if names_news(item.url)] or items)[:MOST_SITEMAPS]
    if kind == "sitemap" and len(items := _latest(items)) > MOST_ITEMS and not items[0].published_at:
        raise NotFetched("failed", "it is a sitemap without dates, so it does not show what is new")
    return kind, items[:MOST_ITEMS]


def names_news(url: str) -> bool:
    """Tell whether a sitemap's address, after its host, calls it one of news."""
    return "news" in url.lower().split("/", 3)[-1]


def _root(content: bytes) -> Any:
    # After one bare ampersand, lxml would drop every later one from the addresses. Only UTF-16 has zero bytes.
    if b"\0" not in content:
        content = _CDATA_OR_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", content)
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(content, etree.XMLParser(recover=True, resolve_entities=False, no_network=True))
        # Not only the DTD is searched, because feedparser would take a declaration from a comment too.
        if root is not None and b"<!ENTITY" in etree.tostring(root.getroottree()):
            raise NotFetched("failed", "it declares XML entities, which are never read")
        return root
    return None


def _from_feed(entry: Any) -> Item:
    # FeedBurner's own links are redirects on another site.
    url = entry.get("feedburner_origlink") or entry.get("link") or ""
    with suppress(TypeError, ValueError, OverflowError):
        moment: Any = entry.get("published_parsed") or dict(entry).get("updated_parsed")
        return Item(url, datetime.fromtimestamp(timegm(moment), UTC).replace(tzinfo=None))
    return Item(url)


def _from_sitemap(entry: Any) -> Item:
    url = entry.findtext("{*}loc", "")
    with suppress(ValueError, OverflowError):
        moment = isoparse((entry.findtext("{*}news/{*}publication_date") or entry.findtext("{*}lastmod", "")).strip())
        return Item(url, moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment)
    return Item(url)


def _usable(items: list[Item], base: str, now: datetime) -> list[Item]:
    """Return each address once and in full. A time that is still to come, or a placeholder from the past, is none."""
    usable: dict[str, Item] = {}
    for url, moment in items:
        with suppress(ValueError):
            if url.strip() and len(url := urljoin(base, url.strip())) <= MOST_ADDRESS_CHARACTERS:
                is_possible = moment and datetime(1990, 1, 1) < moment < now + timedelta(days=1)
                usable.setdefault(url, Item(url, moment if is_possible else None))
    return list(usable.values())


def _latest(items: list[Item]) -> list[Item]:
    """Return those within `SITEMAP_SPAN` of the first, or all of them if none has a time."""
    if not (items and (newest := items[0].published_at)):
        return items
    return [item for item in items if item.published_at and newest - item.published_at <= SITEMAP_SPAN]
