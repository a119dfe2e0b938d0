"""Reads and appends the spellings and leanings of which entities are made, and puts earlier ones back."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Session


class Leanings(NamedTuple):
    in_force: str | None = None
    own: str | None = None
    """The last that was given to this very name. The one in force may have come with a merge."""


class Spelling(NamedTuple):
    spelling: str
    entity: str


class EntityState(NamedTuple):
    """Spellings by their key and leanings by name. None is a spelling that does not exist."""

    spellings: Mapping[str, Spelling | None]
    leanings: Mapping[str, Leanings]

    def changed_in(self, other: "EntityState") -> "EntityState":
        """Returns the entries of this state that differ in the other."""
        return EntityState(
            {
                key: self.spellings.get(key)
                for key in {*self.spellings, *other.spellings}
                if self.spellings.get(key) != other.spellings.get(key)
            },
            {
                name: self.leanings.get(name, Leanings())
                for name in {*self.leanings, *other.leanings}
                if self.leanings.get(name, Leanings()) != other.leanings.get(name, Leanings())
            },
        )


def leanings_by_name(session: Session) -> defaultdict[str, Leanings]:
    """Returns the leanings of every name that is an entity's, or was."""
    rows = session.rows("curation/leanings")
    return defaultdict(Leanings, {row["entity"]: Leanings(row["leaning"], row["own_leaning"]) for row in rows})


def entity_state(session: Session) -> EntityState:
    """Returns all spellings and leanings as they are now."""
    spellings = {row["key"]: Spelling(row["spelling"], row["entity"]) for row in session.rows("curation/spellings")}
    return EntityState(spellings, dict(leanings_by_name(session)))


def write_spellings(session: Session, entities: Mapping[str, str], by: str, *, is_withdrawn: bool = False) -> None:
    """Makes each spelling name an entity, or withdraws it."""
    session.execute(
        "curation/add_spellings",
        spellings=list(entities),
        entities=list(entities.values()),
        is_withdrawn=is_withdrawn,
        by=by,
        now=utc_now(),
    )


def write_leanings(session: Session, leanings: Mapping[str, Leanings], by: str) -> None:
    """Appends those of these names' leanings that are news."""
    stored = leanings_by_name(session)
    news = {name: each for name, each in leanings.items() if each != stored[name]}
    session.execute(
        "curation/add_leanings",
        entities=list(news),
        leanings=[each.in_force for each in news.values()],
        own_leanings=[each.own for each in news.values()],
        by=by,
        now=utc_now(),
    )


def restore_state(session: Session, before: EntityState, after: EntityState, by: str) -> bool:
    """Takes back a change, given as the entries that it replaced and wrote. Returns False if any has changed again.

    A name that the change brought in stays if something uses it. It keeps a leaning only if that came with a renaming.
    """
    now = entity_state(session)
    since = after.changed_in(now)
    if since.spellings.keys() & after.spellings.keys() or since.leanings.keys() & after.leanings.keys():
        return False
    named_by_others = {each.entity for key, each in now.spellings.items() if each and key not in after.spellings}
    new = [each.spelling for key, each in after.spellings.items() if each and not before.spellings[key]]
    used = {
        name
        for name in new
        if name in named_by_others or session.rows("curation/spelling_history", spelling=name)[0]["is_used"]
    }
    write_spellings(session, dict(filter(None, before.spellings.values())), by)
    write_spellings(session, {name: name for name in new if name not in used}, by, is_withdrawn=True)
    renamed = used & {each.entity for each in after.spellings.values() if each and each.spelling != each.entity}
    write_leanings(session, {name: each for name, each in before.leanings.items() if name not in renamed}, by)
    return True
