"""The corpus's entities: their leanings, and which spellings are one."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from triptych.app.web.curation.description_form import Leaning
from triptych.app.web.curation.queue_cache import Queues
from triptych.app.web.pages import PageNumber, Search, ThisSite, Words, link, local_path, page, redirect
from triptych.app.web.signing_in import Person
from triptych.app.web.undoing import Action, OwnUndoStacks
from triptych.config.errors import TriptychError
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.curation.entities import (
    LEANINGS,
    add_entities,
    check_leaning_seen,
    detach_spelling,
    entity_as_seen,
    entity_named,
    known_entities,
    merge_entity,
    named_people,
    people_without_leaning,
    rename_entity,
    search_entities,
    set_leanings,
)
from triptych.warehouse.curation.entity_state import entity_state, restore_state
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.session import Row, Session

router = APIRouter(prefix="/entities")


class EntityForm(BaseModel):
    entity: Words = Field(min_length=1, max_length=120)
    other_name: Words = Field("", max_length=120)
    """The entity to merge into, the new name, or the spelling to part."""
    leaning: Leaning = ""
    shown_leaning: Leaning = ""
    back: str = ""


class _TwoLeanings(Exception):
    """The two entities of a merge lean differently, and nobody has said which holds."""


@router.get("")
def entity_list(
    request: Request,
    site: ThisSite,
    stacks: OwnUndoStacks,
    search: Search = "",
    without_leaning: bool = False,
    page_number: PageNumber = 1,
) -> Response:
    """Lists one page of the entities that fit a search, the most used first."""
    with site.store.reading() as session:
        triplet_panels(session)
        entities, found = known_entities(session), search_entities(session, search, without_leaning, page_number)
        people = people_without_leaning(session)
    return page(
        request,
        "curation/entities.html",
        entities=entities,
        paging=found,
        people=people,
        search=search,
        without_leaning=without_leaning,
        leanings=LEANINGS,
        undo=stacks.button("entities"),
    )


@router.get("/merge")
def ask_which_leaning(request: Request, site: ThisSite, entity: str, other_name: str, back: str = "") -> Response:
    """Asks which of two leanings a merged entity is to have."""
    with site.store.reading() as session:
        pair = [_existing(session, name) for name in (entity, other_name)]
    return page(request, "curation/merge.html", pair=pair, back=local_path(back) or "/entities")


@router.post("/{change}")
def change_entity(
    request: Request,
    person: Person,
    queues: Queues,
    stacks: OwnUndoStacks,
    change: Literal["leaning", "merge", "rename", "part"],
    form: Annotated[EntityForm, Form()],
) -> Response:
    """Makes one change to an entity, and says what the corpus then holds. A repeat changes nothing."""
    request.state.back = back = local_path(form.back) or "/entities"
    if change != "leaning" and not form.other_name:
        raise TriptychError(f"Type a name in the row of {form.entity} first.")
    try:
        with queues.store.writing() as session:
            state_before = entity_state(session)
            label = _CHANGES[change](session, form, person)
            state = entity_state(session)
            touched = [entity_named(session, name) for name in (form.entity, form.other_name)]
            stored = " ".join(dict.fromkeys(map(_in_words, filter(None, touched))))
    except _TwoLeanings:
        return redirect(request, link("/entities/merge", entity=form.entity, other_name=form.other_name, back=back))
    before, after = state_before.changed_in(state), state.changed_in(state_before)

    def revert() -> None:
        with queues.store.writing() as later:
            if not restore_state(later, before, after, person):
                raise Conflict("The entity has been changed again since.")
        queues.mark_outdated()

    if before != after:
        stacks.record("entities", Action(label, back, revert))
        queues.mark_outdated()
    return redirect(request, back, f"Saved {label}. {stored}", undo=stacks.button("entities"))


def _set_leaning(session: Session, form: EntityForm, by: str) -> str:
    if form.leaning and form.entity in named_people(session):
        add_entities(session, [form.entity], by)
    known, leaning = entity_as_seen(session, form.entity, form.entity), form.leaning or None
    check_leaning_seen(session, known, form.shown_leaning or None, leaning)
    if leaning != known["leaning"]:
        set_leanings(session, {form.entity: leaning}, by)
    return f"the leaning of {form.entity}"


def _merge(session: Session, form: EntityForm, by: str) -> str:
    target = _existing(session, form.other_name)
    if target["entity"] == form.entity:
        raise TriptychError(f"{form.other_name} is this very entity. To make that its name, press Rename.")
    if entity_named(session, form.entity) != target:
        leanings = {entity_as_seen(session, form.entity, form.entity)["leaning"], target["leaning"]}
        if len(leanings - {None}) > 1 and form.leaning not in leanings:
            raise _TwoLeanings
        merge_entity(session, form.entity, form.other_name, by, form.leaning)
    return f"the merge of {form.entity} into {target['entity']}"


def _rename(session: Session, form: EntityForm, by: str) -> str:
    if _existing(session, form.entity)["entity"] != form.other_name:
        entity_as_seen(session, form.entity, form.entity)
        rename_entity(session, form.entity, form.other_name, by)
    return f"the renaming of {form.entity} to {form.other_name}"


def _part(session: Session, form: EntityForm, by: str) -> str:
    if (known := entity_named(session, form.other_name)) and known["entity"] != form.other_name:
        entity_as_seen(session, form.other_name, form.entity)
        detach_spelling(session, form.other_name, by)
    return f"the parting of {form.other_name} from {form.entity}"


_CHANGES: dict[str, Callable[[Session, EntityForm, str], str]] = {
    "leaning": _set_leaning,
    "merge": _merge,
    "rename": _rename,
    "part": _part,
}
"""Each returns what it did, to follow “Saved” or “Undo”."""


def _existing(session: Session, name: str) -> Row:
    if known := entity_named(session, name):
        return known
    alike = get_close_matches(name, [each for entity in known_entities(session) for each in entity["spellings"]], 1)
    hint = f"Did you mean {alike[0]}?" if alike else "Pick one from the list."
    raise TriptychError(f"There is no entity {name}. {hint} To give a new name, press Rename.")


def _in_words(entity: Row) -> str:
    others = [each for each in entity["spellings"] if each != entity["entity"]]
    also = f" (also {', '.join(others)})" if others else ""
    return f"{entity['entity']}{also} {'is ' + entity['leaning'] if entity['leaning'] else 'has no leaning'}."
