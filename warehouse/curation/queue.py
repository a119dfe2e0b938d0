"""Which candidates a curator sees, and in what order."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Literal

from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.words import sought_words
from triptych.warehouse.samples import check_sample
from triptych.warehouse.session import Session

DEPTH = 5000
"""How many of the best candidates are dealt at first. For any more, DuckDB sorts them all."""

Status = Literal["pending", "disputed", "set_aside", "undescribed", "approved", "rejected", "retired"]


@dataclass(frozen=True)
class Filters:
    status: Status = "pending"
    first_day: date | None = None
    last_day: date | None = None
    least_confidence: float = 0
    words: str = ""
    quota: int | None = None
    """Leaves out the years that have this many triplets."""
    sample: str = ""
    """Keeps to the sample of this name, in its own order."""

    @property
    def is_approved(self) -> bool:
        """Tells whether they select approved triplets, which keep the days and headlines that were approved."""
        return self.status in ("approved", "undescribed")


def queued_candidates(session: Session, filters: Filters, most: int, person: str = "") -> dict[Members, float | None]:
    """Returns the first candidates of a queue, with their confidence.

    Pending ones come one an event, the best first, before any event's second. A sample has its own order, and what
    `person` has judged as one of two curators is no longer pending for them.
    """
    if filters.sample:
        check_sample(session, filters.sample)
    full_years = [year for year, count in progress(session).items() if count >= filters.quota] if filters.quota else []
    is_dealt = filters.status == "pending" and not filters.sample
    read = partial(
        session.rows,
        "curation/queue",
        status=filters.status,
        is_approved=filters.is_approved,
        has_dates=bool(filters.first_day or filters.last_day or full_years),
        first_day=filters.first_day or date.min,
        last_day=filters.last_day or date.max,
        full_years=full_years,
        least_confidence=filters.least_confidence,
        **sought_words(filters.words),
        is_dealt=is_dealt,
        has_sample=bool(filters.sample),
        sample=filters.sample,
        person=person,
        most=most,
    )
    # Dealing only the best is much quicker, and gives the same queue if it fills with events' first turns.
    rows = read(depth=DEPTH if is_dealt else most)
    if is_dealt and rows and rows[0]["is_cut"] and sum(row["turn"] == 1 for row in rows) < most:
        rows = read(depth=None)
    return {Members.of(row): row["confidence"] for row in rows}


def is_proposed(session: Session, members: Members) -> bool:
    """Tells whether alignment proposes these three articles, or did when they were last decided."""
    return any(
        row["confidence"] is not None for row in session.rows("curation/scores", candidate_id=members.candidate_id)
    )


def progress(session: Session) -> dict[int, int]:
    """Counts the approved triplets by year."""
    return {row["year"]: row["approved"] for row in session.rows("curation/progress")}


def status_counts(session: Session) -> dict[str, int]:
    """Counts the candidates by their status in the queue."""
    return {row["status"]: row["count"] for row in session.rows("curation/statuses")}
