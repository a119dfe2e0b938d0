"""Decides from the kept index listings which captures are worth a request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from triptych.config.rules import DateRange
from triptych.warehouse.store import Store

MOST_CAPTURES_TRIED = 3
"""An article that is cut short three times is over the crawler's size limit in every capture."""


@dataclass(frozen=True)
class Listed:
    files: list[Path]
    """Every kept listing. Those of other crawls still tell what is fetched, and how old an article is."""
    crawls: list[str]
    lapsed_files: list[Path] = field(default_factory=list)
    """Those that are too old to fetch from."""
    outlets_with_gaps: list[str] = field(default_factory=list)

    @property
    def parameters(self) -> dict[str, object]:
        return {
            "listing_files": list(map(str, self.files)),
            "lapsed_files": list(map(str, self.lapsed_files)),
            "crawls": self.crawls,
            "outlets_with_gaps": self.outlets_with_gaps,
        }


@dataclass(frozen=True)
class FetchPlan:
    captures: pa.Table
    counts: pa.Table
    """Every listed capture, by outlet and reason."""
    settled: pa.Table
    """Captures that were fetched from a listing with gaps, and whether the whole listing confirms each."""


def plan_fetches(store: Store, listed: Listed, dates: DateRange, no_filter: bool) -> FetchPlan:
    """Choose one capture of each article that is wanted and not yet stored."""
    with store.snapshot() as session:
        session.execute(
            "planning/plan_fetches",
            **listed.parameters,
            first_day=dates.first,
            last_day=dates.last,
            no_filter=no_filter,
            most_attempts=MOST_CAPTURES_TRIED,
        )
        return FetchPlan(
            session.table("planning/captures_to_fetch", outlets_with_gaps=listed.outlets_with_gaps),
            session.table("planning/plan_counts"),
            session.table("planning/settled_captures"),
        )


def outdated_captures(store: Store, listed: Listed, dates: DateRange, revisions: Mapping[str, str]) -> pa.Table:
    """Return the captures of the stored articles that were read with other rules than their outlet has now."""
    with store.snapshot() as session:
        return session.table(
            "planning/outdated_captures",
            listing_files=list(map(str, listed.files)),
            lapsed_files=list(map(str, listed.lapsed_files)),
            revisions=list(revisions.values()),
            first_day=dates.first,
            last_day=dates.last,
        )


def record_plan(store: Store, plan: FetchPlan) -> None:
    """Store the plan's counts for the funnel, and settle the provisional fetches that it has judged."""
    with store.writing() as session:
        session.lend(plan_counts=plan.counts, settled=plan.settled)
        session.execute("planning/record_listing_counts")
        if plan.settled:
            session.execute("planning/settle_fetches")
