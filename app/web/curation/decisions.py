"""Takes the queue's forms. Each answer is sent only after its transaction is on disk."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from triptych.app.web.curation.addresses import queue_link
from triptych.app.web.curation.curator import Curator, ThisCurator
from triptych.app.web.curation.description_form import DescriptionForm
from triptych.app.web.pages import redirect


async def _errors_lead_back(request: Request, curator: ThisCurator) -> None:
    request.state.back = curator.address


router = APIRouter(prefix="/triplet/{triplet}", dependencies=[Depends(_errors_lead_back)])


@router.post("/approve")
def approve(request: Request, curator: ThisCurator, form: Annotated[DescriptionForm, Form()]) -> Response:
    """Approves a candidate, and goes on to the next."""
    return _onward(request, curator, curator.approve(form))


@router.post("/describe")
def describe(request: Request, curator: ThisCurator, form: Annotated[DescriptionForm, Form()]) -> Response:
    """Saves a triplet's description, and goes on to the next."""
    return _onward(request, curator, curator.describe(form))


@router.post("/reject")
def reject(
    request: Request,
    curator: ThisCurator,
    reason: Annotated[str, Form(max_length=500)] = "",
    seen_decision: Annotated[int, Form()] = 0,
) -> Response:
    """Rejects a candidate, and goes on to the next."""
    return _onward(request, curator, curator.reject(reason.strip(), seen_decision))


@router.post("/judge")
def judge(
    request: Request,
    curator: ThisCurator,
    is_same_event: Annotated[bool, Form()],
    text_sha256: Annotated[list[str], Form(default_factory=list)],
    reason: Annotated[str, Form(max_length=500)] = "",
) -> Response:
    """Stores one of two curators' answers, and goes on to the next candidate."""
    return _onward(request, curator, curator.judge(is_same_event, reason.strip(), text_sha256))


@router.post("/skip")
def skip(request: Request, curator: ThisCurator, headline: Annotated[str, Form()] = "") -> Response:
    """Goes on to the next candidate without deciding this one."""
    return _onward(request, curator, curator.skip(headline))


@router.post("/withdraw")
def withdraw(request: Request, curator: ThisCurator, seen_decision: Annotated[int, Form()]) -> Response:
    """Withdraws a decision, and stays with its candidate."""
    return redirect(request, curator.address, curator.withdraw(seen_decision))


def _onward(request: Request, curator: Curator, notice: str) -> Response:
    address, undo = queue_link(curator.queue.filters), curator.stacks.button("queue")
    return redirect(request, address, notice, undo=undo, progress=curator.queues.progress)
