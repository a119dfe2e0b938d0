"""Finds the feeds of an outlet whose rules list none: in its robots.txt and on its home page, as feed readers do."""

from contextlib import suppress
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser

from triptych.tasks.sources.live.formats import names_news
from triptych.tasks.sources.live.visitor import LeftForLater, NotFetched, Response, Visitor

MOST_OF_A_KIND = 3
_FEED_LINKS = 'link[rel~="alternate" i][href]:is([type*="rss+xml" i], [type*="atom+xml" i])'


def find_feeds(visitor: Visitor) -> list[str]:
    """Return the news sitemaps and feeds that a site announces, or else its other sitemaps."""
    home = _home_page(visitor)
    sitemaps = list(visitor.robots(home.url).sitemaps)
    links = (link.attributes["href"] or "" for link in LexborHTMLParser(home.content()).css(_FEED_LINKS))
    feeds = [link for link in links if link and "comments" not in link.lower()]
    found = [*filter(names_news, sitemaps)][:MOST_OF_A_KIND] + feeds[:MOST_OF_A_KIND] or sitemaps[:MOST_OF_A_KIND]
    with suppress(ValueError):
        if found:
            return list(dict.fromkeys(urljoin(str(home.url), url.strip()) for url in found))
    raise NotFetched("gone", "neither it nor robots.txt names a feed or a sitemap")


def _home_page(visitor: Visitor) -> Response:
    """Try the other spellings of the address only while none answers. A refusal holds for them all."""
    domain, errors = visitor.outlet.domains[0], []
    hosts = dict.fromkeys([domain, f"www.{domain.removeprefix('www.')}"])
    for address in (f"{scheme}://{host}/" for scheme in ("https", "http") for host in hosts):
        try:
            return visitor.get(address)
        except NotFetched as error:
            if isinstance(error, LeftForLater) or error.outcome not in ("failed", "gone"):
                raise
            errors.append(error)
    raise errors[0]
