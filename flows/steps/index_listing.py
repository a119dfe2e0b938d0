"""Steps that ask Common Crawl's index which captures the outlets have."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow.parquet as pq
from prefect import task

from triptych.config.errors import ServerUnavailable, TriptychError
from triptych.config.outlets import Outlet
from triptych.config.rules import DateRange
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, FAILURES_IN_A_ROW, Run
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.common_crawl.cc_main.index_calls import IndexCalls
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import ListingCache, is_fresh
from triptych.tasks.sources.common_crawl.cc_main.listings import (
    Listing,
    ListingPage,
    download_page,
    gated,
    outlets_under,
)
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls, list_crawls
from triptych.tasks.sources.common_crawl.index import count_pages
from triptych.warehouse.planning import Listed


def index_calls_for(run: Run, dates: DateRange, no_filter: bool) -> IndexCalls | None:
    """Choose the crawls that may hold the articles of some dates. Returns None if there are none."""
    if (known := run.attempt(list_known_crawls, dates=dates)) is None:
        return None
    if not (chosen := choose_crawls(known, dates, run.settings.look_ahead_months)):
        run.warn("No crawl has run since these dates. Wait for the next one, or try --source cc-news.")
        return None
    outdated = _kept(run).files_gated_by_other_rules(run.study.outlets)
    run.map(apply_new_rules, [{"file": file} for file in outdated], unit="pages")
    return IndexCalls(_kept(run), chosen, dates, no_filter)


def list_captures(run: Run, calls: IndexCalls, crawls: Sequence[Crawl], outlets: Sequence[Outlet]) -> int:
    """Ask the index for whatever is needed and not kept of these crawls, and return the number of calls."""
    made = 0
    with progress_bar("List", "index calls") as bar:
        for crawl in crawls:
            bar.set_postfix_str(crawl.id, refresh=False)
            failures = 0
            while not run.outages and (due := calls.next_for([crawl], outlets)):
                if failures >= FAILURES_IN_A_ROW:  # The rest of this crawl waits, so that the others are listed.
                    calls.failed.update(due)
                    continue
                counts = [{"listing": call} for call in due if isinstance(call, Listing)]
                pages = [] if counts else [{"page": call} for call in due]
                failed = run.map(count, counts, None, at_once=1) + run.map(list_page, pages, None, at_once=2)
                calls.failed.update(call for batch in failed for call in batch.values())
                failures += len(failed)
                made += len(counts or pages)
                bar.update(len(counts or pages))
    return made


def listed_so_far(run: Run, calls: IndexCalls) -> Listed:
    """Return the listings that are kept on disk, as planning takes them."""
    files = _kept(run).files(run.study.outlets)
    return Listed(
        files,
        crawls=[crawl.id for crawl in calls.crawls],
        positions={key: position for position, panel in enumerate(run.study.panels, 1) for key in panel.outlets},
        lapsed_files=[file for file in files if not is_fresh(file)],
        outlets_with_gaps=[outlet.key for outlet in run.study.outlets if calls.gaps(outlet)],
    )


def warn_of_gaps(run: Run, calls: IndexCalls) -> None:
    """Warn if some pages of the index could not be read."""
    gaps = [call for outlet in run.study.outlets for call in calls.gaps(outlet) if call in calls.failed]
    if gaps and not run.outages:
        run.warn(
            f"The index left a gap at {gaps[0]}{f' and {len(gaps) - 1:,} more' if gaps[1:] else ''}, so some articles "
            "may be missing. The next run asks again, and ends as if there had been no gap."
        )


@task(task_run_name="list the crawls", **BATCH_OPTIONS)
def list_known_crawls(dates: DateRange) -> list[Crawl]:
    """List every crawl. The kept list will do if it reaches past the dates, or if the server gives no better."""
    run = CURRENT_RUN.get()
    kept = _kept(run)
    if (crawls := kept.crawls()) and kept.has_fresh_crawls() and _reaches_past(crawls, dates, run):
        return crawls
    try:
        crawls = run.workers.call(list_crawls, run.index, run.settings.index_url)
    except TriptychError as error:
        if not crawls or isinstance(error, ServerUnavailable):
            raise
        run.warn(f"Going on with the list of crawls from an earlier run, so a new crawl may be missed. {error}")
    else:
        kept.keep_crawls(crawls)
    return crawls


@task(task_run_name="count pages of {listing}", **BATCH_OPTIONS)
def count(listing: Listing) -> None:
    """Ask how many pages the listing of one domain in one crawl has."""
    run = CURRENT_RUN.get()
    _kept(run).keep_page_count(listing, run.workers.call(count_pages, run.index, listing.crawl, listing.scope))


@task(name="list", task_run_name="list {page}", **BATCH_OPTIONS)
def list_page(page: ListingPage) -> None:
    """Download one page of a listing, and keep it."""
    run = CURRENT_RUN.get()
    captures = run.workers.call(download_page, page, outlets_under(page.listing.domain, run.study.outlets), run.index)
    _kept(run).keep_page(page, captures)
    run.count(captures_listed=captures.num_rows)


@task(name="apply new rules", task_run_name="apply new rules to {file}", **BATCH_OPTIONS)
def apply_new_rules(file: Path) -> None:
    """Read the addresses of a kept page again, with today's rules."""
    run = CURRENT_RUN.get()
    outlets = outlets_under(_kept(run).domain_of(file), run.study.outlets)
    _kept(run).rewrite(file, run.workers.call(gated, pq.ParquetFile(file).read(), outlets))


def _kept(run: Run) -> ListingCache:
    return ListingCache(run.store.folder, run.settings.index_url)


def _reaches_past(crawls: list[Crawl], dates: DateRange, run: Run) -> bool:
    newest = max(crawls, key=lambda crawl: crawl.first)
    return newest.first.date() > dates.last and newest not in choose_crawls(
        crawls, dates, run.settings.look_ahead_months
    )
