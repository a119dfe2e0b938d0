"""Decides a candidate by its id, for `Study.decide` and `triptych decide`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from triptych.config.errors import UsageError
from triptych.tasks.curation.deciding import approve_stored, person_name
from triptych.tasks.curation.judging import judge, take_back
from triptych.warehouse.curation.articles import headlines
from triptych.warehouse.curation.decisions import DONE, Members, members_of, reject, repeated_decision, undo
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe, description_of
from triptych.warehouse.curation.judgements import judging_of
from triptych.warehouse.curation.people import known_name
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.publishing import publish
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

ALREADY_STORED = "already stored"

Entities = str | Sequence[str] | Mapping[str, str | None]
"""Each written as NAME[=LEANING][@OUTLET,...], or leanings by name."""


@dataclass(frozen=True)
class Wish:
    """What a person asks to be stored of one candidate."""

    candidate_id: str
    action: str
    by: str
    reason: str | None = None
    event: str | None = None
    entities: Entities = ()


@dataclass(frozen=True)
class Decided:
    """What the store holds after a decision."""

    candidate_id: str
    action: str
    by: str
    """In the capitals that this person's work is stored under."""
    description: Description | None
    """The triplet's main event and entities, if any were given."""
    is_judgement: bool = False
    """The candidate goes to two curators, and this is the answer of one."""
    is_repeated: bool = False
    """It was stored already."""

    @property
    def outcome(self) -> str:
        """Returns approved, rejected, undone, judged, or already stored."""
        is_answer = self.is_judgement and self.action != "undo"
        return ALREADY_STORED if self.is_repeated else "judged" if is_answer else DONE[self.action]

    def __str__(self) -> str:
        role = ", as one of its two curators" if self.is_judgement else ""
        return f"{self.candidate_id} {DONE[self.action]} by {self.by}{role}. {self.description or ''}".strip()


def decide(
    store: Store, candidate_id: str, action: str, by: str, reason: str | None, event: str | None, entities: Entities
) -> Decided:
    """Stores a decision and its description in one transaction, and publishes them."""
    action, by = action.strip().lower(), person_name(by)
    if action not in DONE:
        raise UsageError(f"The action is approve, reject or undo, not {action!r}")
    if (event or entities) and action != "approve":
        raise UsageError("An event and entities go only with approve")
    with store.writing() as session:
        triplet_panels(session)
        decided = store_decision(session, Wish(candidate_id.strip().lower(), action, by, reason, event, entities))
    publish(store)
    return decided


def store_decision(session: Session, wish: Wish) -> Decided:
    """Stores a decision and its description. Where the candidate waits for two curators, it is one's judgement."""
    by, members = known_name(session, wish.by), members_of(session, wish.candidate_id)
    judging, is_yes, is_repeated = judging_of(session, wish.candidate_id), wish.action == "approve", False
    is_judgement = judging.is_open or (wish.action != "undo" and judging.is_repeated(by, is_yes))
    if wish.action == "undo" and is_judgement:
        take_back(session, members, by)
    elif wish.action == "undo":
        undo(session, members, by, wish.reason)
    elif is_judgement:
        is_repeated = not judge(session, members, is_yes, by, wish.reason)
    elif repeated_decision(session, members, wish.action, by):
        is_repeated = True
    elif is_yes:
        approve_stored(session, members, by, reason=wish.reason)
    else:
        reject(session, members, by, wish.reason)
    description = _describe(session, members, wish.event, wish.entities, by) if wish.event or wish.entities else None
    return Decided(members.candidate_id, wish.action, by, description, is_judgement, is_repeated)


def _describe(session: Session, members: Members, event: str | None, entities: Entities, by: str) -> Description:
    """What is not given stays as it was."""
    articles, panels = headlines(session, members, as_approved=True), triplet_panels(session).panels
    article_ids = {articles[each]["outlet"]: each for each in members}
    article_ids |= {panel.key: each for panel, each in zip(panels, members, strict=True)}
    if isinstance(entities, Mapping):
        named = [_entity(name, members, article_ids, leaning) for name, leaning in entities.items()]
    else:
        listed = [entities] if entities and isinstance(entities, str) else entities
        named = [_entity(each, members, article_ids) for each in listed]
    old = description_of(session, members.candidate_id)
    new = replace(old, main_event=event or old.main_event, entities=named or old.entities)
    if new != old:
        describe(session, members.candidate_id, new, by)
    return description_of(session, members.candidate_id)


def _entity(typed: str, members: Members, article_ids: Mapping[str, str], leaning: str | None = None) -> MainEntity:
    entity, _, named = typed.partition("@")
    name, _, typed_leaning = map(str.strip, entity.partition("="))
    keys = named.lower().replace(",", " ").split()
    if not name or set(keys) - set(article_ids):
        raise UsageError(f"The entity {typed!r} needs a name, and after any @ some of {', '.join(article_ids)}")
    wanted = {article_ids[key] for key in keys} or set(members)
    return MainEntity(name, [each for each in members if each in wanted], (leaning or typed_leaning).lower() or None)
