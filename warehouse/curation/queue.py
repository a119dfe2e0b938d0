"""Which candidates a curator sees, and in what order."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.words import sought_words
from triptych.warehouse.session import Row, Session

Status = Literal["pending", "set_aside", "undescribed", "approved", "rejected", "retired"]


@dataclass(frozen=True)
class Filters:
    status: Status = "pending"
    first_day: date | None = None
    last_day: date | None = None
    least_confidence: float = 0
    words: str = ""
    quota: int | None = None
    """Leaves out the years that have this many triplets."""

    @property
    def is_approved(self) -> bool:
        """Tells whether they select approved triplets, which keep the days and headlines that were approved."""
        return self.status in ("approved", "undescribed")


def queued_candidates(session: Session, filters: Filters, most: int) -> dict[Members, float | None]:
    """Returns the best candidates with their confidence. Of the pending ones, each first article has only its best."""
    full_years = [year for year, count in progress(session).items() if count >= filters.quota] if filters.quota else []
    rows = session.rows(
        "curation/queue",
        status=filters.status,
        is_approved=filters.is_approved,
        has_dates=bool(filters.first_day or filters.last_day or full_years),
        first_day=filters.first_day or date.min,
        last_day=filters.last_day or date.max,
        full_years=full_years,
        least_confidence=filters.least_confidence,
        **sought_words(filters.words),
        most=most,
    )
    best: dict[str, Row] = {}
    for row in rows:
        best.setdefault(row["first_id" if filters.status == "pending" else "candidate_id"], row)
    return {Members.of(row): row["confidence"] for row in best.values()}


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
