"""What a run returns or raises, and the answer to an `align` with nothing to do. It imports no Prefect."""

import logging
from dataclasses import dataclass, field

from triptych.config.errors import TransientError
from triptych.config.rules import DateRange
from triptych.config.settings import Settings
from triptych.tasks.advice import advice_on
from triptych.tasks.alignment.window import alignment_method
from triptych.warehouse.months import has_stale_months
from triptych.warehouse.overview import Summary, summarise
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import Request
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store
from triptych.warehouse.study import intended_study, is_saved

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    counts: dict[str, int]
    """What this run did, such as `pages_extracted`."""
    warnings: list[str]
    summary: Summary
    is_partial: bool = False
    """The run stopped at `max_requests` or `triplets`, with pages left to fetch."""
    addresses: list[Row] = field(default_factory=list)
    """For a list of addresses, how many had each outcome. The view `listed_addresses` has them all."""


class WorkLost(TransientError):
    """Ends a flow as failed, once everything that could be done has landed."""

    def __init__(self, failures: dict[str, str], outcome: Outcome | None = None) -> None:
        super().__init__(failures, outcome)
        self.failures, self.outcome = failures, outcome

    def __str__(self) -> str:
        first, *others = self.failures.values()
        return first + (f" {len(others)} more tasks failed; `triptych status` lists them." if others else "")


def outcome_if_current(settings: Settings, no_filter: bool) -> Outcome | None:
    """Return the outcome of an alignment that has nothing to do, or None if it has something."""
    store, study = Store.existing(settings.data_dir), intended_study(settings)
    store.require_writable()
    with store.reading() as session:
        if not is_saved(session, study) or has_stale_months(session, alignment_method(study.rules, no_filter)):
            return None
    publish(store)
    summary = summarise(store, DateRange())
    warnings = advice_on(summary, Request("align", no_filter=no_filter), study)
    for warning in warnings:
        logger.warning(warning)
    return Outcome({}, warnings, summary)
