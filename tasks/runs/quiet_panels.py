"""Fails a scheduled run that can make no triplet because a panel has long had nothing, so that somebody hears of it."""

from collections.abc import Sequence
from datetime import date

from triptych.config.errors import TriptychError
from triptych.config.outlets import Outlet
from triptych.config.run_options import DateRange
from triptych.config.settings import Settings
from triptych.tasks.runs.advice import LIVE_PANELS
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn, refusal_in_words, refuses_on
from triptych.tasks.sources.registry import SOURCES
from triptych.warehouse.session import Row
from triptych.warehouse.status import latest_of_panels
from triptych.warehouse.store import Store
from triptych.warehouse.study import intended_study


class QuietPanel(TriptychError):
    """Everything that the run found is stored, but a panel has had no article for too long."""


def check_panels(settings: Settings, sources: Sequence[str], dates: DateRange) -> None:
    """Raise `QuietPanel` if a panel has had nothing for longer than its sources explain, or can get nothing from them.

    Feeds should bring something every day. Crawls and imports come late, so there a panel is measured against the
    others, and against today only if no run has added anything for as long.
    """
    if not sources:
        return
    store, study, today = Store.open(settings.data_dir), intended_study(settings), date.today()
    latest, most_days = latest_of_panels(store, dates), max(SOURCES[source].quiet_days for source in sources)
    is_live = set(sources) == {"live"}
    newest = max(filter(None, (row["published_on"] for row in latest.values())), default=today)
    if any((today - (row["study_grew_on"] or today)).days > most_days for row in latest.values()):
        newest = today
    problems = []
    for panel in study.panels:
        row, outlets = latest[panel.key], [outlet for outlet in study.outlets if outlet.key in panel.outlets]
        barred = [_why_barred(outlet, source) for outlet in outlets for source in sources]
        if is_live:
            last = max(filter(None, [row["published_on"], row["fetched_on"]]), default=None)
            since, until = last or row["first_listed_on"] or date.min, today
        else:
            last = row["published_on"]
            since, until = last or dates.first, min(newest, today)
        if (until - since).days > most_days or (not last and all(barred)):
            causes = [*dict.fromkeys(filter(None, barred)), *([] if all(barred) else [_likely_cause(row, sources)])]
            lack = f"has had no kept article since {last}" if last else "has no kept article"
            problems.append(f"The panel {panel.key} {lack}: {'; '.join(causes)}.")
    if problems:
        example = f", such as {LIVE_PANELS}" * any(outlet.feeds == () for outlet in study.outlets if is_live)
        raise QuietPanel(
            f"No new {'triplet' if len(study.panels) == 3 else 'comparison'} can be made. {' '.join(problems)} "
            f"What was found is stored, and `triptych status` shows more. TRIPTYCH_PANELS sets other panels{example}."
        )


def _why_barred(outlet: Outlet, source: str) -> str | None:
    if SOURCES[source].is_common_crawl and is_withdrawn(outlet):
        return f"{outlet.name} has withdrawn from Common Crawl"
    if SOURCES[source].is_common_crawl and refuses_on(outlet, date.today()):
        return refusal_in_words(outlet)
    return f"no feeds are listed for {outlet.name}" if source == "live" and outlet.feeds == () else None


def _likely_cause(row: Row, sources: Sequence[str]) -> str:
    if "live" in sources:
        if row["dead_feeds"]:
            return f"{row['dead_feeds']} of its feeds {'is' if row['dead_feeds'] == 1 else 'are'} dead"
        return "its feeds work, but their pages are refused or pass no filter"
    if any(SOURCES[source].is_common_crawl for source in sources):
        return "its outlets may refuse Common Crawl's crawler"
    return "none has been imported"
