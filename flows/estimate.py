"""The flow behind `run --dry-run`: what a run would ask of the archive."""

from dataclasses import dataclass, field
from datetime import date

import pyarrow.parquet as pq
from prefect import flow

from triptych.config.rules import DateRange
from triptych.config.settings import Settings
from triptych.flows.outcome import WorkLost
from triptych.flows.pipeline import TASK_THREADS, Source
from triptych.flows.runtime.lifecycle import unrecorded_run
from triptych.flows.runtime.run import Run
from triptych.flows.steps.archives import UnreadPart, unread_archives, unread_news
from triptych.flows.steps.empty_panels import look_for_empty_panels
from triptych.flows.steps.index_listing import index_calls_for, list_captures, listed_so_far, warn_of_gaps
from triptych.tasks.sources.network.client import is_remote
from triptych.warehouse.planning import outdated_captures, outlets_with_captures, plan_fetches
from triptych.warehouse.runs import Request
from triptych.warehouse.scratch import scratch_folder
from triptych.warehouse.session import Row

NEWS_FILE_BYTES = 1023 << 20
"""The size at which CC-NEWS closes a file. Its lists give no sizes."""
ASSUMED_BYTES_PER_SECOND = 25_000_000
REQUESTS_FOR_A_TRIPLET = 20
"""The rate of the first 400 requests in benchmarks/fetch_order/simulate.py, under the paper's word limits."""


@dataclass(frozen=True)
class Estimate:
    requests: int
    bytes: int
    listed: list[Row] = field(default_factory=list)
    """The listed captures, by outlet and by what would become of them."""
    has_triplets: bool = False
    """Pages are fetched by promise, and every panel has some."""

    def for_the_first(self, triplets: int) -> "Estimate":
        """Return the share of the work that the first confident triplets should take, by the simulation's rate."""
        requests = min(self.requests, REQUESTS_FOR_A_TRIPLET * triplets)
        return Estimate(requests, self.bytes * requests // max(1, self.requests))

    def seconds(self, requests_per_second: float) -> float:
        """Return the time that the requests or the download take, whichever is longer."""
        return max(self.requests / requests_per_second, self.bytes / ASSUMED_BYTES_PER_SECOND)


@flow(flow_run_name="dry run", task_runner=TASK_THREADS, persist_result=False)
def estimate(
    first_day: date | None,
    last_day: date | None,
    source: Source,
    locations: list[str],
    no_filter: bool,
    settings: Settings,
    refetch: bool = False,
) -> Estimate:
    """List what a run would read, and read none of it. The listings are kept for the run."""
    dates = DateRange.between(first_day, last_day)
    with unrecorded_run(settings) as run:
        if locations:
            found = _of_parts(unread_archives(run, locations, dates))
        elif source == "cc-news":
            found = _of_parts(unread_news(run, dates))
        else:
            found = _of_captures(run, Request("run", {}, dates, no_filter), refetch)
    # A gap in a listing leaves an estimate that is worth having.
    if run.record.failures and (run.outages or not found.listed):
        raise WorkLost(run.record.failures)
    return found


def _of_parts(unread: list[UnreadPart]) -> Estimate:
    parts = [each.part for each in unread]
    return Estimate(sum(is_remote(p.location) for p in parts), sum(p.size or NEWS_FILE_BYTES for p in parts))


def _of_captures(run: Run, request: Request, refetch: bool) -> Estimate:
    if not (calls := index_calls_for(run, request.dates, request.no_filter)):
        return Estimate(0, 0)
    list_captures(run, calls, calls.crawls, run.study.outlets)
    warn_of_gaps(run, calls)
    listed, counts, lengths = listed_so_far(run, calls), [], []
    if listed.files:
        with scratch_folder(run.store.folder) as folder:
            plan = plan_fetches(run.store, listed, request.dates, request.no_filter, folder / "plan.parquet")
            counts, lengths = plan.counts.to_pylist(), [pq.read_table(plan.file, columns=["length"])["length"]]
        if refetch:
            lengths.append(outdated_captures(run.store, listed, request.dates, run.classifier.revisions)["length"])
    if advice := look_for_empty_panels(run, calls, request, lambda: outlets_with_captures(counts)):
        run.warn(advice)
    requests, size = sum(map(len, lengths)), sum(int(each.to_numpy().sum()) for each in lengths)
    return Estimate(requests, size, counts, has_triplets=not advice and len(run.study.panels) == 3)
