"""All that a curator sees of one candidate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from triptych.warehouse.curation.articles import article, has_words
from triptych.warehouse.curation.decision_log import DecisionLog, JudgingState
from triptych.warehouse.curation.decisions import Members, frozen_articles
from triptych.warehouse.curation.descriptions import Description, description_of
from triptych.warehouse.panels import StoredPanels
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class CandidateCard:
    members: Members
    status: str
    articles: list[Row]
    """As approved, if the candidate is."""
    scores: Row
    """Empty for three articles that nobody has proposed or decided."""
    history: list[Row]
    rivals: list[Row]
    """Its articles that other approved triplets have."""
    runners_up: list[Row]
    description: Description
    panels: StoredPanels
    """As they were when the card was read."""
    judging: JudgingState
    boilerplate: list[Row]
    """What the latest comparison left out of its articles."""

    @property
    def outlets(self) -> list[str]:
        """Returns the key of each article's outlet."""
        return [each["outlet"] for each in self.articles]

    @property
    def can_be_approved(self) -> bool:
        """Tells whether it is pending and each of its articles has words."""
        return self.status == "pending" and all(map(has_words, self.articles))


def load_card(session: Session, members: Members) -> CandidateCard:
    """Reads what the queue shows of three articles, whether or not they were ever proposed."""
    candidate_id, log = members.candidate_id, DecisionLog(session, [members])
    decisions, rivals, judging = log.history(members), log.rivals(members), log.judging(members)
    if judging.is_open:  # Any of these could show what the other curator thinks.
        decisions, rivals = [], []
    action = decisions[0]["action"] if decisions else None
    if action == "approve":
        status = "approved"
        articles = frozen_articles(session, decisions[0]["decision_id"])
    else:
        status = "rejected" if action == "reject" else "retired" if rivals else "pending"
        articles = log.imported_articles(members) or [article(session, article_id) for article_id in members]
    return CandidateCard(
        members,
        status,
        articles,
        next(iter(session.rows("curation/scores", candidate_id=candidate_id)), {}),
        decisions,
        rivals,
        [] if status == "approved" or judging.is_open else runners_up(session, members),
        description_of(session, candidate_id) if decisions or judging.judgements else Description(),
        log.panels,
        judging,
        session.rows("curation/boilerplate", **members._asdict()),
    )


def undone_description(session: Session, members: Members, swapped_from: Sequence[Members]) -> Description:
    """Returns what was written for an undone approval of nearly these articles, as a draft for them."""
    earlier_ids = [each.candidate_id for each in swapped_from]
    for row in session.rows("curation/undone_description", candidate_ids=earlier_ids, article_ids=list(members)):
        written = description_of(session, row["candidate_id"])
        replacing = dict(zip(Members.of(row), members, strict=True))
        entities = [
            replace(each, article_ids=[replacing[old] for old in each.article_ids]) for each in written.entities
        ]
        return replace(written, entities=entities, version=0)
    return Description()


def runners_up(session: Session, members: Members) -> list[Row]:
    """Returns the free articles that could take a place in this triplet, first those of its event."""
    return session.rows("curation/runners_up", **members._asdict())
