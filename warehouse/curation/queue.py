"""Which candidates a curator sees, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.search import ResultPage, read_page, search_parameters
from triptych.warehouse.samples import check_sample
from triptych.warehouse.session import Session

DEPTH = 5000
"""How many of the best candidates are dealt at first. For any more, DuckDB sorts them all."""

Status = Literal["pending", "disputed", "set_aside", "undescribed", "approved", "rejected", "retired", "withdrawn"]


@dataclass(frozen=True)
class QueueFilters:
    """Which candidates a curator asks to see."""

    status: Status = "pending"
    first_day: date | None = None
    last_day: date | None = None
    least_percent: int = 0
    """The least confidence, as a card shows it."""
    words: str = ""
    quota: int | None = None
    """Leaves out the years that have this many triplets."""
    sample: str = ""
    """Keeps to the sample of this name, in its own order."""

    @property
    def is_approved(self) -> bool:
        """Tells whether they select approved triplets, which keep the days and headlines that were approved."""
        return self.status in ("approved", "undescribed")


def queued_candidates(session: Session, filters: QueueFilters, most: int, person: str = "") -> list[Members]:
    """Returns the first candidates of a queue.

    Pending ones come one an event, the best first, before any event's second. A sample has its own order, and what
    `person` has judged as one of two curators is no longer pending for them.
    """
    parameters = _parameters(session, filters, person) | {"most": most, "skipped": 0}
    # Dealing only the best is much quicker, and gives the same queue if it fills with events' first turns.
    rows = session.rows("curation/queue", depth=DEPTH if parameters["is_dealt"] else most, **parameters)
    if parameters["is_dealt"] and rows and rows[0]["is_cut"] and sum(row["turn"] == 1 for row in rows) < most:
        rows = session.rows("curation/queue", depth=None, **parameters)
    return list(map(Members.of, rows))


def queue_page(session: Session, filters: QueueFilters, page: int, person: str) -> ResultPage:
    """Returns one page of a queue, with each candidate's article ids and confidence."""
    return read_page(session, "curation/queue", page, depth=None, **_parameters(session, filters, person))


def _parameters(session: Session, filters: QueueFilters, person: str) -> dict[str, Any]:
    if filters.sample:
        check_sample(session, filters.sample)
    full_years = [year for year, count in progress(session).items() if count >= filters.quota] if filters.quota else []
    return {
        "status": filters.status,
        "is_approved": filters.is_approved,
        "has_dates": bool(filters.first_day or filters.last_day or full_years),
        "first_day": filters.first_day or date.min,
        "last_day": filters.last_day or date.max,
        "full_years": full_years,
        "least_percent": filters.least_percent,
        **search_parameters(filters.words),
        "is_dealt": filters.status == "pending" and not filters.sample,
        "has_sample": bool(filters.sample),
        "sample": filters.sample,
        "person": person,
    }


def is_mended(session: Session, members: Members, swapped_from: Sequence[Members], action: str = "approve") -> bool:
    """Tells whether a decision is on a swap of what alignment proposed. Approving another proposal is not."""
    if not (swapped_from and _is_proposed(session, swapped_from[0])):
        return False
    return action == "reject" or not _is_proposed(session, members)


def _is_proposed(session: Session, members: Members) -> bool:
    scores = session.rows("curation/scores", candidate_id=members.candidate_id)
    return any(row["confidence"] is not None for row in scores)


def progress(session: Session) -> dict[int, int]:
    """Counts the approved triplets by year."""
    return {row["year"]: row["approved"] for row in session.rows("curation/progress")}


def status_counts(session: Session) -> dict[str, int]:
    """Counts the candidates by their status in the queue."""
    return {row["status"]: row["count"] for row in session.rows("curation/statuses")}
