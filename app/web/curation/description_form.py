"""Reads the main event and entities that a curator sends. What the form shows is stored, or the form is refused."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from triptych.app.web.pages import Words
from triptych.config.errors import TriptychError
from triptych.warehouse.curation.decisions import Conflict, Members
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe, description_of
from triptych.warehouse.curation.entities import check_leaning_seen, look_up_spellings, rename_entity, set_leanings
from triptych.warehouse.session import Row, Session

Leaning = Literal["liberal", "conservative", "neutral", ""]


class _EntityRow(NamedTuple):
    name: str
    leaning: str | None
    shown_name: str
    shown_leaning: str | None
    is_chosen: bool
    article_ids: list[str]


class DescriptionForm(BaseModel):
    text_sha256: list[str] = []
    later: bool = False
    seen_decision: int = 0
    version: int = 0
    main_event: Words = Field("", max_length=500)
    entity: list[Annotated[Words, Field(max_length=120)]] = Field([], max_length=60)
    leaning: list[Leaning] = []
    shown_entity: list[str] = []
    """The name with which each row came."""
    shown_leaning: list[Leaning] = []
    """What the page took for the stored leaning of each row's entity. A guess from the text is not among these."""
    default_leaning: list[str] = []
    """The leaning that the page itself put into each row. Any other is the person's choice."""
    main_in: list[str] = []
    """Each is a row of the form and a position, such as 0:2."""

    def save(self, session: Session, members: Members, by: str) -> None:
        """Stores the description, with any change to its entities' capitals and leanings. A repeat stores nothing."""
        rows = self._rows(members)
        known = look_up_spellings(session, [name for row in rows for name in (row.name, row.shown_name)])
        stored = description_of(session, members.candidate_id)
        given = Description(self.main_event or None, [MainEntity(row.name, row.article_ids) for row in rows])
        is_news = _content(given, known) != _content(stored, known)
        if is_news and stored.version != self.version:
            raise Conflict(f"{stored.described_by} has described this triplet since you saw it. {stored}")
        leanings = _leanings(session, rows, known)
        if is_news:
            describe(session, members.candidate_id, given, by)
        for row in rows:
            # Someone who types a known name carelessly means that entity, but one who edits its capitals means those.
            is_edit = row.name != row.shown_name and known[row.name]["key"] == known[row.shown_name]["key"]
            if is_edit and known[row.name]["entity"] == row.shown_name:
                rename_entity(session, row.shown_name, row.name, by)
        set_leanings(session, leanings, by)

    def _rows(self, members: Members) -> list[_EntityRow]:
        if len({len(each) for each in (self.entity, self.leaning, self.shown_entity, self.shown_leaning)}) > 1:
            raise TriptychError("This form is incomplete. Reload the page.")
        rows = []
        columns = zip(self.entity, self.leaning, self.shown_entity, self.shown_leaning, strict=True)
        for row, (name, leaning, shown_name, shown_leaning) in enumerate(columns):
            article_ids = [each for position, each in enumerate(members, 1) if f"{row}:{position}" in self.main_in]
            if name and not article_ids:
                raise TriptychError(f"{name} is ticked for no article. Tick at least one, or clear the name.")
            if name:
                is_chosen = [leaning] != self.default_leaning[row : row + 1]
                rows.append(
                    _EntityRow(name, leaning or None, shown_name, shown_leaning or None, is_chosen, article_ids)
                )
        return rows


def _leanings(session: Session, rows: list[_EntityRow], known: dict[str, Row]) -> dict[str, str | None]:
    """Returns the leanings to change, by name: those chosen, and a guess that is left with its own, new entity."""
    chosen: dict[str, _EntityRow] = {}
    for row in rows:
        entity = known[row.name]
        is_guess = not entity["entity"] and entity["key"] == known[row.shown_name]["key"]
        if (row.is_chosen or is_guess) and (row.leaning or row.shown_leaning):
            if entity["entity"]:
                check_leaning_seen(session, entity, row.shown_leaning, row.leaning)
            if chosen.setdefault(entity["entity"] or entity["key"], row).leaning != row.leaning:
                raise TriptychError(f"{row.name} is in two rows with two leanings. Keep one.")
    return {row.name: row.leaning for row in chosen.values() if row.leaning != known[row.name]["leaning"]}


def _content(description: Description, known: dict[str, Row]) -> tuple[str | None, set[tuple[str, str]]]:
    return description.main_event, {
        (known.get(entity.name, {}).get("entity") or entity.name, article_id)
        for entity in description.entities
        for article_id in entity.article_ids
    }
