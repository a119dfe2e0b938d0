"""An adjudicator's pages: the triplets that two people have finished, and settling one."""

from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from triptych.app.web.annotation.sheets import SheetId, listed_work, open_editor, shown_sheet
from triptych.app.web.pages import ThisSite, page, redirect
from triptych.app.web.signing_in import Person
from triptych.tasks.annotation.adjudication import Adjudication, suggestions_on
from triptych.warehouse.annotation.assignments import availability_for, begin_adjudication
from triptych.warehouse.annotation.sheets import sheet_named
from triptych.warehouse.session import Row

router = APIRouter(prefix="/adjudicate")


@router.get("")
def triplets_to_settle(request: Request, site: ThisSite, person: Person) -> Response:
    """Lists the triplets that two people have finished."""
    with site.store.reading() as session:
        work, imported = listed_work(session), availability_for(session, person).imported
    finished: dict[str, list[Row]] = defaultdict(list)
    for row in reversed(work):
        if row["is_annotation"] and row["finished_at"] and row["edition"] not in imported:
            finished[row["edition"]].append(row)
    gold = {row["edition"]: row for row in work if row["kind"] == "adjudicated"}
    triplets = [(pair, gold.get(edition, {})) for edition, pair in finished.items() if len(pair) == 2]
    triplets.sort(key=lambda triplet: bool(triplet[1].get("finished_at")))
    return page(request, "annotation/adjudications.html", triplets=triplets, halfway=len(finished) - len(triplets))


@router.post("")
def begin(request: Request, site: ThisSite, person: Person, annotation: Annotated[str, Form()]) -> Response:
    """Opens a triplet's gold standard, which the first to come begins."""
    with site.store.writing() as session:
        sheet_id = begin_adjudication(session, sheet_named(session, annotation), person)
    return redirect(request, f"/adjudicate/{sheet_id}")


@router.get("/{sheet_id}")
def adjudication(request: Request, site: ThisSite, person: Person, sheet_id: SheetId) -> Response:
    """Shows both annotations beside the gold standard."""
    with site.store.reading() as session:
        editor = open_editor(session, sheet_id, person)
        sheet = shown_sheet(editor) | Adjudication(editor).shown(suggestions_on(editor))
    return page(request, "annotation/adjudicate.html", sheet=sheet)
