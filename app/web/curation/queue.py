"""Shows candidates: the next in the queue, any three articles, or a list."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from triptych.app.web.curation.highlighting import paragraphs_of, pieces, terms_of
from triptych.app.web.curation.navigation import TheseMembers, ThisTrail, Trail
from triptych.app.web.curation.queue_cache import QueueCache, Queues
from triptych.app.web.pages import PageNumber, ThisSite, fragment, page, redirect
from triptych.app.web.signing_in import Person
from triptych.app.web.undoing import OwnUndoStacks
from triptych.tasks.curation.drafts import draft_description
from triptych.tasks.sampling.methods_text import agreement_in_words
from triptych.warehouse.curation.articles import headlines
from triptych.warehouse.curation.cards import load_card, undone_description
from triptych.warehouse.curation.decisions import Members, UnknownCandidate, members_by_id
from triptych.warehouse.curation.entities import LEANINGS
from triptych.warehouse.curation.queue import is_mended, queue_page, status_counts
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.samples import read_samples

router = APIRouter()


@router.get("/")
def next_candidate(
    request: Request, site: ThisSite, person: Person, queues: Queues, stacks: OwnUndoStacks, trail: ThisTrail
) -> Response:
    """Shows the first candidate of the person's queue, or why there is none."""
    queue = queues.queue_of(person, trail.filters)
    card = queues.next_card(queue)
    context = _context(queues, trail, undo=stacks.button("queue"))
    if card:
        return page(request, "curation/queue.html", card=card, **context)
    with site.store.reading() as session:
        triplet_panels(session)
        counts, samples = status_counts(session), read_samples(session, trail.filters.sample or None)
    context |= {"samples": samples, "agreement_in_words": agreement_in_words}
    return page(request, "curation/empty.html", counts=counts, skipped=len(queue.skipped), **context)


@router.get("/ahead")
def cards_ahead(request: Request, person: Person, queues: Queues, trail: ThisTrail) -> Response:
    """Sends the candidates that queue.js keeps ready, and the entities that they may name."""
    cards = queues.cards_ahead(queues.queue_of(person, trail.filters))
    return fragment(request, "curation/ahead.html", cards=cards, **_context(queues, trail))


@router.post("/skipped/restore")
def restore_skipped(request: Request, person: Person, queues: Queues, trail: ThisTrail) -> Response:
    """Puts all skipped candidates back into the queue."""
    queue = queues.queue_of(person, trail.filters)
    queues.unskip(queue, list(queue.skipped))
    return redirect(request, trail.onward_link)


@router.get("/triplet/{triplet}")
def any_triplet(
    request: Request,
    site: ThisSite,
    queues: Queues,
    stacks: OwnUndoStacks,
    members: TheseMembers,
    trail: ThisTrail,
    undone_leaning: Annotated[list[str], Query(default_factory=list)],
) -> Response:
    """Shows any three articles as a candidate. Each `undone_leaning` is a NAME=LEANING that the form offers again."""
    with site.store.reading() as session:
        card = load_card(session, members)
        card.panels.check_fit(card.outlets)
        if card.can_be_approved and not card.description.version:
            card = replace(card, description=undone_description(session, members, trail.swapped_from))
        mended = is_mended(session, members, trail.swapped_from)
        queues.read_totals(session)
    context = _context(queues, trail, undo=stacks.button("queue"))
    context["undone_leanings"] = dict(each.rpartition("=")[::2] for each in undone_leaning)
    return page(request, "curation/queue.html", card=card, is_mended=mended, **context)


@router.get("/candidates/{candidate_id}")
def candidate_by_id(request: Request, site: ThisSite, candidate_id: str, trail: ThisTrail) -> Response:
    """Leads from a candidate's id to its page."""
    with site.store.reading() as session:
        triplet_panels(session)
        if not (members := members_by_id(session, [candidate_id]).get(candidate_id)):
            raise UnknownCandidate(candidate_id)
    return redirect(request, trail.triplet_link(members))


@router.get("/candidates")
def candidate_list(
    request: Request, site: ThisSite, person: Person, queues: Queues, trail: ThisTrail, page_number: PageNumber = 1
) -> Response:
    """Lists one page of the candidates that fit the filters."""
    with site.store.reading() as session:
        panels, found = triplet_panels(session), queue_page(session, trail.filters, page_number, person)
        queued = {Members.of(row): row["confidence"] for row in found.rows}
        queues.read_totals(session)
        titles = headlines(session, [each for members in queued for each in members], trail.filters.is_approved)
    listed = {ids: score for ids, score in queued.items() if panels.fits([titles[each]["outlet"] for each in ids])}
    context = _context(queues, trail)
    return page(request, "curation/list.html", panels=panels, listed=listed, paging=found, headlines=titles, **context)


def _context(queues: QueueCache, trail: Trail, undo: dict[str, str] | None = None) -> dict[str, Any]:
    return {
        "undo": undo,
        "trail": trail,
        "filters": trail.filters,
        "query": trail.filter_query,
        "entities": queues.entities,
        "progress": queues.progress,
        "sample_names": queues.samples,
        "leanings": LEANINGS,
        "undone_leanings": {},
        "suggest": partial(draft_description, people=queues.people),
        "terms_of": terms_of,
        "pieces": pieces,
        "paragraphs_of": paragraphs_of,
    }
