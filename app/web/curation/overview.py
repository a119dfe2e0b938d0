"""The page that tells a study's lead where the study stands."""

from itertools import groupby

from fastapi import APIRouter, Request, Response

from triptych.app.web.curation.funnel import funnel_steps
from triptych.app.web.pages import page
from triptych.app.web.site import ThisSite
from triptych.warehouse.curation.standing import standing

router = APIRouter()

MOST_EMPTY_YEARS_LISTED = 3


@router.get("/overview")
def overview(request: Request, site: ThisSite) -> Response:
    """Shows the triplets by stage and year, each person's work, each outlet's months, and the funnel."""
    with site.store.reading() as session:
        found = standing(session)
    covered = {(row["month"].year, row["month"].month) for row in found.coverage if row["kept"]}
    return page(
        request,
        "curation/overview.html",
        standing=found,
        panels=found.panels,
        steps=funnel_steps(found),
        years=_year_rows({year for year, _ in covered} | set(found.years)),
        coverage={(row["outlet"], row["month"].year, row["month"].month): row for row in found.coverage},
        covered=covered,
    )


def _year_rows(with_data: set[int]) -> list[list[int]]:
    """Every year from the first to the last, one to a row. A long run of empty years shares a row."""
    rows = []
    span = range(min(with_data, default=1), max(with_data, default=0) + 1)
    for is_empty, run in groupby(span, lambda year: year not in with_data):
        years = list(run)
        rows += [years] if is_empty and len(years) > MOST_EMPTY_YEARS_LISTED else [[year] for year in years]
    return rows
