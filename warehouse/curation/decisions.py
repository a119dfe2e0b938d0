"""Approving, rejecting and undoing. Conflicts are found inside the caller's writing transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from itertools import islice, pairwise
from typing import NamedTuple

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import candidate_id
from triptych.warehouse.curation.people import is_same_person
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session

OWN_ORIGINS = ("aligned", "mended", "by_hand")
DONE = {"approve": "approved", "reject": "rejected", "undo": "undone"}


class Conflict(TriptychError):
    """What was to be changed is no longer as the person saw it. Nothing was written."""


class Members(NamedTuple):
    """A candidate's article ids, in the order of the panels."""

    first_id: str
    second_id: str
    third_id: str

    @classmethod
    def of(cls, row: Row) -> "Members":
        """Takes the three ids from a row that has them as columns."""
        return cls(*(row[field] for field in cls._fields))

    @property
    def candidate_id(self) -> str:
        """The id of the candidate that these articles make."""
        return candidate_id(*self)


@dataclass(frozen=True)
class FrozenArticle:
    article_id: str
    outlet: str
    url: str
    title: str
    published_on: date | None
    text: str
    sentences: Sequence[tuple[int, int]]
    """Start and end in code points."""

    @classmethod
    def of(cls, row: Row) -> "FrozenArticle":
        """Takes the fields from a row that has them as columns."""
        return cls(**{each.name: row[each.name] for each in fields(cls)})


def members_of(session: Session, candidate_id: str) -> Members:
    """Returns the articles of a candidate that is proposed, decided or sampled."""
    for row in session.rows("curation/members", candidate_id=candidate_id):
        return Members.of(row)
    raise TriptychError(f"There is no candidate {candidate_id}. Take an id from the candidate_id column of candidates.")


def history(session: Session, candidate_id: str) -> list[Row]:
    """Returns every decision on a candidate, the latest first."""
    return session.rows("curation/history", candidate_id=candidate_id)


def decision_in_force(session: Session, candidate_id: str) -> Row | None:
    """Returns a candidate's approval or rejection, unless it is undone."""
    return next((row for row in history(session, candidate_id)[:1] if row["action"] != "undo"), None)


def frozen_articles(session: Session, decision_id: int) -> list[Row]:
    """Returns the articles as they stood at an approval. A rejection has none."""
    return session.rows("curation/frozen_articles", decision_id=decision_id)


def imported_articles(session: Session, candidate_id: str) -> list[Row]:
    """Returns the texts that a triplet came with, if it was imported. They stay its own after an undo."""
    for decision in history(session, candidate_id):
        if decision["action"] == "approve" and decision["origin"] not in OWN_ORIGINS:
            return frozen_articles(session, decision["decision_id"])
    return []


def rival_triplets(session: Session, members: Members) -> list[Row]:
    """Returns the other approved triplets that have one of these articles."""
    return session.rows("curation/rival_triplets", article_ids=list(members), candidate_id=members.candidate_id)


def approve(
    session: Session,
    articles: Sequence[FrozenArticle],
    by: str,
    *,
    origin: str | None = None,
    reason: str | None = None,
    may_share_articles: bool = False,
) -> int:
    """Freezes three articles, in the order of the panels, as a triplet. Returns the decision's id.

    They need not be stored articles. `origin` defaults to aligned for a proposal, and otherwise to by_hand.
    """
    members = Members(*(article.article_id for article in articles))
    if repeated := repeated_decision(session, members, "approve", by):
        return repeated
    stored_panels(session).check_fit([article.outlet for article in articles])
    if not may_share_articles and (rivals := rival_triplets(session, members)):
        raise Conflict(
            f"{rivals[0]['decided_by']} has approved {rivals[0]['candidate_id']}, which has one of these articles. "
            "Swap that article, or undo that approval first."
        )
    decision_id = _append(session, members, "approve", by, reason, origin)
    for position, article in enumerate(articles, 1):
        starts, ends = [start for start, _ in article.sentences], [end for _, end in article.sentences]
        session.execute(
            "curation/freeze_article",
            decision_id=decision_id,
            position=position,
            starts=starts,
            ends=ends,
            **vars(article),
        )
    return decision_id


