"""A triplet's main event, and each of its articles' main entities."""

from collections.abc import Sequence
from dataclasses import dataclass

from triptych.warehouse.curation.entities import add_entities, set_leanings
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class MainEntity:
    name: str
    article_ids: Sequence[str]
    leaning: str | None = None
    """None keeps the leaning that the entity has."""


@dataclass(frozen=True)
class Description:
    main_event: str | None = None
    entities: Sequence[MainEntity] = ()
    version: int = 0
    """Of a stored description, its id. It tells whether someone has described the triplet since."""
    described_by: str | None = None

    def __str__(self) -> str:
        event = f"The main event is “{self.main_event}”" if self.main_event else "It has no main event"
        entities = ", ".join(f"{entity.name} ({entity.leaning or 'no leaning'})" for entity in self.entities)
        return f"{event}, with {entities or 'no main entities'}."


def describe(session: Session, candidate_id: str, description: Description, by: str) -> None:
    """Replaces the triplet's earlier description. A name that is a known spelling means that entity."""
    entities = description.entities
    add_entities(session, [entity.name for entity in entities], by)
    set_leanings(session, {entity.name: entity.leaning for entity in entities if entity.leaning}, by)
    mentions = [{"article_id": each, "spelling": entity.name} for entity in entities for each in entity.article_ids]
    write_description(
        session, candidate_id, {"main_event": description.main_event or None, "mentions": mentions, "described_by": by}
    )


def written_description(session: Session, candidate_id: str) -> Row | None:
    """Returns a triplet's description as it was written, in the form that `write_description` takes."""
    return next(iter(session.rows("curation/written_description", candidate_id=candidate_id)), None)


def write_description(session: Session, candidate_id: str, written: Row) -> None:
    """Appends a description and leaves its entities as they are, as when an earlier one is restored."""
    session.execute("curation/add_description", candidate_id=candidate_id, now=utc_now(), **written)


def description_of(session: Session, candidate_id: str) -> Description:
    """Returns a triplet's description, with its entities under their present names and leanings."""
    rows = session.rows("curation/description", candidate_id=candidate_id)
    if not rows:
        return Description()
    leanings = {row["entity"]: row["leaning"] for row in rows if row["entity"]}
    entities = [
        MainEntity(name, [row["article_id"] for row in rows if row["entity"] == name], leaning)
        for name, leaning in leanings.items()
    ]
    return Description(rows[0]["main_event"], entities, rows[0]["description_id"], rows[0]["described_by"])
