"""The blind judgements of a candidate that goes to two curators. Neither is a decision until the other agrees."""

from dataclasses import dataclass, field

from triptych.warehouse.curation.decisions import Conflict, Members
from triptych.warehouse.curation.people import is_same_person
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class Judging:
    """How far the judging of a candidate has come. The defaults are those of one that goes to a single curator."""

    is_open: bool = False
    """It waits for one judgement or for both, so no page may show an answer."""
    is_disputed: bool = False
    is_decided: bool = False
    judgements: list[Row] = field(default_factory=list)

    def answer_of(self, person: str) -> bool | None:
        """Returns whether a person found it to be one event, or None if they have not judged it."""
        return next((row["is_same_event"] for row in self.judgements if is_same_person(row["judged_by"], person)), None)

    def is_repeated(self, person: str, is_same_event: bool) -> bool:
        """Tells whether an answer only repeats that person's judgement, as when a form or a file is sent twice."""
        return self.answer_of(person) == is_same_event and (self.is_open or self.is_disputed or self.is_decided)


def judging_of(session: Session, candidate_id: str) -> Judging:
    """Returns how far the judging of a candidate has come."""
    rows = session.rows("curation/judging", candidate_id=candidate_id)
    if not rows:
        return Judging()
    first = rows[0]
    return Judging(first["is_open"], first["is_disputed"], first["is_decided"], rows if first["judged_by"] else [])


def check_not_open(session: Session, members: Members) -> None:
    """Refuses a decision from a page that was shown before a sample gave its candidate to two curators."""
    if judging_of(session, members.candidate_id).is_open:
        raise Conflict("A sample has given this candidate to two curators since you saw it. Look at it again.")


def add_judgement(
    session: Session, members: Members, is_same_event: bool | None, by: str, reason: str | None = None
) -> None:
    """Appends a person's answer. None takes their answer back."""
    session.execute(
        "curation/add_judgement",
        candidate_id=members.candidate_id,
        is_same_event=is_same_event,
        reason=reason or None,
        by=by,
        now=utc_now(),
    )
