"""Agreement between annotators, and the study's report."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from triptych.app.web.analysis.report import document_of, report_content
from triptych.app.web.pages import Search, ThisSite, page
from triptych.app.web.roles import may
from triptych.app.web.signing_in import Person
from triptych.config.scope import Scope
from triptych.warehouse.analysis import agreement
from triptych.warehouse.annotation.sheets import unfinished_annotations
from triptych.warehouse.comparison_figures import story_choices
from triptych.warehouse.panels import triplet_panels

agreement_router, report_router = APIRouter(), APIRouter()

Conditions = Annotated[Sequence[str], Query()]


@agreement_router.get("/agreement")
def agreement_page(request: Request, site: ThisSite, person: Person) -> Response:
    """Shows agreement. Annotators get only their own, because others' may count the spans of their next triplet."""
    with site.store.reading() as session:
        triplet_panels(session)
        is_own = not may(request, "curate") or bool(unfinished_annotations(session, person))
        found = agreement(session, person if is_own else None)
    return page(request, "analysis/agreement_page.html", agreement=found, is_own=is_own)


def _asked_scope(
    about: Search = "", first_day: str = "", last_day: str = "", story: str = "", where: Conditions = ()
) -> Scope:
    return Scope.of(about, first_day, last_day, story, where)


AskedScope = Annotated[Scope, Depends(_asked_scope)]


@report_router.get("/report")
def report_page(request: Request, site: ThisSite, scope: AskedScope) -> Response:
    """Shows the report on a scope. The scope that the views hold stays as it is."""
    content = report_content(site.store, scope, catches_up=True)
    with site.store.snapshot() as session:
        stories = story_choices(session, scope.story)
    return page(request, "analysis/report_page.html", stories=stories, **content)


@report_router.get("/report/download")
def report_file(site: ThisSite, scope: AskedScope) -> Response:
    """Sends the report as one file."""
    headers = {"Content-Disposition": 'attachment; filename="report.html"'}
    content = report_content(site.store, scope, catches_up=True)
    return Response(document_of(content), media_type="text/html", headers=headers)
