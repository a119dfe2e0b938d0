"""Saves each change to an annotation or a gold standard. Sending a change twice does no harm."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, StringConstraints

from triptych.app.web.annotation.sheets import KEY_PATTERN, SheetId, open_editor
from triptych.app.web.pages import redirect
from triptych.app.web.people import Person
from triptych.app.web.site import ThisSite
from triptych.tasks.annotation.adjudication import Adjudication, Ruling
from triptych.tasks.annotation.blind import LONGEST_NOTE, PageSpan
from triptych.warehouse.annotation.assignments import may_reopen, reopen
from triptych.warehouse.annotation.entries import take_step
from triptych.warehouse.annotation.sheets import sheet_for

router = APIRouter(prefix="/sheets/{sheet_id}")


class PageEntries(BaseModel):
    """Some of a sheet's entries. None is an entry that is absent."""

    spans: dict[Annotated[str, StringConstraints(pattern=KEY_PATTERN)], PageSpan | None] = {}
    answers: dict[int, Annotated[str, StringConstraints(max_length=LONGEST_NOTE)] | None] = {}
    rulings: dict[str, Ruling | None] = {}


class Change(BaseModel):
    to: PageEntries
    seen: PageEntries
    """What the page showed in the same places."""
    wording: str = ""


@router.post("/changes")
def save_change(site: ThisSite, person: Person, sheet_id: SheetId, change: Change) -> dict[str, str]:
    """Stores a change whole, or not at all."""
    with site.store.writing() as session:
        editor = open_editor(session, sheet_id, person)
        if change.to.rulings:
            Adjudication(editor).save_rulings(change.to.rulings, change.seen.rulings)
        if change.to.spans and editor.sheet.kind == "adjudicated":
            Adjudication(editor).record_origins(change.to.spans)
        editor.save_spans(change.to.spans, change.seen.spans, change.wording)
        editor.save_answers(change.to.answers, change.seen.answers)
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
            take_step(session, [sheet_id], "finish", person)
        count, is_fixed = len(editor.entries.marks), not may_reopen(session, editor.sheet)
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
