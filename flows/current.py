"""Answers `align` without starting Prefect, when there proves to be nothing to align."""

import logging

from triptych.config.rules import DateRange
from triptych.config.settings import Settings
from triptych.flows.outcome import Outcome
from triptych.tasks.advice import advice_on
from triptych.tasks.alignment.window import alignment_method
from triptych.warehouse.months import has_stale_months
from triptych.warehouse.overview import summarise
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import Request
from triptych.warehouse.store import Store
from triptych.warehouse.study import intended_study, is_saved

logger = logging.getLogger(__name__)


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
