"""Reads what the warehouse holds, for the status command, the end of a run and its Prefect artifacts."""

from dataclasses import dataclass
from datetime import date

from triptych.config.panels import panels_text
from triptych.config.run_options import DateRange
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

BEST_CANDIDATES = 10


@dataclass(frozen=True)
class RunSummary:
    """The articles and best candidates of a run's days. The funnel is of the whole warehouse."""

    outlets: list[Row]
    funnel: list[Row]
    """A row for each stage and outcome, with the total and a count for each outlet."""
    best_candidates: list[Row]
    """Three rows a candidate, one for each article."""
    has_candidates: bool
    """Those days have some, though curators may have decided them all."""


@dataclass(frozen=True)
class StudyStatus:
    """What `triptych status` shows."""

    settings: Row
    outlets: list[Row]
    funnel: list[Row]
    pages_without_layout: list[Row]
    failures: list[Row]
    latest_runs: list[Row]
    live_outlets: list[Row]
    """For each outlet that live runs ask, its last new article and how many of its feeds work."""
    dead_feeds: list[Row]


def study_status(store: Store) -> StudyStatus:
    """Read all that `triptych status` shows."""
    with store.reading_migrated() as session:
        return StudyStatus(
            {"panels": panels_text(stored_panels(session).panels), **session.rows("status/settings")[0]},
            session.rows("status/outlet_yields", first_day=date.min, last_day=date.max),
            _funnel_by_outlet(session),
            session.rows("status/pages_without_layout"),
            session.rows("status/failures"),
            session.rows("status/latest_runs"),
            session.rows("status/live_outlets"),
            session.rows("status/dead_feeds"),
        )


def funnel(store: Store) -> list[Row]:
    """Count the outcomes of each stage, in all and by outlet."""
    with store.reading() as session:
        return session.rows("status/funnel")


def outlets_with_articles(store: Store, dates: DateRange) -> set[str]:
    """Return the keys of the outlets that have an article stored for some days."""
    with store.reading() as session:
        rows = session.rows("status/outlet_yields", first_day=dates.first, last_day=dates.last)
    return {row["outlet"] for row in rows if row["first_day"]}


def latest_of_panels(store: Store, dates: DateRange) -> dict[str, Row]:
    """Return for each panel when it last had a kept article, and what live runs know of its feeds."""
    with store.reading() as session:
        return {row["panel"]: row for row in session.rows("status/latest_of_panels", first_day=dates.first)}


def summarise(store: Store, dates: DateRange) -> RunSummary:
    """Read what is shown at the end of a run for some days."""
    days = {"first_day": dates.first, "last_day": dates.last}
    with store.reading() as session:
        best = session.rows("status/best_candidates", most=BEST_CANDIDATES, **days)
        return RunSummary(
            session.rows("status/outlet_yields", **days),
            _funnel_by_outlet(session),
            best,
            bool(best) or session.rows("status/has_candidates", **days)[0]["has_candidates"],
        )


def _funnel_by_outlet(session: Session) -> list[Row]:
    keys = list(stored_panels(session).names)
    return [
        {"stage": row["stage"], "reason": row["reason"], "count": row["count"]}
        | {key: dict(row["by_outlet"]).get(key, 0) if row["by_outlet"] else None for key in keys}
        for row in session.rows("status/funnel")
    ]
