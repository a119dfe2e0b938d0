"""Tells the user, before Common Crawl is asked for any page, of outlets and panels that will get nothing from it."""

import logging
from collections.abc import Sequence
from datetime import date

from triptych.config.errors import TriptychError
from triptych.config.panels import Panel
from triptych.tasks.runs.advice import advice_on_empty_panels, advice_on_uncrawled_days
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn, refusal_in_words, refuses_on
from triptych.warehouse.status import outlets_with_articles

RECENT_DAYS = 90
"""Any earlier day is taken to have had a crawl since."""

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


def is_recent(day: date) -> bool:
    """Tell whether a day may be later than the newest crawl."""
    return (date.today() - day).days < RECENT_DAYS


def report_uncrawled_days(run: Run, lack: str, is_every_day: bool = True) -> None:
    """Warn of days that no crawl covers yet. If that is all of them, no outlet is to blame for having nothing."""
    run.warn(advice_on_uncrawled_days(lack, run.study, run.settings.data_dir), at_once=not is_every_day)
    run.empty_outlets += [outlet.key for outlet in run.study.outlets] * is_every_day


def report_refusals(run: Run) -> None:
    """Tell of the outlets that refuse the crawler on some of the run's days. It makes no request."""
    dates, outlets = run.request.dates, run.study.outlets
    if not (refusing := [outlet for outlet in outlets if refuses_on(outlet, dates.last)]):
        return
    stored = outlets_with_articles(run.store, dates)
    refused = {outlet.key for outlet in refusing if refuses_on(outlet, dates.first)} - stored
    barred = refused | {outlet.key for outlet in outlets if is_withdrawn(outlet)} - stored
    empty = [panel for panel in run.study.panels if barred.issuperset(panel.outlets)]
    if any(refused.intersection(panel.outlets) for panel in empty):
        report_empty_panels(run, empty)
    for outlet in refusing:
        notice = f"{refusal_in_words(outlet)}, so expect none of its articles from then on."
        is_told = outlet.key in run.empty_outlets or notice in run.warnings
        if not (is_told or is_withdrawn(outlet)):
            run.warn(notice, at_once=True)
    run.empty_outlets += refused


def report_empty_panels(run: Run, empty: Sequence[Panel], with_captures: Sequence[str] | None = None) -> None:
    """Warn of panels without articles, or stop the run unless it is to go on.

    `with_captures` are the outlets that could take their places, if the index has been asked for such.
    """
    if not (untold := [key for panel in empty for key in panel.outlets if key not in run.empty_outlets]):
        return
    run.empty_outlets += untold
    advice = advice_on_empty_panels(run.study, empty, with_captures, run.request, run.settings.data_dir)
    if not run.options.go_on:
        raise TriptychError(f"{advice} To fetch the other outlets all the same, add --go-on.")
    run.warn(advice, at_once=True)
