"""Shows candidates: the next in the queue, any three articles, or a list."""

from typing import Any

from fastapi import APIRouter, Request, Response

from triptych.app.web.curation.addresses import (
    SwappedFrom,
    TheseFilters,
    TheseMembers,
    as_query,
    queue_link,
    triplet_link,
)
from triptych.app.web.curation.highlighting import pieces, terms_of
from triptych.app.web.curation.queue_cache import QueueCache, Queues
from triptych.app.web.curation.sharing import paragraphs_of
from triptych.app.web.pages import PageNumber, fragment, page, redirect
from triptych.app.web.people import Person
from triptych.app.web.site import ThisSite
from triptych.app.web.undoing import OwnUndoStacks
from triptych.tasks.curation.suggestions import suggest
from triptych.warehouse.curation.articles import headlines
from triptych.warehouse.curation.cards import load_card
from triptych.warehouse.curation.decisions import Members, members_of
from triptych.warehouse.curation.entities import LEANINGS
from triptych.warehouse.curation.queue import Filters, queue_page, status_counts
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.samples import read_samples

router = APIRouter()


@router.get("/")
def next_candidate(
    request: Request, site: ThisSite, person: Person, queues: Queues, stacks: OwnUndoStacks, filters: TheseFilters
) -> Response:
    """Shows the first candidate of the person's queue, or why there is none."""
    queue = queues.queue_of(person, filters)
    card = queues.next_card(queue)
    context = _context(queues, filters, undo=stacks.button("queue"))
    if card:
        return page(request, "curation/queue.html", card=card, **context)
    with site.store.reading() as session:
        triplet_panels(session)
        counts, samples = status_counts(session), read_samples(session, filters.sample or None)
    return page(request, "curation/empty.html", counts=counts, samples=samples, skipped=len(queue.skipped), **context)


@router.get("/ahead")
def cards_ahead(request: Request, person: Person, queues: Queues, filters: TheseFilters) -> Response:
    """Sends the candidates that queue.js keeps ready, and the entities that they may name."""
    cards = queues.cards_ahead(queues.queue_of(person, filters))
    return fragment(request, "curation/ahead.html", cards=cards, **_context(queues, filters))


@router.post("/skipped/restore")
def restore_skipped(request: Request, person: Person, queues: Queues, filters: TheseFilters) -> Response:
    """Puts all skipped candidates back into the queue."""
    queue = queues.queue_of(person, filters)
    queues.unskip(queue, list(queue.skipped))
    return redirect(request, queue_link(filters))


@router.get("/triplet/{triplet}")
def any_triplet(
    request: Request,
    site: ThisSite,
    queues: Queues,
    stacks: OwnUndoStacks,
    members: TheseMembers,
    filters: TheseFilters,
    swapped_from: SwappedFrom,
) -> Response:
    """Shows any three articles as a candidate."""
    with site.store.reading() as session:
        card = load_card(session, members)
        card.panels.check_fit(card.outlets)
        queues.read_totals(session)
    context = _context(queues, filters, undo=stacks.button("queue"))
    swapped_from = swapped_from if swapped_from != "+".join(members) else None
    return page(request, "curation/queue.html", card=card, swapped_from=swapped_from, **context)


@router.get("/candidates/{candidate_id}")
def candidate_by_id(request: Request, site: ThisSite, candidate_id: str, filters: TheseFilters) -> Response:
    """Leads from a candidate's id to its page."""
    with site.store.reading() as session:
        triplet_panels(session)
        return redirect(request, triplet_link(members_of(session, candidate_id), filters))


@router.get("/candidates")
def candidate_list(
    request: Request, site: ThisSite, person: Person, queues: Queues, filters: TheseFilters, page_number: PageNumber = 1
) -> Response:
    """Lists one page of the candidates that fit the filters."""
    with site.store.reading() as session:
        panels, found = triplet_panels(session), queue_page(session, filters, page_number, person)
        queued = {Members.of(row): row["confidence"] for row in found.rows}
        queues.read_totals(session)
        titles = headlines(session, [each for members in queued for each in members], filters.is_approved)
    listed = {ids: score for ids, score in queued.items() if panels.fits([titles[each]["outlet"] for each in ids])}
    context = _context(queues, filters)
    return page(request, "curation/list.html", panels=panels, listed=listed, paging=found, headlines=titles, **context)


def _context(queues: QueueCache, filters: Filters, undo: dict[str, str] | None = None) -> dict[str, Any]:
    return {
        "undo": undo,
        "filters": filters,
        "query": as_query(filters),
        "entities": queues.entities,
        "progress": queues.progress,
        "sample_names": queues.samples,
        "leanings": LEANINGS,
        "suggest": suggest,
        "terms_of": terms_of,
        "pieces": pieces,
        "paragraphs_of": paragraphs_of,
        "triplet_link": triplet_link,
    }
