"""Entities: one under its several spellings, with one leaning for the whole corpus."""

from collections.abc import Mapping, Sequence

from triptych.config.errors import TriptychError
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.curation.entity_state import Leanings, leanings_by_name, write_leanings, write_spellings
from triptych.warehouse.curation.search import ResultPage, read_page
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session

LEANINGS = ("liberal", "conservative", "neutral")


def known_entities(session: Session) -> list[Row]:
    """Returns all entities with their numbers of triplets, the most used first."""
    return session.rows("curation/entities", search="", without_leaning=False, most=None, skipped=0)


def named_people(session: Session) -> dict[str, Row]:
    """Returns the `person` and `leaning` for each name of those whom the study names most, as last compared."""
    return {row["name"]: row for row in session.rows("curation/named_people", most=1000)}


def people_without_leaning(session: Session) -> list[Row]:
    """Returns the most named of those who count for no side in the comparison, and whom no curator has entered."""
    return session.rows("curation/people_without_leaning", most=25)


def search_entities(session: Session, search: str, without_leaning: bool, page: int) -> ResultPage:
    """Returns one page of the entities that have some text in a spelling."""
    return read_page(session, "curation/entities", page, 25, search=search, without_leaning=without_leaning)


def entity_named(session: Session, spelling: str) -> Row | None:
    """Returns the entity that a spelling names, if any."""
    return next(iter(session.rows("curation/entity", spelling=spelling)), None)


def look_up_spellings(session: Session, spellings: Sequence[str]) -> dict[str, Row]:
    """Returns each spelling's `key`, which other capitals and accents share, and its `entity` and `leaning` if any."""
    return {row["spelling"]: row for row in session.rows("curation/spelling_keys", spellings=list(spellings))}


def add_entities(session: Session, spellings: Sequence[str], by: str) -> None:
    """Makes an entity of each spelling that names none yet."""
    if spellings:
        session.execute("curation/add_entities", spellings=list(spellings), by=by, now=utc_now())


def set_leanings(session: Session, leanings: Mapping[str, str | None], by: str) -> None:
    """Sets the leanings of entities, each named by any known spelling. None takes a leaning away."""
    if unknown := set(leanings.values()) - {*LEANINGS, None}:
        raise TriptychError(f"{unknown.pop()} is not a leaning. Use one of {', '.join(LEANINGS)}.")
    if leanings:
        session.execute(
            "curation/set_leanings", spellings=list(leanings), leanings=list(leanings.values()), by=by, now=utc_now()
        )


def entity_as_seen(session: Session, spelling: str, seen: str) -> Row:
    """Returns the entity that a spelling names, and refuses if that is no longer the one that the person saw."""
    known = entity_named(session, spelling)
    if not known:
        raise Conflict(f"There is no entity {spelling} any more. Reload the page.")
    if known["entity"] != seen:
        (by,) = session.rows("curation/entity_authors", spelling=spelling, entity=known["entity"])
        raise Conflict(f"{by['named_by']} has put {spelling} under {known['entity']} since you saw it. Look again.")
    return known


def check_leaning_seen(session: Session, known: Row, seen: str | None, leaning: str | None) -> None:
    """Refuses a leaning that would replace one that the person did not see."""
    if known["leaning"] not in (seen, leaning):
        (by,) = session.rows("curation/entity_authors", spelling=known["entity"], entity=known["entity"])
        name, stored = known["entity"], known["leaning"]
        did = f"made {name} {stored}" if stored else f"left {name} without a leaning"
        raise Conflict(
            f"{by['leaning_by'] or by['named_by']} has {did}, which this page did not show. "
            "Look again, and choose the leaning once more to overrule that."
        )


def merge_entity(session: Session, spelling: str, into: str, by: str, leaning: str | None = None) -> None:
    """Makes all spellings of one entity name another. If the two lean differently, `leaning` says which holds."""
    add_entities(session, [spelling, into], by)
    source, target = (session.rows("curation/entity", spelling=name)[0] for name in (spelling, into))
    leanings = {source["leaning"], target["leaning"]} - {None}
    if len(leanings) > 1 and leaning not in leanings:
        raise Conflict(
            f"{source['entity']} is {source['leaning']} and {target['entity']} is {target['leaning']}. "
            "Merge them again, and say which holds."
        )
    name: str = target["entity"]
    own = leanings_by_name(session)[name].own
    write_spellings(session, dict.fromkeys(source["spellings"], name), by)
    write_leanings(session, {name: Leanings(leaning if len(leanings) > 1 else min(leanings, default=None), own)}, by)


def rename_entity(session: Session, spelling: str, name: str, by: str) -> None:
    """Gives an entity another name, with its leaning. The old name stays as one of its spellings."""
    (entity,) = session.rows("curation/entity", spelling=spelling)
    if (taken := entity_named(session, name)) and taken != entity:
        raise TriptychError(f"{name} is the entity {taken['entity']} already. Merge the two, or give another name.")
    keys = look_up_spellings(session, [name, *entity["spellings"]])
    others = [each for each in entity["spellings"] if keys[each]["key"] != keys[name]["key"]]
    write_spellings(session, dict.fromkeys([name, *others], name), by)
    write_leanings(session, {name: leanings_by_name(session)[entity["entity"]]}, by)


def detach_spelling(session: Session, spelling: str, by: str) -> None:
    """Takes a spelling out of its entity, as if the merge or renaming that put it there had not happened."""
    (entity,) = session.rows("curation/entity", spelling=spelling)
    name, leanings = entity["entity"], leanings_by_name(session)
    remaining = [each for each in entity["spellings"] if each != spelling]
    if remaining == [name] and _is_unused_new_name(session, name):
        rename_entity(session, name, spelling, by)
        spelling = name
    if _is_unused_new_name(session, spelling):
        write_spellings(session, {spelling: spelling}, by, is_withdrawn=True)
        write_leanings(session, {spelling: Leanings()}, by)
        return
    own, parted = leanings[name].own, leanings[spelling].own
    # The entity goes back to its latest leaning that did not come from this spelling alone.
    backed = {own, *filter(None, (leanings[other].own for other in remaining))}
    earlier = (row["leaning"] for row in session.rows("curation/leaning_history", entity=name))
    leaning = next((each for each in earlier if each in backed), own)
    write_spellings(session, {spelling: spelling}, by)
    write_leanings(session, {name: Leanings(leaning, own), spelling: Leanings(parted, parted)}, by)


def _is_unused_new_name(session: Session, spelling: str) -> bool:
    (found,) = session.rows("curation/spelling_history", spelling=spelling)
    return bool(found["is_from_renaming"] and not found["is_used"])
