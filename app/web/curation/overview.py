"""The page that tells a study's lead where the study stands."""

import tomllib
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from triptych.app.web.pages import ThisSite, page
from triptych.tasks.sampling.methods_text import agreement_in_words
from triptych.warehouse.curation.overview import StudyOverview, read_overview

router = APIRouter()

MOST_EMPTY_YEARS_LISTED = 3

_WORDS = tomllib.loads((files("triptych.app.web.curation") / "funnel.toml").read_text(encoding="utf-8"))


class FunnelRow(NamedTuple):
    name: str
    meaning: str
    total: int
    goes_on: bool


class FunnelStep(NamedTuple):
    title: str
    note: str
    outcomes: list[FunnelRow]

    @property
    def total(self) -> int:
        """Counts what came to this step."""
        return sum(outcome.total for outcome in self.outcomes)


@router.get("/overview")
def overview(request: Request, site: ThisSite) -> Response:
    """Shows the triplets by stage and year, each person's work, the samples, each outlet's months, and the funnel."""
    with site.store.reading() as session:
        found = read_overview(session)
    covered = {(row["month"].year, row["month"].month) for row in found.coverage if row["kept"]}
    return page(
        request,
        "curation/overview.html",
        study=found,
        samples=found.samples,
        agreement_in_words=agreement_in_words,
        panels=found.panels,
        steps=_funnel_steps(found),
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


def _funnel_steps(study: StudyOverview) -> list[FunnelStep]:
    """Returns the steps from listed captures to candidates. What goes on from one step is the next one's total."""
    counts: dict[str, dict[str, int]] = {stage: {} for stage in _WORDS["steps"]}
    for row in study.funnel:
        counts.get(row["stage"], {})[row["reason"]] = row["count"]
    counts["curate"] = study.statuses
    if not study.panels.has_triplets:
        counts["match"] = {}
    fetched, read = counts["index"].get("fetched", 0), counts["read"]
    # Several records may give one article, and an article outlives a file that is edited and read again.
    usable, stored = read.pop("extracted", 0) + read.pop("imported", 0), sum(counts["filter"].values())
    read |= {"stored": min(usable, stored), "stored_before": max(0, stored - usable), "copy": max(0, usable - stored)}
    notes = {"read": _WORDS["steps"]["read"]["note"].format(fetched=fetched)} if fetched else {"read": ""}
    return [
        FunnelStep(words["title"], notes.get(stage, words.get("note", "")), _outcomes(counts[stage], words["going_on"]))
        for stage, words in _WORDS["steps"].items()
        if any(counts[stage].values())
    ]


def _outcomes(counts: dict[str, int], going_on: list[str]) -> list[FunnelRow]:
    outcomes = [
        FunnelRow(reason.replace("_", " "), _WORDS["meanings"].get(reason, ""), count, reason in going_on)
        for reason, count in counts.items()
        if count
    ]
    return sorted(outcomes, key=lambda outcome: (not outcome.goes_on, -outcome.total))
