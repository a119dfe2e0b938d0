"""Takes two curators' blind judgements of a candidate, and makes them a decision where they agree."""

from collections.abc import Sequence

from triptych.tasks.curation.deciding import approve_stored
from triptych.warehouse.curation.articles import article, has_words
from triptych.warehouse.curation.decisions import Conflict, Members, decision_in_force, reject, rival_triplets, undo
from triptych.warehouse.curation.judgements import add_judgement, judging_of
from triptych.warehouse.curation.people import is_same_person
from triptych.warehouse.session import Session


def judge(
    session: Session,
    members: Members,
    is_same_event: bool,
    by: str,
    reason: str | None = None,
    seen_hashes: Sequence[str] = (),
) -> bool:
    """Stores a person's answer to whether the articles report one event. Returns False if it was stored already."""
    judging = judging_of(session, members.candidate_id)
    if judging.is_repeated(by, is_same_event):
        return False
    if not judging.is_open:
        raise Conflict(f"{members.candidate_id} no longer waits for a judgement. Look at it again.")
    if judging.answer_of(by) is not None:
        raise Conflict(f"{by} has judged {members.candidate_id} otherwise. Undo that first to judge it afresh.")
    add_judgement(session, members, is_same_event, by, reason)
    for first in judging.judgements:
        if first["is_same_event"] != is_same_event:
            break
        why = "; ".join(dict.fromkeys(filter(None, [first["reason"], reason, f"agreed with {first['judged_by']}"])))
        if not is_same_event:
            reject(session, members, by, why)
        elif not rival_triplets(session, members) and all(has_words(article(session, each)) for each in members):
            approve_stored(session, members, by, reason=why, seen_hashes=seen_hashes)
    return True


def take_back(session: Session, members: Members, by: str) -> None:
    """Takes back a person's judgement if it is the latest, with the decision that it made."""
    judgements = judging_of(session, members.candidate_id).judgements
    if not any(is_same_person(row["judged_by"], by) for row in judgements):
        raise Conflict(f"{by} has no judgement of {members.candidate_id}, so there is nothing to undo.")
    if not is_same_person(judgements[-1]["judged_by"], by):
        raise Conflict("The second curator has judged it since, so both judgements stand.")
    if standing := decision_in_force(session, members.candidate_id):
        if not is_same_person(standing["decided_by"], by):
            raise Conflict(f"{standing['decided_by']} has decided it since.")
        undo(session, members, by)
    add_judgement(session, members, None, by)
