"""All that a curator sees of one candidate."""

from dataclasses import dataclass

from triptych.warehouse.curation.articles import article, has_words
from triptych.warehouse.curation.decisions import Members, frozen_articles, history, imported_articles, rival_triplets
from triptych.warehouse.curation.descriptions import Description, description_of
from triptych.warehouse.curation.judgements import Judging, judging_of
from triptych.warehouse.panels import StoredPanels, stored_panels
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class Card:
    members: Members
    status: str
    articles: list[Row]
    """As approved, if the candidate is."""
    scores: Row
    """Empty for three articles that nobody has proposed or decided."""
    history: list[Row]
    rivals: list[Row]
    runners_up: list[Row]
    description: Description
    panels: StoredPanels
    """As they were when the card was read."""
    judging: Judging

    @property
    def outlets(self) -> list[str]:
        """Returns the key of each article's outlet."""
        return [each["outlet"] for each in self.articles]

    @property
    def can_be_approved(self) -> bool:
        """Tells whether it is pending and each of its articles has words."""
        return self.status == "pending" and all(map(has_words, self.articles))


def load_card(session: Session, members: Members) -> Card:
    """Reads what the queue shows of three articles, whether or not they were ever proposed."""
    candidate_id = members.candidate_id
    decisions, rivals = history(session, candidate_id), rival_triplets(session, members)
    judging = judging_of(session, candidate_id)
    if judging.is_open:  # Any of these could show what the other curator thinks.
        decisions, rivals = [], []
    action = decisions[0]["action"] if decisions else None
    if action == "approve":
        status = "approved"
        articles = frozen_articles(session, decisions[0]["decision_id"])
    else:
        status = "rejected" if action == "reject" else "retired" if rivals else "pending"
        articles = imported_articles(session, candidate_id) or [article(session, article_id) for article_id in members]
    return Card(
        members,
        status,
        articles,
        next(iter(session.rows("curation/scores", candidate_id=candidate_id)), {}),
        decisions,
        rivals,
        [] if status == "approved" or judging.is_open else runners_up(session, members),
        description_of(session, candidate_id) if decisions or judging.judgements else Description(),
        stored_panels(session),
        judging,
    )


def runners_up(session: Session, members: Members) -> list[Row]:
    """Returns the free articles that could take a place in this triplet, first those of its event."""
    return session.rows("curation/runners_up", **members._asdict())
