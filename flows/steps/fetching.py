"""The step that fetches captures by byte range, and stores their articles."""

from dataclasses import dataclass, fields
from math import ceil

import pyarrow as pa
from prefect import task

from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.tasks.sources.common_crawl.cc_main.fetch_batch import Wanted, fetch_captures
from triptych.warehouse.landing import land_fetches

BATCH_SECONDS = 30
"""A batch holds the requests of about this long, which is all that a killed run loses of each."""
MOST_IN_A_BATCH = 500


@dataclass(frozen=True)
class FetchBatch:
    captures: pa.Table

    def __repr__(self) -> str:
        return f"{self.captures.num_rows} captures, the first of {self.captures['url'][0]}"


def fetch_all(run: Run, captures: pa.Table, unit: str | None = None) -> list[str]:
    """Run the `fetch` task on batches of the captures. Returns those of failed batches, as FILENAME:OFFSET."""
    rate = run.settings.archive_rate
    # Workers beyond the rate would only wait for one another.
    busy = min(run.workers.size, ceil(rate))
    size = max(1, min(MOST_IN_A_BATCH, ceil(min(rate * BATCH_SECONDS, len(captures)) / busy)))
    captures = captures.select([field.name for field in fields(Wanted) if field.name in captures.column_names])
    batches = [{"batch": FetchBatch(captures.slice(start, size))} for start in range(0, len(captures), size)]
    failed = (row for each in run.map(fetch, batches, unit, busy + 1) for row in each["batch"].captures.to_pylist())
    return [f"{row['filename']}:{row['record_offset']}" for row in failed]


@task(task_run_name="fetch {batch}", **BATCH_OPTIONS)
def fetch(batch: FetchBatch) -> None:
    """Fetch some captures, extract their articles, and store them."""
    run, wanted = CURRENT_RUN.get(), [Wanted(**row) for row in batch.captures.to_pylist()]
    fetched = run.workers.call(fetch_captures, wanted, run.settings.archive_url, run.classifier, run.archive)
    land_fetches(run.store, fetched.articles, fetched.outcomes)
    run.count(records_read=fetched.outcomes.num_rows, pages_extracted=fetched.articles.num_rows)
    if fetched.errors:
        raise fetched.errors[0]
