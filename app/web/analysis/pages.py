"""Agreement between annotators, and the study's report."""

from fastapi import APIRouter, Request, Response

from triptych.app.web.analysis.document import report_content, report_document
from triptych.app.web.pages import ThisSite, page
from triptych.app.web.people import Person
from triptych.app.web.roles import may
from triptych.config.scope import Scope
from triptych.tasks.comparison.updating import catch_up
from triptych.warehouse.analysis import agreement
from triptych.warehouse.annotation.sheets import unfinished_annotations
from triptych.warehouse.panels import triplet_panels

agreement_router, report_router = APIRouter(), APIRouter()


@agreement_router.get("/agreement")
def agreement_page(request: Request, site: ThisSite, person: Person) -> Response:
    """Shows agreement. Annotators get only their own, because others' may count the spans of their next triplet."""
    with site.store.reading() as session:
        triplet_panels(session)
        is_own = not may(request, "curate") or bool(unfinished_annotations(session, person))
        found = agreement(session, person if is_own else None)
    return page(request, "analysis/agreement_page.html", agreement=found, is_own=is_own)


@report_router.get("/report")
def report_page(request: Request, site: ThisSite) -> Response:
    """Shows the report."""
    catch_up(site.store, scope := Scope())
    return page(request, "analysis/report_page.html", **report_content(site.store, scope))


@report_router.get("/report/download")
def report_file(site: ThisSite) -> Response:
    """Sends the report as one file."""
    catch_up(site.store, scope := Scope())
    headers = {"Content-Disposition": 'attachment; filename="report.html"'}
    return Response(report_document(site.store, scope), media_type="text/html", headers=headers)
