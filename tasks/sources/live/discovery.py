"""Finds the feeds of an outlet whose rules list none: in its robots.txt and on its home page, as feed readers do."""

from contextlib import suppress
from urllib.parse import urljoin

import httpx
from selectolax.lexbor import LexborHTMLParser

from triptych.tasks.sources.live.formats import names_news, read_items
from triptych.tasks.sources.live.site_client import NotFetched, SiteClient
from triptych.warehouse.runs import utc_now

MOST_OF_A_KIND = 3
USUAL_PATHS = ("/feed", "/rss", "/rss.xml", "/sitemap.xml")
_FEED_LINKS = 'link[rel~="alternate" i][href]:is([type*="rss+xml" i], [type*="atom+xml" i])'


def find_feeds(site_client: SiteClient) -> list[str]:
    """Return the news sitemaps and feeds that a site announces, or else its other sitemaps, or a usual address."""
    home, html = _home_page(site_client)
    sitemaps = _in_full(home, list(site_client.robots(home).sitemaps))
    links = (link.attributes["href"] or "" for link in LexborHTMLParser(html).css(_FEED_LINKS))
    feeds = _in_full(home, [link for link in links if link and "comments" not in link.lower()])
    found = [*filter(names_news, sitemaps)][:MOST_OF_A_KIND] + feeds[:MOST_OF_A_KIND] or sitemaps[:MOST_OF_A_KIND]
    return found or [_usual_address(site_client, home)]


def _home_page(site_client: SiteClient) -> tuple[httpx.URL, bytes]:
    """Try the other spellings of the address only while none answers. A refusal holds for them all."""
    domain, errors = site_client.outlet.domains[0], {}
    hosts = dict.fromkeys([domain, f"www.{domain.removeprefix('www.')}"])
    for address in (f"{scheme}://{host}/" for scheme in ("https", "http") for host in hosts):
        try:
            response = site_client.get(address)
            return response.url, response.content()
        except NotFetched as error:
            if error.outcome not in ("failed", "gone"):
                raise
            errors[address] = error
    if answering := [httpx.URL(address) for address, error in errors.items() if error.outcome == "gone"]:
        return max(answering, key=lambda url: any(site_client.robots(url).sitemaps)), b""
    raise next(iter(errors.values()))


def _usual_address(site_client: SiteClient, home: httpx.URL) -> str:
    for address in _in_full(home, list(USUAL_PATHS)):
        try:
            read_items(site_client.get(address).content(), address, utc_now())
            return address
        except NotFetched as error:
            if error.outcome in ("refused", "to_fetch"):
                raise
    raise NotFetched("gone", "neither it nor robots.txt names a feed or a sitemap")


def _in_full(home: httpx.URL, links: list[str]) -> list[str]:
    addresses = []
    for link in links:
        with suppress(ValueError):
            addresses.append(urljoin(str(home), link.strip()))
    return list(dict.fromkeys(addresses))
