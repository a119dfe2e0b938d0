"""Decides from the kept index listings which captures are worth a request."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from triptych.config.run_options import DateRange
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store

MOST_CAPTURES_TRIED = 3
"""An article that is cut short three times is over the crawler's size limit in every capture."""
CONFIDENT = 0.6
"""The confidence from which a candidate counts towards --triplets."""
MOST_STORED_COMPARED = 4000
_ROWS_PER_GROUP = 16_384


@dataclass(frozen=True)
class CachedListings:
    """The index listings that a plan is made from."""

    files: list[Path]
    """Every kept listing. Those of other crawls still tell what is fetched, and how old an article is."""
    crawls: list[str]
    positions: Mapping[str, int]
    """Of each outlet's panel."""
    lapsed_files: list[Path] = field(default_factory=list)
    """Those that are too old to fetch from."""
    outlets_with_gaps: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    """The outlets whose captures are counted, and never fetched."""


@dataclass(frozen=True)
class FetchPlan:
    """The captures that a run should fetch, and the counts of those that it skips."""

    file: Path
    """A Parquet file of the captures to fetch."""
    counts: pa.Table
    """Every listed capture, by outlet and reason."""
    settled: pa.Table
    """Captures that were fetched before their listing was whole, and whether the whole listing confirms each."""


def plan_fetches(
    store: Store,
    listed: CachedListings,
    dates: DateRange,
    no_filter: bool,
    file: Path,
    *,
    defers_variants: bool = False,
    failed: Sequence[str] = (),
) -> FetchPlan:
    """Choose one capture of each article that is wanted and not yet stored, and write them to a file.

    `defers_variants` leaves out mobile, print and truncated captures, and `failed` those named as FILENAME:OFFSET.
    """
    lapsed = set(listed.lapsed_files)
    shared = {"outlets_with_gaps": listed.outlets_with_gaps, "request": f"{dates.first} {dates.last} {no_filter}"}
    with store.snapshot() as session:
        session.execute(
            "planning/plan_fetches",
            listing_files=list(map(str, listed.files)),
            lapsed_files=[index for index, each in enumerate(listed.files) if each in lapsed],
            crawls=listed.crawls,
            outlets=list(listed.positions),
            first_day=dates.first,
            last_day=dates.last,
            no_filter=no_filter,
            withdrawn=listed.withdrawn,
            most_attempts=MOST_CAPTURES_TRIED,
            **shared,
        )
        options = {"positions": list(listed.positions.values()), "defers_variants": defers_variants, "failed": failed}
        batches = session.query("planning/captures_to_fetch", **options, **shared).to_arrow_reader(_ROWS_PER_GROUP)
        with pq.ParquetWriter(file, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
        counts = session.table("planning/plan_counts", outlets=list(listed.positions))
        return FetchPlan(file, counts, session.table("planning/settled_captures"))


def outlets_with_captures(counts: Sequence[Row]) -> set[str]:
    """Return the outlets that have something to fetch, by a plan's counts."""
    return {row["outlet"] for row in counts if row["reason"] == "to_fetch"}


def outdated_captures(store: Store, listed: CachedListings, dates: DateRange, revisions: Mapping[str, str]) -> pa.Table:
    """Return the captures of the stored articles that were read with other rules than their outlet has now."""
    with store.snapshot() as session:
        return session.table(
            "planning/outdated_captures",
            listing_files=list(map(str, listed.files)),
            lapsed_files=list(map(str, listed.lapsed_files)),
            withdrawn=listed.withdrawn,
            revisions=list(revisions.values()),
            first_day=dates.first,
            last_day=dates.last,
        )


def record_plan(store: Store, plan: FetchPlan) -> None:
    """Store the plan's counts for the funnel, and settle the provisional fetches that it has judged."""
    with store.writing() as session:
        session.register(plan_counts=plan.counts, settled=plan.settled)
        session.execute("planning/record_listing_counts")
        if plan.settled:
            session.execute("planning/settle_fetches")


def confident_triplet_days(store: Store, dates: DateRange) -> list[date]:
    """Return the day of each event that has a confident candidate within the dates."""
    with store.reading() as session:
        rows = session.rows(
            "planning/confident_triplets", least_confidence=CONFIDENT, first_day=dates.first, last_day=dates.last
        )
    days, taken, events = [], set[str](), set[str]()
    for row in rows:
        members = {row["first_id"], row["second_id"], row["third_id"]}
        if row["event_id"] not in events and not members & taken:
            days.append(row["published_on"])
        taken |= members
        events.add(row["event_id"])
    return days


def stored_near(store: Store, days: DateRange, no_filter: bool) -> pa.Table:
    """Return the stored articles of some days with their openings, and some of other days without."""
    with store.snapshot() as session:
        return session.table(
            "planning/stored_near",
            first_day=days.first,
            last_day=days.last,
            no_filter=no_filter,
            most=MOST_STORED_COMPARED,
        )
