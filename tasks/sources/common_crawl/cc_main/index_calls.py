"""Works out, from the listings that are kept, which index calls a run still needs."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial

from triptych.config.outlets import Outlet
from triptych.config.rules import DateRange
from triptych.tasks.sources.addresses import read_address
from triptych.tasks.sources.common_crawl.cc_main.index_pages import Bounds, needed_next
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import ListingCache
from triptych.tasks.sources.common_crawl.cc_main.listings import Listing, ListingPage
from triptych.tasks.sources.common_crawl.crawls import Crawl

Call = Listing | ListingPage
"""A listing to count, or a page to read."""

_EARLIEST_ADDRESS = date(1900, 1, 1)


class IndexCalls:
    """The calls that some crawls need for some dates. `failed` holds those that this run has tried in vain."""

    def __init__(self, kept: ListingCache, crawls: Sequence[Crawl], dates: DateRange, no_filter: bool) -> None:
        self.crawls, self._kept, self._dates, self._no_filter = crawls, kept, dates, no_filter
        self.failed: set[Call] = set()

    def next_for(self, crawls: Sequence[Crawl], outlets: Sequence[Outlet]) -> list[Call]:
        """Return the calls that can be made now, less those that have failed. Their answers may call for more."""
        return [call for call in self._missing(crawls, outlets, self.failed) if call not in self.failed]

    def unlisted(self, outlets: Sequence[Outlet]) -> list[Crawl]:
        """Return the crawls that have calls left to try."""
        return [crawl for crawl in self.crawls if self.next_for([crawl], outlets)]

    def gaps(self, outlet: Outlet) -> list[Call]:
        """Return what is missing of an outlet's listings, whether it has been tried or not."""
        return list(self._missing(self.crawls, [outlet], set()))

    def _missing(self, crawls: Sequence[Crawl], outlets: Sequence[Outlet], tried: set[Call]) -> Iterator[Call]:
        for crawl in crawls:
            for outlet in outlets:
                for domain in outlet.domains:
                    yield from self._missing_of(Listing(crawl, domain), outlet, tried)

    def _missing_of(self, listing: Listing, outlet: Outlet, tried: set[Call]) -> Iterator[Call]:
        if (count := self._kept.page_count(listing)) is None:
            yield listing
            return
        read = {page.number: None for page in tried if isinstance(page, ListingPage) and page.listing == listing}
        kept = {
            page: Bounds(*bounds) if bounds else None for page, bounds in self._kept.bounds_of_pages(listing).items()
        }
        days = None if listing.prefix else self._address_days(outlet)
        needed = needed_next(count, {**read, **kept}, days, partial(self._unwanted_folder, outlet))
        yield from (ListingPage(listing, number) for number in needed.pages)
        for prefix in needed.prefixes:
            yield from self._missing_of(Listing(listing.crawl, listing.domain, prefix), outlet, tried)

    def _unwanted_folder(self, outlet: Outlet, url: str) -> str | None:
        """The address up to the end of the folder that shows it to be opinion or no article."""
        sign = (read_address(url, outlet).evidence or "").removeprefix("address has ")
        return (
            url[: url.index(sign) + len(sign)]
            if not self._no_filter and sign.endswith(("/", ".")) and sign in url
            else None
        )

    def _address_days(self, outlet: Outlet) -> DateRange | None:
        """The days that the address of a wanted article can bear, or None if the whole domain is needed."""
        rules, latest = outlet.addresses, max(crawl.last.date() for crawl in self.crawls)
        if rules.undated_from and latest >= rules.undated_from:
            return None
        first = max(self._dates.first, _EARLIEST_ADDRESS) - timedelta(rules.days_after)
        return DateRange(first, min(self._dates.last, latest) + timedelta(rules.days_before))
