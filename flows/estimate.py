"""The flow behind `run --dry-run`: what a run would ask of the archive."""

from dataclasses import dataclass, field
from datetime import date

from prefect import flow

from triptych.config.rules import DateRange
from triptych.config.settings import Settings
from triptych.flows.outcome import WorkLost
from triptych.flows.pipeline import TASK_THREADS, Source
from triptych.flows.runtime.lifecycle import unrecorded_run
from triptych.flows.runtime.run import Run
from triptych.flows.steps.archives import UnreadPart, unread_archives, unread_news
from triptych.flows.steps.index_listing import crawls_for, list_captures, warn_of_gaps
from triptych.tasks.sources.network.client import is_remote
from triptych.warehouse.planning import outdated_captures, plan_fetches
from triptych.warehouse.session import Row

NEWS_FILE_BYTES = 1023 << 20
"""The size at which CC-NEWS closes a file. Its lists give no sizes."""
ASSUMED_BYTES_PER_SECOND = 25_000_000


@dataclass(frozen=True)
class Estimate:
    requests: int
    bytes: int
    listed: list[Row] = field(default_factory=list)
    """The listed captures, by outlet and by what would become of them."""

    def seconds(self, requests_per_second: float) -> float:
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
            found = _of_captures(run, dates, no_filter, refetch)
    # A gap in a listing leaves an estimate that is worth having.
    if run.record.failures and (run.outages or not found.listed):
        raise WorkLost(run.record.failures)
    return found


def _of_parts(unread: list[UnreadPart]) -> Estimate:
    parts = [each.part for each in unread]
    return Estimate(sum(is_remote(p.location) for p in parts), sum(p.size or NEWS_FILE_BYTES for p in parts))


def _of_captures(run: Run, dates: DateRange, no_filter: bool, refetch: bool) -> Estimate:
    crawls = crawls_for(run, dates)
    listed = list_captures(run, crawls)
    warn_of_gaps(run, crawls)
    if not listed.files:
        return Estimate(0, 0)
    plan = plan_fetches(run.store, listed, dates, no_filter)
    lengths = plan.captures["length"].to_pylist()
    if refetch:
        lengths += outdated_captures(run.store, listed, dates, run.classifier.revisions)["length"].to_pylist()
    return Estimate(len(lengths), sum(lengths), plan.counts.to_pylist())
