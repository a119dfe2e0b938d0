"""What annotating and adjudicating share: opening a sheet for its page, saving changes to it, and finishing it."""

from secrets import token_hex
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from triptych.app.web.pages import ThisSite, redirect
from triptych.app.web.signing_in import Person
from triptych.tasks.annotation.adjudication import Adjudication, Ruling
from triptych.tasks.annotation.blind import LONGEST_NOTE, Json, PageSpan
from triptych.tasks.annotation.editing import SheetEditor
from triptych.tasks.annotation.masking import Masker
from triptych.warehouse.annotation.assignments import may_reopen, reopen
from triptych.warehouse.annotation.entries import record_step
from triptych.warehouse.annotation.sheets import all_work, sheet_for
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.session import Row, Session
from triptych.warehouse.study import named_study

KEY_PATTERN = r"^[a-z0-9-]{1,40}$"
SheetId = Annotated[str, Path(pattern=KEY_PATTERN)]

router = APIRouter(prefix="/sheets/{sheet_id}")


class PageEntries(BaseModel):
    """Some of a sheet's entries. None is an entry that is absent."""

    spans: dict[Annotated[str, StringConstraints(pattern=KEY_PATTERN)], PageSpan | None] = {}
    answers: dict[int, Annotated[str, StringConstraints(max_length=LONGEST_NOTE)] | None] = {}
    rulings: dict[str, Ruling | None] = {}


class Change(BaseModel):
    """One action of a person on a page."""

    id: Annotated[str, StringConstraints(pattern=KEY_PATTERN)] = Field(default_factory=token_hex)
    to: PageEntries
    seen: PageEntries
    """What the page showed in the same places."""
    wording: str = ""


@router.post("/changes")
def save_change(site: ThisSite, person: Person, sheet_id: SheetId, change: Change) -> dict[str, str]:
    """Stores a change whole or not at all, and only once: a second tab's copy may arrive after later changes."""
    with site.store.lock("changes"):
        if (sheet_id, change.id) not in site.saved_changes:
            with site.store.writing() as session:
                _apply(change, open_editor(session, sheet_id, person))
            site.saved_changes.append((sheet_id, change.id))
    return {"message": "Saved"}


@router.post("/finish")
def finish(request: Request, site: ThisSite, person: Person, sheet_id: SheetId) -> Response:
    """Finishes a sheet that is complete, and says what it holds."""
    with site.store.writing() as session:
        editor = open_editor(session, sheet_id, person)
        is_gold = editor.sheet.kind == "adjudicated"
        if not editor.sheet.finished_at:
            if is_gold:
                Adjudication(editor).check_complete()
            editor.check_complete()
            record_step(session, [sheet_id], "finish", person)
        count, is_fixed = len(editor.entries.spans), not may_reopen(session, editor.sheet)
    spans = f"{count} {'span' if count == 1 else 'spans'}"
    if is_gold:
        return redirect(request, "/adjudicate", f"The gold standard is complete, with {spans}.")
    later = "It can now be compared, so it is fixed." if is_fixed else "You can reopen it until a partner finishes."
    return redirect(request, "/annotate", f"Your annotation is finished, with {spans}. {later}")


@router.post("/reopen")
def open_again(request: Request, site: ThisSite, person: Person, sheet_id: SheetId) -> Response:
    """Reopens a finished sheet."""
    with site.store.writing() as session:
        reopen(session, sheet_for(session, sheet_id, person), person)
    return redirect(request, f"/annotate/{sheet_id}", "Reopened. It counts again once you finish it.")


def _apply(change: Change, editor: SheetEditor) -> None:
    if change.to.rulings:
        Adjudication(editor).save_rulings(change.to.rulings, change.seen.rulings)
    if change.to.spans and editor.sheet.kind == "adjudicated":
        Adjudication(editor).record_origins(change.to.spans)
    editor.save_spans(change.to.spans, change.seen.spans, change.wording)
    editor.save_answers(change.to.answers, change.seen.answers)


def open_editor(session: Session, sheet_id: str, person: str) -> SheetEditor:
    """Returns the editor of a sheet that is in force and that this person may see."""
    return SheetEditor(session, sheet_for(session, sheet_id, person), person)


def shown_sheet(editor: SheetEditor) -> Json:
    """Returns all that a page learns of a sheet and its triplet."""
    triplet = editor.triplet
    return {
        "id": editor.sheet.sheet_id,
        "is_finished": bool(editor.sheet.finished_at),
        "main_event": triplet.masker.hide(editor.sheet.main_event or ""),
        "entities": [triplet.masker.hide(name) for name in triplet.entities],
        "articles": triplet.shown_articles(),
        "letters": triplet.letters,
        "wording": triplet.wording,
        "spans": triplet.shown_spans(editor.entries.spans),
        "questions": triplet.shown_questions(prior=False),
        "answers": triplet.shown_answers(editor.entries.answers),
    }


def listed_work(session: Session) -> list[Row]:
    """Returns people's sheets, each with a `label` that names no outlet. It refuses a study of two panels."""
    triplet_panels(session)
    masker = Masker(named_study(session).outlets)
    return [{**row, "label": masker.hide(row["main_event"] or "Unnamed event")} for row in all_work(session)]
