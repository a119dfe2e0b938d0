"""Finds articles, picks them for a triplet, and corrects them."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel

from triptych.app.web.curation.navigation import EMPTY, Day, ThisTrail, Trail
from triptych.app.web.curation.queue_cache import Queues
from triptych.app.web.pages import BLANK_IS_NONE, PageNumber, Search, ThisSite, link, local_path, page, redirect
from triptych.app.web.signing_in import Person
from triptych.app.web.undoing import Action, OwnUndoStacks
from triptych.config.run_options import DateRange
from triptych.tasks.curation.drafts import headline_words, opening_words
from triptych.warehouse.curation.articles import (
    Correction,
    article,
    correct,
    correction_in_force,
    corrections_of,
    headlines,
    latest_possible_day,
    search_articles,
)
from triptych.warehouse.curation.cards import runners_up
from triptych.warehouse.curation.decisions import Conflict, Members
from triptych.warehouse.panels import stored_panels, triplet_panels
from triptych.warehouse.session import Row
from triptych.warehouse.study import read_study

router = APIRouter()


class CorrectionForm(BaseModel):
    published_on: Annotated[date | None, BLANK_IS_NONE] = None
    is_political: Annotated[bool | None, BLANK_IS_NONE] = None
    is_editorial: Annotated[bool | None, BLANK_IS_NONE] = None
    seen: int = 0
    """The latest correction that the page showed."""


@router.get("/articles")
def find_articles(
    request: Request,
    site: ThisSite,
    search: Search = "",
    outlet: str = "",
    since: Day = None,
    until: Day = None,
    page_number: PageNumber = 1,
) -> Response:
    """Lists one page of the stored articles that fit a search. `outlet` is the key of an outlet or a panel."""
    with site.store.reading() as session:
        panels = stored_panels(session)
        outlets = panels.outlets_under(outlet) if outlet else ()
        found = search_articles(session, search, outlets, DateRange.between(since, until), page_number)
    return page(
        request,
        "curation/articles.html",
        panels=panels,
        paging=found,
        search=search,
        outlet=outlet,
        since=since,
        until=until,
    )


@router.get("/pick")
def pick_article(
    request: Request,
    site: ThisSite,
    trail: ThisTrail,
    chosen: Annotated[list[str], Query(min_length=3, max_length=3)] = [EMPTY] * 3,
    position: Annotated[int, Query(ge=1, le=3)] = 1,
    search: Search | None = None,
    outlet: str = "",
    since: Day = None,
    until: Day = None,
    page_number: PageNumber = 1,
) -> Response:
    """Offers articles for one place of a triplet, to mend a candidate or to make one by hand."""
    with site.store.reading() as session:
        panels, slots = triplet_panels(session), headlines(session, chosen)
        panel = panels.panels[position - 1]
        others = [article(session, each) for each in _with(chosen, position, EMPTY) if each in slots]
        if search is None:
            days = read_study(session).rules.window_days if site.window_days is None else site.window_days
            since, until = _window(others, days)
        offered = runners_up(session, Members(*chosen))
        found = search_articles(
            session,
            search or "",
            [outlet] if outlet in panel.outlets else panel.outlets,
            DateRange.between(since, until),
            page_number,
            hints=_hints(others),
            runners_up=[row["article_id"] for row in offered],
            left_out=chosen,
        )

    def link_with(article_id: str) -> str:
        return trail.choice_link(_with(chosen, position, article_id))

    return page(
        request,
        "curation/pick.html",
        panels=panels,
        paging=found,
        same_event={row["article_id"] for row in offered if row["is_same_event"]},
        panel=panel,
        outlet=outlet,
        slots=slots,
        chosen=chosen,
        position=position,
        trail=trail,
        search=search or "",
        since=since,
        until=until,
        query=trail.filter_query,
        link_with=link_with,
    )


@router.get("/articles/{article_id}")
def one_article(request: Request, site: ThisSite, article_id: str, back: str = "") -> Response:
    """Shows an article with the form that corrects it. `back` is the page from which the curator came."""
    with site.store.reading() as session:
        found, corrections = article(session, article_id), corrections_of(session, article_id)
        panels = stored_panels(session)
    chosen = [article_id if found["outlet"] in panel.outlets else EMPTY for panel in panels.panels]
    can_start = panels.has_triplets and article_id in chosen
    start = Trail().choice_link(chosen) if can_start else None
    return page(
        request,
        "curation/article.html",
        panels=panels,
        article=found,
        corrections=[(row, Correction.of(row)) for row in corrections],
        latest_day=latest_possible_day(found),
        start=start,
        back=local_path(back) or "/articles",
    )


@router.post("/articles/{article_id}")
def correct_article(
    request: Request,
    person: Person,
    queues: Queues,
    stacks: OwnUndoStacks,
    article_id: str,
    form: Annotated[CorrectionForm, Form()],
    back: str = "",
) -> Response:
    """Stores a correction. One that was made from a candidate's page can be undone there."""
    request.state.back = link(request.url.path, back=back)
    correction = Correction(form.published_on, form.is_political, form.is_editorial)
    with queues.store.writing() as session:
        before = correction_in_force(session, article_id)
        correct(session, article_id, correction, person, seen=form.seen)
        stored = article(session, article_id)
    queues.mark_outdated()

    def revert() -> None:
        with queues.store.writing() as later:
            if correction_in_force(later, article_id) != correction:
                raise Conflict("It has been corrected again since.")
            correct(later, article_id, before, person)
        queues.mark_outdated()

    if before != correction and back.startswith("/triplet/") and local_path(back):
        stacks.record("queue", Action(f"the correction of “{stored['title']}”", back, revert))
    notice = (
        f"Corrected: {correction}. Its day is {stored['published_on'] or 'unknown'}, and its verdict is "
        f"“{stored['verdict'].replace('_', ' ')}”. Candidates follow at the next alignment; triplets keep their days."
    )
    return redirect(request, request.state.back, notice)


def _with(chosen: list[str], position: int, article_id: str) -> list[str]:
    return [article_id if place == position else each for place, each in enumerate(chosen, 1)]


def _hints(others: list[Row]) -> list[str]:
    """What the others open with in common, and their headlines too, since one of them may be wrong as well."""
    shared = set.intersection(*map(opening_words, others)) if others else set()
    return sorted(shared.union(*(headline_words(other["title"]) for other in others)))


def _window(others: list[Row], window_days: int) -> tuple[date | None, date | None]:
    """The days within the window of any of the others, one of which may be the next to be swapped."""
    days = [other["published_on"] for other in others if other["published_on"]]
    return (min(days) - timedelta(window_days), max(days) + timedelta(window_days)) if days else (None, None)
