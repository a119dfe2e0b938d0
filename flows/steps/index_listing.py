"""Steps that ask Common Crawl's index which captures the outlets have."""

from pathlib import Path

import pyarrow.parquet as pq
from prefect import task

from triptych.config.errors import ServerUnavailable, TriptychError
from triptych.config.rules import DateRange
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls, list_crawls
from triptych.tasks.sources.common_crawl.index import count_pages
from triptych.tasks.sources.kept_listings import KeptListings, is_fresh
from triptych.tasks.sources.listings import Listing, ListingPage, download_page, gated, outlets_under
from triptych.warehouse.planning import Listed


def crawls_for(run: Run, dates: DateRange) -> list[Crawl]:
    """Return the crawls that may hold the articles of some dates."""
    if (known := run.attempt(list_known_crawls, dates=dates)) is None:
        return []
    if not (chosen := choose_crawls(known, dates, run.settings.look_ahead_months)):
        run.warn("No crawl has run since these dates. Wait for the next one, or try --source cc-news.")
    return chosen


def list_captures(run: Run, crawls: list[Crawl]) -> Listed:
    """Ask the index for whatever is not kept of these crawls, and say which outlets' listings still have gaps."""
    kept, outlets = _kept(run), run.study.outlets
    listings, outages = _listings(run, crawls), len(run.outages)
    uncounted = [{"listing": listing} for listing in kept.uncounted(listings)]
    run.map(count, uncounted, unit="listings", at_once=1)
    if len(run.outages) == outages:
        pages = [{"page": page} for page in kept.missing_pages(listings)]
        run.map(list_page, pages, unit="pages", at_once=2, group=lambda batch: batch["page"].listing.crawl)
    run.map(apply_new_rules, [{"file": file} for file in kept.files_gated_by_other_rules(outlets)], unit="pages")
    files, domains = kept.files(outlets), {listing.domain for listing in listings_with_gaps(run, crawls)}
    with_gaps = [outlet.key for outlet in outlets if domains.intersection(outlet.domains)]
    return Listed(files, [crawl.id for crawl in crawls], [file for file in files if not is_fresh(file)], with_gaps)


def listings_with_gaps(run: Run, crawls: list[Crawl]) -> list[Listing]:
    kept, listings = _kept(run), _listings(run, crawls)
    return list(dict.fromkeys([*kept.uncounted(listings), *(page.listing for page in kept.missing_pages(listings))]))


def warn_of_gaps(run: Run, crawls: list[Crawl]) -> None:
    if not run.outages and (gaps := listings_with_gaps(run, crawls)):
        others = f" and {len(gaps) - 1:,} more" if len(gaps) > 1 else ""
        run.warn(
            f"The index left a gap in the listing of {gaps[0]}{others}, so some articles may be missing. "
            "The next run asks again, and ends as if there had been no gap."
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
    _kept(run).keep_page_count(listing, run.workers.call(count_pages, run.index, listing.crawl, listing.domain))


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
    outlets = outlets_under(KeptListings.domain_of(file), run.study.outlets)
    _kept(run).rewrite(file, run.workers.call(gated, pq.ParquetFile(file).read(), outlets))


def _kept(run: Run) -> KeptListings:
    return KeptListings(run.store.folder, run.settings.index_url)


def _listings(run: Run, crawls: list[Crawl]) -> list[Listing]:
    return [Listing(crawl, domain) for crawl in crawls for outlet in run.study.outlets for domain in outlet.domains]


def _reaches_past(crawls: list[Crawl], dates: DateRange, run: Run) -> bool:
    newest = max(crawls, key=lambda crawl: crawl.first)
    return newest.first.date() > dates.last and newest not in choose_crawls(
        crawls, dates, run.settings.look_ahead_months
    )
