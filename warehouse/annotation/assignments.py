"""Assigns triplets to annotators and adjudicators.

Each check runs in the caller's writing transaction, so no triplet gets a third annotator.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from triptych.warehouse.annotation.entries import NewSheet, open_sheets, record_step
from triptych.warehouse.annotation.sheets import Sheet, in_force, sheets_on, unfinished_annotations
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.session import Row, Session
from triptych.warehouse.user_names import is_same_person


class Availability(NamedTuple):
    """The approved triplets, sorted by whether one person may take them."""

    ready: list[Row]
    for_practice: list[Row]
    """These have an imported gold standard."""
    imported: set[str]
    """The editions of all that have one."""
    with_room: set[str]
    """The editions of all that lack an annotator and that this person is not annotating."""
    without_entities: int
    curated_by_them: int
    gold: int
    approved: int


def availability_for(session: Session, person: str) -> Availability:
    """Finds what a person may annotate. That is never a triplet whose articles they have curated."""
    rows = session.rows("annotation/availability", person=person)
    described = [row for row in rows if row["has_room"] and row["has_entities"]]
    open_to_them = [row for row in described if not row["is_curated_by_them"]]
    return Availability(
        ready=[row for row in open_to_them if not row["is_gold"]],
        for_practice=[row for row in open_to_them if row["is_imported"]],
        imported={row["edition"] for row in rows if row["is_imported"]},
        with_room={row["edition"] for row in rows if row["has_room"]},
        without_entities=sum(row["has_room"] and not (row["has_entities"] or row["is_gold"]) for row in rows),
        curated_by_them=sum(row["is_curated_by_them"] and not row["is_gold"] for row in described),
        gold=sum(row["is_gold"] for row in rows),
        approved=len(rows),
    )


def take_triplet(session: Session, person: str, *, for_practice: bool = False) -> str | None:
    """Returns the id of the person's unfinished sheet, or else of a new one. None means that nothing is left."""
    for row in unfinished_annotations(session, person):
        return str(row["sheet_id"])
    available = availability_for(session, person)
    triplets = available.for_practice if for_practice else available.ready
    return _assign(session, triplets[0], person) if triplets else None


def release(session: Session, sheet: Sheet, by: str) -> None:
    """Frees an unfinished annotation's place for another annotator. The work is kept, and its owner can resume it."""
    if sheet.set_aside_because == "released":
        return
    sheet.check_in_force()
    if sheet.kind != "annotated" or sheet.finished_at:
        raise Conflict("Only an unfinished annotation can be released. Reload the page.")
    record_step(session, [sheet.sheet_id], "release", by)


def resume(session: Session, sheet: Sheet, by: str) -> None:
    """Gives a released annotation back to its owner, if its place is still free."""
    sheet.check_owner(by)
    if sheet.set_aside_because != "released":
        return
    partners = in_force(sheets_on(session, sheet.edition), "annotated")
    if not (sheet.edition in availability_for(session, by).with_room and _has_same_entities(sheet, partners)):
        raise Conflict("Others have taken this triplet since, or it has changed. What you saved is kept. Take another.")
    record_step(session, [sheet.sheet_id], "reopen", by)


def reopen(session: Session, sheet: Sheet, by: str) -> None:
    """Makes a finished sheet unfinished again, unless it is fixed."""
    if not sheet.finished_at:
        return
    if not may_reopen(session, sheet):
        raise Conflict("This annotation can now be compared, so it stays as it is. Make the change in adjudication.")
    record_step(session, [sheet.sheet_id], "reopen", by)


def may_reopen(session: Session, sheet: Sheet) -> bool:
    """Tells whether a sheet can change after it is finished. An annotation is fixed once it can be compared."""
    others = (each for each in sheets_on(session, sheet.edition) if each.sheet_id != sheet.sheet_id)
    return sheet.kind == "adjudicated" or not any(each.finished_at and not each.set_aside_because for each in others)


def begin_adjudication(session: Session, annotation: Sheet, by: str) -> str:
    """Returns the id of the gold sheet for an annotation's triplet, and opens one if there is none."""
    sheets = sheets_on(session, annotation.edition)
    if begun := in_force(sheets, "adjudicated"):
        return begun[0].sheet_id
    if in_force(sheets, "imported"):
        raise Conflict("This triplet has an imported gold standard. Compare with it on the Agreement page.")
    originals = [sheet for sheet in in_force(sheets, "annotated") if sheet.finished_at]
    if len(originals) < 2:
        raise Conflict("Adjudication needs two finished annotations. Come back when both are.")
    gold = NewSheet("adjudicated", annotation.candidate_id, originals[0].lettering, originals[0].mentions)
    open_sheets(session, [gold], by)
    return gold.sheet_id


def _assign(session: Session, triplet: Row, person: str) -> str:
    sheets = sheets_on(session, triplet["edition"])
    partners = in_force(sheets, "annotated")
    for sheet in sheets:
        is_their_released = sheet.set_aside_because == "released" and is_same_person(sheet.opened_by, person)
        if is_their_released and _has_same_entities(sheet, partners):
            record_step(session, [sheet.sheet_id], "reopen", person)
            return sheet.sheet_id
    mentions = partners[0].mentions if partners else session.rows("annotation/mentions", **triplet)
    # Each reads in an order of their own, but “article B” means one article in everyone's notes.
    lettering = next((sheet.lettering for sheet in [*partners, *sheets] if sheet.kind == "annotated"), None)
    order = secrets.SystemRandom().sample([1, 2, 3], 3)
    fresh = NewSheet("annotated", triplet["candidate_id"], order, mentions, lettering)
    open_sheets(session, [fresh], person)
    return fresh.sheet_id


def _has_same_entities(sheet: Sheet, partners: Sequence[Sheet]) -> bool:
    """Both annotators choose among the same entities, whatever a curator does between them."""
    return all(partner.mentions == sheet.mentions for partner in partners)
