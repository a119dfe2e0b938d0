"""What a run returns or raises, and the answer to an `align` with nothing to do. It imports no Prefect."""

import logging
from dataclasses import dataclass, field

from triptych.config.errors import TransientError
from triptych.config.run_options import DateRange
from triptych.config.settings import Settings
from triptych.tasks.alignment.method import alignment_method
from triptych.tasks.runs.advice import advice_on
from triptych.warehouse.alignment import has_stale_months
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import RunRequest
from triptych.warehouse.session import Row
from triptych.warehouse.status import RunSummary, summarise
from triptych.warehouse.store import Store
from triptych.warehouse.study import intended_study, is_saved

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """What a run returns."""

    counts: dict[str, int]
    """What this run did, such as `pages_extracted`."""
    warnings: list[str]
    summary: RunSummary
    is_partial: bool = False
    """The run stopped at `max_requests` or `triplets`, with pages left to fetch."""
    addresses: list[Row] = field(default_factory=list)
    """For a list of addresses, how many had each outcome. The view `listed_addresses` has them all."""


class TasksFailed(TransientError):
    """Some tasks failed. It ends the flow as failed, once all the other work is saved."""

    def __init__(self, failures: dict[str, str], outcome: Outcome | None = None) -> None:
        super().__init__(failures, outcome)
        self.failures, self.outcome = failures, outcome

    def __str__(self) -> str:
        first, *others = self.failures.values()
        return first + (f" {len(others)} more tasks failed; `triptych status` lists them." if others else "")


def outcome_if_aligned(settings: Settings, no_filter: bool) -> Outcome | None:
    """Return the outcome of an alignment that has nothing to do, or None if it has something."""
    store, study = Store.existing(settings.data_dir), intended_study(settings)
    store.require_writable()
    with store.reading() as session:
        if not is_saved(session, study) or has_stale_months(session, alignment_method(study.rules, no_filter)):
            return None
    publish(store)
    summary = summarise(store, DateRange())
    warnings = advice_on(summary, RunRequest("align", no_filter=no_filter), study)
    for warning in warnings:
        logger.warning(warning)
    return Outcome({}, warnings, summary)
