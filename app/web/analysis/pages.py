"""Agreement between annotators, and the study's report."""

from fastapi import APIRouter, Request, Response

from triptych.app.web.analysis.document import report_content, report_document
from triptych.app.web.pages import ThisSite, page
from triptych.app.web.people import Person
from triptych.app.web.roles import may
from triptych.tasks.comparison.updating import BATCH_TRIPLETS, compare_study, triplets_to_compare
from triptych.warehouse.analysis import agreement
from triptych.warehouse.annotation.sheets import unfinished_annotations
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.store import Store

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
    _compare_if_quick(site.store)
    return page(request, "analysis/report_page.html", **report_content(site.store))


@report_router.get("/report/download")
def report_file(site: ThisSite) -> Response:
    """Sends the report as one file."""
    _compare_if_quick(site.store)
    headers = {"Content-Disposition": 'attachment; filename="report.html"'}
    return Response(report_document(site.store), media_type="text/html", headers=headers)


def _compare_if_quick(store: Store) -> None:
    """A day's decisions take a moment to catch up with. For more, the report asks for `triptych compare`."""
    with store.snapshot() as session:
        changed = triplets_to_compare(session)
    if changed is not None and changed <= BATCH_TRIPLETS:
        compare_study(store, expects_writers=True)
