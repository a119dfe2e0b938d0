"""Works out, from the listings that are kept, which index calls a run still needs."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from triptych.config.outlets import Outlet
from triptych.config.rules import DateRange
from triptych.tasks.planning.index_pages import Bounds, needed_next
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.kept_listings import KeptListings
from triptych.tasks.sources.listings import Listing, ListingPage

Call = Listing | ListingPage
"""A listing to count, or a page to read."""

_EARLIEST_ADDRESS = date(1900, 1, 1)


class IndexCalls:
    def __init__(self, kept: KeptListings, crawls: Sequence[Crawl], dates: DateRange) -> None:
        self.crawls, self._kept, self._dates = crawls, kept, dates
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
                    yield from self._missing_of(Listing(crawl, domain), self._address_days(outlet), tried)

    def _missing_of(self, listing: Listing, days: DateRange | None, tried: set[Call]) -> Iterator[Call]:
        if (count := self._kept.page_count(listing)) is None:
            yield listing
            return
        read = {page.number: None for page in tried if isinstance(page, ListingPage) and page.listing == listing}
        kept = {
            page: Bounds(*bounds) if bounds else None for page, bounds in self._kept.bounds_of_pages(listing).items()
        }
        needed = needed_next(count, {**read, **kept}, days)
        yield from (ListingPage(listing, number) for number in needed.pages)
        for prefix in needed.prefixes:
            yield from self._missing_of(Listing(listing.crawl, listing.domain, prefix), None, tried)

    def _address_days(self, outlet: Outlet) -> DateRange | None:
        """The days that the address of a wanted article can bear, or None if the whole domain is needed."""
        rules, latest = outlet.addresses, max(crawl.last.date() for crawl in self.crawls)
        if rules.undated_from and latest >= rules.undated_from:
            return None
        first = max(self._dates.first, _EARLIEST_ADDRESS) - timedelta(rules.days_after)
        return DateRange(first, min(self._dates.last, latest) + timedelta(rules.days_before))
