"""Names candidates by their articles, and reads the decisions on them. `decision_log.py` writes those."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, fields
from datetime import date
from typing import NamedTuple, TypeVar

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import candidate_id
from triptych.warehouse.session import Row, Session

T = TypeVar("T")

DONE = {"approve": "approved", "reject": "rejected", "undo": "undone"}


class Conflict(TriptychError):
    """What was to be changed is no longer as the person saw it. Nothing was written."""


class UnknownCandidate(TriptychError):
    def __init__(self, candidate_id: str) -> None:
        super().__init__(
            f"There is no candidate {candidate_id}. Take an id from the candidate_id column of candidates."
        )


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
    """An article as an approval keeps it."""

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


def members_by_id(session: Session, candidate_ids: Sequence[str]) -> dict[str, Members]:
    """Returns the articles of those of some candidates that are proposed, decided or sampled."""
    rows = session.rows("curation/members", candidate_ids=list(candidate_ids)) if candidate_ids else []
    return {row["candidate_id"]: Members.of(row) for row in rows}


def history(session: Session, candidate_id: str) -> list[Row]:
    """Returns every decision on a candidate, the latest first."""
    return session.rows("curation/history", candidate_ids=[candidate_id])


def decision_in_force(session: Session, candidate_id: str) -> Row | None:
    """Returns a candidate's approval or rejection, unless it is undone."""
    return next((row for row in history(session, candidate_id)[:1] if row["action"] != "undo"), None)


def frozen_articles(session: Session, decision_id: int) -> list[Row]:
    """Returns the articles as they stood at an approval. A rejection has none."""
    return session.rows("curation/frozen_articles", decision_id=decision_id)


def rival_triplets(session: Session, members: Members) -> list[Row]:
    """Returns each article_id that another approved triplet has, with its candidate_id and decided_by."""
    rows = session.rows("curation/taken_articles", article_ids=list(members))
    return [row for row in rows if row["candidate_id"] != members.candidate_id]


def without_rivals(best_first: Iterable[T], articles_of: Callable[[T], Collection[str]]) -> list[T]:
    """Leaves out each triplet that shares an article with a better one that is kept."""
    taken: set[str] = set()
    kept = []
    for triplet in best_first:
        if taken.isdisjoint(article_ids := articles_of(triplet)):
            taken.update(article_ids)
            kept.append(triplet)
    return kept
