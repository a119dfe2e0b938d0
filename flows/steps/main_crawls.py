"""The step that reads CC-MAIN: it lists captures through the index, plans, and fetches by byte range."""

from dataclasses import dataclass
from math import ceil

import pyarrow as pa
from prefect import task

from triptych.config.rules import DateRange
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.flows.steps.index_listing import crawls_for, list_captures, warn_of_gaps
from triptych.tasks.ingestion.fetch_batch import Wanted, fetch_captures
from triptych.warehouse.landing import land_fetches
from triptych.warehouse.planning import Listed, outdated_captures, plan_fetches, record_plan

BATCH_SECONDS = 30
"""A batch holds the requests of about this long, which is all that a killed run loses of each."""
MOST_IN_A_BATCH = 500
LISTING_PASSES = 3
"""How often one run comes back to the gaps in a listing."""


@dataclass(frozen=True)
class FetchBatch:
    captures: pa.Table

    def __repr__(self) -> str:
        return f"{self.captures.num_rows} captures, the first of {self.captures['url'][0]}"


def crawl_main(run: Run, dates: DateRange, no_filter: bool, refetch: bool) -> None:
    """Fetch the articles of some dates. What is listed is fetched even where the listing has gaps."""
    # Overlapping runs share one request rate anyway, and one after the other they fetch nothing twice.
    with run.store.lock("cc-main", "Waiting for another run on this data folder to finish its crawl."):
        crawls = crawls_for(run, dates)
        for _ in range(LISTING_PASSES if crawls else 0):
            listed = list_captures(run, crawls)
            is_fetched = not listed.files or (
                not run.is_blocked and _fetch_listed(run, listed, dates, no_filter, refetch)
            )
            if run.outages or not is_fetched or not listed.outlets_with_gaps:
                break
        warn_of_gaps(run, crawls)


@task(task_run_name="fetch {batch}", **BATCH_OPTIONS)
def fetch(batch: FetchBatch) -> None:
    """Fetch some captures, extract their articles, and store them."""
    run, wanted = CURRENT_RUN.get(), [Wanted(**row) for row in batch.captures.to_pylist()]
    fetched = run.workers.call(fetch_captures, wanted, run.settings.archive_url, run.classifier, run.archive)
    land_fetches(run.store, fetched.articles, fetched.outcomes)
    run.count(records_read=fetched.outcomes.num_rows, pages_extracted=fetched.articles.num_rows)
    if fetched.errors:
        raise fetched.errors[0]


def _fetch_listed(run: Run, listed: Listed, dates: DateRange, no_filter: bool, refetch: bool) -> bool:
    if refetch and not _fetch_all(run, outdated_captures(run.store, listed, dates, run.classifier.revisions)):
        return False
    # Each round after the first fetches other captures of the articles that could not be read.
    while True:
        plan = plan_fetches(run.store, listed, dates, no_filter)
        record_plan(run.store, plan)
        if not (plan.captures or plan.settled):
            return True
        if not _fetch_all(run, plan.captures):
            return False


def _fetch_all(run: Run, captures: pa.Table) -> bool:
    rate = run.settings.archive_rate
    # Workers beyond the rate would only wait for one another.
    busy = min(run.workers.size, ceil(rate))
    size = min(MOST_IN_A_BATCH, ceil(rate * BATCH_SECONDS / busy))
    batches = [{"batch": FetchBatch(captures.slice(start, size))} for start in range(0, captures.num_rows, size)]
    return run.map(fetch, batches, unit="batches", at_once=busy + 1)
