"""Asks the index for the listings that a run needs and does not have in its cache."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq

from triptych.config.errors import ServerUnavailable, TriptychError
from triptych.config.outlets import Outlet
from triptych.config.run_options import DateRange
from triptych.tasks.addresses.address import read_address
from triptych.tasks.progress import progress_bar
from triptych.tasks.runs.run import FAILURES_IN_A_ROW, Run
from triptych.tasks.sources.common_crawl.cc_main.index_pages import KeyRange, needed_next
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import ListingCache, is_fresh
from triptych.tasks.sources.common_crawl.cc_main.listings import (
    Listing,
    ListingPage,
    download_page,
    outlets_under,
    with_address_columns,
)
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls, list_crawls
from triptych.tasks.sources.common_crawl.empty_panels import is_recent, report_refusals, report_uncrawled_days
from triptych.tasks.sources.common_crawl.index import count_pages
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn
from triptych.warehouse.planning import CachedListings

Call = Listing | ListingPage
"""A call to the index: a listing to count, or a page to read."""

_EARLIEST_ADDRESS = date(1900, 1, 1)


def lister_for(run: Run) -> "Lister | None":
    """Choose the crawls that may hold the articles of a run's days. Returns None if there are none.

    Refusals are told before any request, unless the days may prove to have no crawl, which is then all there is to say.
    """
    dates = run.request.dates
    if not is_recent(dates.first):
        report_refusals(run)
    if (known := known_crawls(run, dates)) is None:
        return None
    if (newest := max(crawl.last.date() for crawl in known)) < dates.first:
        report_uncrawled_days(run, f"No crawl covers these dates yet: the newest ended on {newest}.")
        return None
    report_refusals(run)
    if newest < dates.last < date.max and is_recent(dates.last):
        report_uncrawled_days(run, f"No crawl covers the days after {newest} yet.", is_every_day=False)
    if not (chosen := choose_crawls(known, dates, run.settings.look_ahead_months)):
        run.warn("No crawl ran on these dates. Raise --look-ahead-months, so that later crawls are searched.")
        return None
    lister = Lister(run, chosen)
    lister.apply_new_rules()
    return lister


def known_crawls(run: Run, dates: DateRange) -> list[Crawl] | None:
    """Return every crawl. The cached list will do if it reaches past the dates, or if the server gives no better."""
    cache = ListingCache(run.store.folder, run.settings.index_url)

    def reaches_past(crawls: list[Crawl]) -> bool:
        newest = max(crawls, key=lambda crawl: crawl.first)
        chosen = choose_crawls(crawls, dates, run.settings.look_ahead_months)
        return newest.first.date() > dates.last and newest not in chosen

    def ask() -> list[Crawl]:
        if (crawls := cache.crawls()) and cache.has_fresh_crawls() and reaches_past(crawls):
            return crawls
        try:
            crawls = run.workers.call(list_crawls, run.index, run.settings.index_url)
        except TriptychError as error:
            if not crawls or isinstance(error, ServerUnavailable):
                raise
            run.warn(f"Going on with the list of crawls from an earlier run, so a new crawl may be missed. {error}")
        else:
            cache.keep_crawls(crawls)
        return crawls

    return run.attempt("list the crawls", ask)


class Lister:
    """Lists the captures of a run's outlets in some crawls. An outlet that has withdrawn is never asked for."""

    def __init__(self, run: Run, crawls: Sequence[Crawl]) -> None:
        self._run, self._cache = run, ListingCache(run.store.folder, run.settings.index_url)
        self.crawls = crawls
        self.outlets = [outlet for outlet in run.study.outlets if not is_withdrawn(outlet)]
        self.failed: set[Call] = set()
        """The calls that this run has tried in vain."""

    def apply_new_rules(self) -> None:
        """Read again the addresses of the cached pages that were read with other rules."""
        run, cache = self._run, self._cache

        def reread(file: Path) -> None:
            outlets = outlets_under(cache.domain_of(file), run.study.outlets)
            cache.rewrite(file, run.workers.call(with_address_columns, pq.ParquetFile(file).read(), outlets))

        run.map("reread", reread, cache.files_read_by_other_rules(run.study.outlets), unit="pages")

    def list_crawls(self, crawls: Sequence[Crawl], outlets: Sequence[Outlet] | None = None) -> int:
        """Make the calls that these crawls still need, for some or all outlets, and return their number."""
        run, made = self._run, 0
        with progress_bar("List", "index calls") as bar:
            for crawl in crawls:
                bar.set_postfix_str(crawl.id, refresh=False)
                failures = 0
                while not run.outages and (due := self._due(crawl, outlets)):
                    if failures >= FAILURES_IN_A_ROW:  # The rest of this crawl waits, so that the others are listed.
                        self.failed.update(due)
                        continue
                    listings = [call for call in due if isinstance(call, Listing)]
                    pages = [call for call in due if isinstance(call, ListingPage) and not listings]
                    failed: list[Call] = [*run.map("count pages of", self._count, listings, at_once=1)]
                    failed += run.map("list", self._download, pages, at_once=2)
                    self.failed.update(failed)
                    failures += len(failed)
                    made += len(listings) + len(pages)
                    bar.update(len(listings) + len(pages))
        return made

    def listed(self) -> CachedListings:
        """Return the cached listings, as planning takes them."""
        study = self._run.study
        files = self._cache.files(study.outlets)
        return CachedListings(
            files,
            crawls=[crawl.id for crawl in self.crawls],
            positions={key: position for position, panel in enumerate(study.panels, 1) for key in panel.outlets},
            lapsed_files=[file for file in files if not is_fresh(file)],
            outlets_with_gaps=[outlet.key for outlet in self.outlets if self.gaps(outlet)],
            withdrawn=[outlet.key for outlet in study.outlets if outlet not in self.outlets],
        )

    def unlisted(self, outlets: Sequence[Outlet] | None = None) -> list[Crawl]:
        """Return the crawls that have calls left to try, for some or all outlets."""
        return [crawl for crawl in self.crawls if self._due(crawl, outlets)]

    def gaps(self, outlet: Outlet) -> list[Call]:
        """Return what is missing of an outlet's listings, whether it has been tried or not."""
        return [call for crawl in self.crawls for call in self._missing(crawl, outlet, set())]

    def warn_of_gaps(self) -> None:
        """Warn if some pages of the index could not be read."""
        gaps = [call for outlet in self.outlets for call in self.gaps(outlet) if call in self.failed]
        if gaps and not self._run.outages:
            self._run.warn(
                f"The index left a gap at {gaps[0]}{f' and {len(gaps) - 1:,} more' if gaps[1:] else ''}, so some "
                "articles may be missing. The next run asks again, and ends as if there had been no gap."
            )

    def _count(self, listing: Listing) -> None:
        run = self._run
        self._cache.keep_page_count(listing, run.workers.call(count_pages, run.index, listing.crawl, listing.scope))

    def _download(self, page: ListingPage) -> None:
        run = self._run
        outlets = outlets_under(page.listing.domain, run.study.outlets)
        captures = run.workers.call(download_page, page, outlets, run.index)
        self._cache.keep_page(page, captures)
        run.count(captures_listed=captures.num_rows)

    def _due(self, crawl: Crawl, outlets: Sequence[Outlet] | None) -> list[Call]:
        """Return the calls that can be made now, less those that have failed. Their answers may call for more."""
        outlets = self.outlets if outlets is None else outlets
        missing = (call for outlet in outlets for call in self._missing(crawl, outlet, self.failed))
        return [call for call in missing if call not in self.failed]

    def _missing(self, crawl: Crawl, outlet: Outlet, tried: set[Call]) -> Iterator[Call]:
        for domain in outlet.domains:
            yield from self._missing_of(Listing(crawl, domain), outlet, tried)

    def _missing_of(self, listing: Listing, outlet: Outlet, tried: set[Call]) -> Iterator[Call]:
        if (count := self._cache.page_count(listing)) is None:
            yield listing
            return
        read = {page.number: None for page in tried if isinstance(page, ListingPage) and page.listing == listing}
        cached = {
            page: KeyRange(*each) if each else None for page, each in self._cache.bounds_of_pages(listing).items()
        }
        days = None if listing.prefix else self._address_days(outlet)
        needed = needed_next(count, {**read, **cached}, days, partial(self._unwanted_folder, outlet))
        yield from (ListingPage(listing, number) for number in needed.pages)
        for prefix in needed.prefixes:
            yield from self._missing_of(Listing(listing.crawl, listing.domain, prefix), outlet, tried)

    def _unwanted_folder(self, outlet: Outlet, url: str) -> str | None:
        """Return an address up to the end of the folder or host that shows it to be opinion or no article."""
        sign = read_address(url, outlet).sign
        if self._run.request.no_filter or not (sign and sign.endswith(("/", ".")) and sign in url):
            return None
        return url[: url.index(sign) + len(sign)]

    def _address_days(self, outlet: Outlet) -> DateRange | None:
        """Return the days that the address of a wanted article can bear, or None if the whole domain is needed."""
        dates, rules = self._run.request.dates, outlet.addresses
        latest = max(crawl.last.date() for crawl in self.crawls)
        if rules.undated_from and latest >= rules.undated_from:
            return None
        first = max(dates.first, _EARLIEST_ADDRESS) - timedelta(rules.days_after)
        return DateRange(first, min(dates.last, latest) + timedelta(rules.days_before))
