"""Tells the user, before Common Crawl is asked for any page, of outlets and panels that will get nothing from it."""

import logging
from collections.abc import Sequence

from triptych.config.errors import TriptychError
from triptych.config.panels import Panel
from triptych.tasks.advice import advice_on_empty_panels
from triptych.tasks.run import Run
from triptych.tasks.sources.withdrawals import is_withdrawn
from triptych.warehouse.overview import outlets_with_articles

logger = logging.getLogger(__name__)


def note_withdrawals(run: Run) -> list[Panel]:
    """Note that a run reads Common Crawl. Returns the panels that have withdrawn whole, with nothing stored."""
    is_first_source, run.reads_common_crawl = not run.reads_common_crawl, True
    if not (withdrawn := {outlet.key: outlet.name for outlet in run.study.outlets if is_withdrawn(outlet)}):
        return []
    stored = outlets_with_articles(run.store, run.request.dates)
    # One with nothing stored gets a warning instead.
    if is_first_source and (names := [name for key, name in withdrawn.items() if key in stored]):
        logger.info("Skipping the pages of %s, which has withdrawn from Common Crawl.", " and of ".join(names))
    return [panel for panel in run.study.panels if set(panel.outlets) <= withdrawn.keys() - stored]


def report_empty_panels(run: Run, empty: Sequence[Panel], others: Sequence[str] = ()) -> None:
    """Warn of panels without articles, or stop the run unless it is to go on. `others` could take their places."""
    if not (untold := [key for panel in empty for key in panel.outlets if key not in run.empty_outlets]):
        return
    run.empty_outlets += untold
    advice = advice_on_empty_panels(run.study, empty, others, run.request, run.settings.data_dir)
    if not run.options.go_on:
        raise TriptychError(f"{advice} To fetch the other outlets all the same, add --go-on.")
    run.warn(advice)