def reject(session: Session, members: Members, by: str, reason: str | None = None, origin: str | None = None) -> int:
    """Rejects a candidate, and returns the decision's id. `origin` is as in `approve`."""
    if repeated := repeated_decision(session, members, "reject", by):
        return repeated
    rows = session.rows("curation/headlines", article_ids=list(members), as_approved=False)
    outlets = {row["article_id"]: row["outlet"] for row in rows}
    stored_panels(session).check_fit([outlets.get(article_id, "no stored article") for article_id in members])
    return _append(session, members, "reject", by, reason, origin)


def undo(session: Session, members: Members, by: str, reason: str | None = None, seen: int | None = None) -> Row:
    """Withdraws the decision in force, and returns it. `seen` is the id of the decision that the person means."""
    standing = decision_in_force(session, members.candidate_id)
    if not standing:
        raise Conflict(f"No decision on {members.candidate_id} is in force, so there is nothing to undo.")
    if seen not in (None, standing["decision_id"]):
        raise Conflict(f"{_in_words(standing)} since you saw it. Look again before you undo that.")
    _append(session, members, "undo", by, reason)
    return standing


def restore(session: Session, withdrawn: Row, by: str) -> None:
    """Puts a withdrawn decision back in force, in its curator's name and with the very texts that were approved."""
    members, curator, origin = Members.of(withdrawn), withdrawn["decided_by"], withdrawn["origin"]
    reason = withdrawn["reason"]
    if not is_same_person(curator, by):
        reason = "; ".join(filter(None, [reason, f"restored by {by}"]))
    if withdrawn["action"] == "reject":
        reject(session, members, curator, reason, origin)
    else:
        articles = list(map(FrozenArticle.of, frozen_articles(session, withdrawn["decision_id"])))
        approve(session, articles, curator, origin=origin, reason=reason, may_share_articles=origin not in OWN_ORIGINS)


def check_decision_seen(session: Session, members: Members, seen: int) -> None:
    """Refuses a form from before the candidate's latest decision or undoing. `seen` is the id that it showed, or 0."""
    for latest in history(session, members.candidate_id)[:1]:
        if latest["decision_id"] != seen:
            raise Conflict(f"{_in_words(latest)}, which this page did not show. Look at it again.")


def repeated_decision(session: Session, members: Members, action: str, by: str) -> int | None:
    """Returns the id of this very decision if it is in force already, so that a script or a form can be sent twice."""
    standing = decision_in_force(session, members.candidate_id)
    if standing and not (standing["action"] == action and is_same_person(standing["decided_by"], by)):
        raise Conflict(f"{_in_words(standing)}. Undo that first to decide it afresh.")
    return int(standing["decision_id"]) if standing else None


def repeated_undo(session: Session, members: Members, by: str, decision_id: int) -> Row | None:
    """Returns a decision if the last thing done to its candidate is that this person withdrew it."""
    for latest, withdrawn in islice(pairwise(history(session, members.candidate_id)), 1):
        is_theirs = latest["action"] == "undo" and is_same_person(latest["decided_by"], by)
        if is_theirs and withdrawn["decision_id"] == decision_id:
            return withdrawn
    return None


def _in_words(decision: Row) -> str:
    did = "withdrew the decision on" if decision["action"] == "undo" else DONE[decision["action"]]
    return f"{decision['decided_by']} {did} {decision['candidate_id']} at {decision['decided_at']:%Y-%m-%d %H:%M} UTC"


def _append(
    session: Session, members: Members, action: str, by: str, reason: str | None, origin: str | None = None
) -> int:
    (row,) = session.rows(
        "curation/add_decision",
        candidate_id=members.candidate_id,
        action=action,
        reason=reason or None,
        origin=origin,
        by=by,
        now=utc_now(),
        **members._asdict(),
    )
    return int(row["decision_id"])
