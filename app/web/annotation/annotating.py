"""An annotator's pages: taking a triplet, working on it, giving it up and resuming it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from triptych.app.web.annotation.sheets import SheetId, listed_work, open_editor, shown_sheet
from triptych.app.web.pages import ThisSite, page, redirect
from triptych.app.web.roles import check_permission, may
from triptych.app.web.signing_in import Person
from triptych.warehouse.annotation.assignments import availability_for, may_reopen, release, resume, take_triplet
from triptych.warehouse.annotation.entries import entries_of
from triptych.warehouse.annotation.sheets import SetAside, Sheet, sheet_named
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session
from triptych.warehouse.user_names import is_same_person

router = APIRouter(prefix="/annotate")


@router.get("")
def assignments(request: Request, site: ThisSite, person: Person) -> Response:
    """Lists a person's annotations, and for a lead the others that are under way."""
    with site.store.reading() as session:
        available = availability_for(session, person)
        work = [row for row in listed_work(session) if row["kind"] == "annotated"]
    mine = [row for row in work if is_same_person(row["opened_by"], person)]
    under_way = [row for row in work if row["is_annotation"] and not row["finished_at"]]
    others = [row for row in under_way if row not in mine and may(request, "release")]
    return page(request, "annotation/assignments.html", available=available, mine=mine, others=others)


@router.post("")
def take(request: Request, site: ThisSite, person: Person, for_practice: Annotated[bool, Form()] = False) -> Response:
    """Assigns a triplet to the person, or returns them to the one that they have not finished."""
    with site.store.writing() as session:
        sheet_id = take_triplet(session, person, for_practice=for_practice)
    if not sheet_id:
        return redirect(request, "/annotate", "Nothing is left for you.")
    return redirect(request, f"/annotate/{sheet_id}")


@router.get("/{sheet_id}")
def annotation(request: Request, site: ThisSite, person: Person, sheet_id: SheetId) -> Response:
    """Shows the questions that come before reading, or once they are answered the articles."""
    with site.store.reading() as session:
        try:
            editor = open_editor(session, sheet_id, person)
        except SetAside as reason:
            return redirect(request, "/annotate", str(reason))
        if editor.sheet.kind == "adjudicated":
            return redirect(request, f"/adjudicate/{sheet_id}")
        if editor.may_read:
            is_fixed = not may_reopen(session, editor.sheet)
            return page(request, "annotation/annotate.html", sheet=shown_sheet(editor), is_fixed=is_fixed)
        triplet = editor.triplet
        questions, answers = triplet.shown_questions(prior=True), triplet.shown_answers(editor.entries.answers)
    return page(request, "annotation/feelings.html", sheet={"id": sheet_id, "questions": questions, "answers": answers})


@router.get("/{sheet_id}/release")
def ask_before_release(request: Request, site: ThisSite, person: Person, sheet_id: SheetId) -> Response:
    """Shows whose work a release would set aside, and how recent it is."""
    with site.store.reading() as session:
        work = _work_to_release(request, session, sheet_id)
        spans = len(entries_of(session, [sheet_id])[sheet_id].spans)
    is_own = is_same_person(work["opened_by"], person)
    return page(
        request, "annotation/release.html", work=work, spans=spans, is_own=is_own, idle=utc_now() - work["active_at"]
    )


@router.post("/{sheet_id}/release")
def confirm_release(
    request: Request, site: ThisSite, person: Person, sheet_id: SheetId, seen: Annotated[str, Form()] = ""
) -> Response:
    """Releases an annotation. `seen` is the time of its last save, as the page that asked showed it."""
    with site.store.writing() as session:
        work = _work_to_release(request, session, sheet_id)
        owner = work["opened_by"]
        if work["is_annotation"] and not is_same_person(owner, person) and seen != str(work["active_at"]):
            raise Conflict(f"{owner} has saved more since you looked, and seems to be at work. Nothing was released.")
        release(session, Sheet.of(work), person)
    notice = f"Released {owner}’s annotation of “{work['label']}”. It can be resumed while its place is free."
    return redirect(request, "/annotate", notice)


@router.post("/{sheet_id}/resume")
def resume_own(request: Request, site: ThisSite, person: Person, sheet_id: SheetId) -> Response:
    """Gives a released annotation back to its owner."""
    with site.store.writing() as session:
        resume(session, sheet_named(session, sheet_id), person)
    return redirect(request, f"/annotate/{sheet_id}")


def _work_to_release(request: Request, session: Session, sheet_id: str) -> Row:
    for row in listed_work(session):
        if row["sheet_id"] == sheet_id:
            if not is_same_person(row["opened_by"], request.state.person):
                check_permission(request, "release")
            return row
    raise Conflict("This annotation is no longer under way. Open the Annotate page again.")
