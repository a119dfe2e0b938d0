"""Finds the captures of listed articles in one crawl, with few calls to the index.

The index sorts by address, so one listing of a folder answers for every address in it. A folder is listed where it has
fewer pages than asking for its parts would take calls. The answers share the cache of other runs' listings.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from os.path import commonprefix

import pyarrow as pa
import pyarrow.parquet as pq

from triptych.tasks.addresses.address import article_key
from triptych.tasks.addresses.normalising import normalise
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.address_lists.wanted import WantedArticle, comparable
from triptych.tasks.sources.common_crawl.cc_main.index_pages import CALLS_FOR_A_PREFIX
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import ListingCache, is_fresh
from triptych.tasks.sources.common_crawl.cc_main.listings import Listing, ListingPage, download_page, outlets_under
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.index import count_pages
from triptych.warehouse.session import Row

USUAL_CALLS_FOR_A_PART = 4
"""What a subfolder is expected to cost. It takes two calls at least, and often has to be divided again."""


@dataclass(eq=False)
class IndexSearch:
    """The search of one crawl for some articles of one domain."""

    run: Run
    crawl: Crawl
    domain: str
    on_call: Callable[[], object]
    articles: list[WantedArticle] = field(default_factory=list)
    captures: defaultdict[WantedArticle, list[Row]] = field(default_factory=lambda: defaultdict(list))
    """What is found so far, which is kept if a call fails."""

    def __post_init__(self) -> None:
        self._cache = ListingCache(self.run.store.folder, self.run.settings.index_url)

    def __str__(self) -> str:
        return f"{self.domain} in {self.crawl.id}"

    def search(self) -> None:
        """Fill `captures` from the cached listings, and from new ones for the addresses that those do not cover."""
        by_key = {article.key: article for article in self.articles}
        for listing in self._listings(sorted({_beginning(article.url) for article in self.articles})):
            for number in range(self._cache.page_count(listing) or 0):
                page = pq.ParquetFile(self._cache.page_file(ListingPage(listing, number))).read()
                keys = map(article_key, page["story_key"].to_pylist(), page["day"].to_pylist())
                found = {row: article for row, key in enumerate(keys) if (article := by_key.get(comparable(key)))}
                rows = page.take(pa.array(list(found), pa.int64())).to_pylist()
                for article, capture in zip(found.values(), rows, strict=True):
                    self.captures[article].append(capture)

    def _listings(self, beginnings: Sequence[str]) -> Iterator[Listing]:
        is_cached = cache(lambda prefix: self._cache.is_whole(self._listing(prefix)))
        covering = {each: next(filter(is_cached, _prefixes(each)), None) for each in beginnings}
        yield from (self._listing(prefix) for prefix in dict.fromkeys(covering.values()) if prefix is not None)
        yield from self._new_listings([each for each, prefix in covering.items() if prefix is None])

    def _new_listings(self, beginnings: Sequence[str]) -> Iterator[Listing]:
        if len(beginnings) <= CALLS_FOR_A_PREFIX:
            yield from map(self._look_up, beginnings)
            return
        shared = commonprefix(beginnings)  # noqa: RUF071 (It is cut back to a folder.)
        listing, parts = self._listing(shared[: shared.rfind("/") + 1]), defaultdict(list)
        for each in beginnings:
            parts[each[len(listing.prefix) :].partition("/")[:2]].append(each)
        if (pages := self._count(listing)) < sum(min(len(part), USUAL_CALLS_FOR_A_PART) for part in parts.values()):
            for page in (ListingPage(listing, number) for number in range(pages)):
                if not is_fresh(self._cache.page_file(page)):
                    self._download(page)
            yield listing
        else:
            for part in parts.values():
                yield from self._new_listings(part)

    def _look_up(self, beginning: str) -> Listing:
        """One article's captures fit on a page, so they need no count."""
        listing = self._listing(beginning)
        self._cache.keep_page_count(listing, min(1, self._download(ListingPage(listing, 0))))
        return listing

    def _count(self, listing: Listing) -> int:
        if (pages := self._cache.page_count(listing)) is None:
            pages = self.run.workers.call(count_pages, self.run.index, listing.crawl, listing.scope)
            self._cache.keep_page_count(listing, pages)
            self.on_call()
        return pages

    def _download(self, page: ListingPage) -> int:
        run = self.run
        captures = run.workers.call(download_page, page, outlets_under(self.domain, run.study.outlets), run.index)
        self._cache.keep_page(page, captures)
        self.on_call()
        return len(captures)

    def _listing(self, prefix: str) -> Listing:
        return Listing(self.crawl, self.domain, prefix)


def domain_of(article: WantedArticle) -> str:
    """Return the one of its outlet's domains under which an article's address lies."""
    host, domains = f".{normalise(article.url).place.partition('/')[0]}", article.outlet.domains
    return max(domains, key=lambda domain: len(domain) * host.endswith(f".{domain}"))


def _beginning(url: str) -> str:
    """Return how an address begins in the index, and with it those that add tracking, /amp or .print.html."""
    form = normalise(url)
    place = form.place if "/" in form.place else f"{form.place}/index"  # It must not be taken for a whole folder.
    return (f"{place}?{form.query}" if form.query else place.removesuffix(".html")).lower().rstrip("/")


def _prefixes(beginning: str) -> list[str]:
    """Return the prefix of each listing that would hold an address. That of the whole domain is empty."""
    return ["", *(beginning[: end + 1] for end, sign in enumerate(beginning) if sign == "/"), beginning]
