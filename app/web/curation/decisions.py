"""Takes the queue's forms, and records how to undo each. An answer is sent only after its transaction is on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from triptych.app.web.curation.description_form import DescriptionForm
from triptych.app.web.curation.navigation import TheseMembers, ThisTrail
from triptych.app.web.curation.queue_cache import Queues
from triptych.app.web.pages import redirect
from triptych.app.web.signing_in import Person
from triptych.app.web.undoing import Action, OwnUndoStacks
from triptych.tasks.curation.deciding import DecisionRequest, ShownCandidate, store_decision
from triptych.warehouse.curation.articles import headlines
from triptych.warehouse.curation.decision_log import DecisionLog, restore
from triptych.warehouse.curation.decisions import Conflict, decision_in_force, history
from triptych.warehouse.curation.descriptions import description_of, write_description, written_description
from triptych.warehouse.curation.entity_state import entity_state, restore_state
from triptych.warehouse.curation.queue import is_mended
from triptych.warehouse.session import Row, Session
from triptych.warehouse.user_names import is_same_person

Revert = Callable[[Session], object]
Reason = Annotated[str, Form(max_length=500)]

_NOUNS = {"approve": "approval", "reject": "rejection"}

router = APIRouter(prefix="/triplet/{triplet}")


class CandidateForm:
    """One person's form about one candidate, with the steps that every such form shares."""

    def __init__(
        self,
        request: Request,
        person: Person,
        queues: Queues,
        stacks: OwnUndoStacks,
        members: TheseMembers,
        trail: ThisTrail,
    ) -> None:
        self.request, self.person, self.queues, self.stacks = request, person, queues, stacks
        self.members, self.trail, self.queue = members, trail, queues.queue_of(person, trail.filters)
        self.address = request.state.back = trail.triplet_link(members)
        self.headline = ""
        self.reverts: list[Revert] = []
        """Together they take back what the form changed."""

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Opens a transaction. A conflict shows that the queues are out of date."""
        try:
            with self.queues.store.writing() as session:
                yield session
                first_id = self.members.first_id
                self.headline = f"“{headlines(session, [first_id])[first_id]['title']}”"
        except Conflict:
            self.queues.mark_outdated()
            raise

    def decide(self, session: Session, action: str, shown: ShownCandidate, reason: str = "") -> bool:
        """Stores a decision or a judgement. Returns False if it was stored already."""
        is_swap = is_mended(session, self.members, self.trail.swapped_from, action)
        request = DecisionRequest(self.members, action, self.person, reason.strip(), shown=shown)
        if store_decision(session, replace(request, origin="mended" if is_swap else None)).is_repeated:
            return False

        def undo(later: Session) -> None:
            own = decision_in_force(later, self.members.candidate_id)
            if not (
                shown.is_blind or (own and own["action"] == action and is_same_person(own["decided_by"], self.person))
            ):
                raise Conflict("It has been withdrawn since.")
            store_decision(later, replace(request, action="undo", reason=None, shown=shown if shown.is_blind else None))

        self.reverts.append(undo)
        return True

    def describe(self, session: Session, form: DescriptionForm, is_approval: bool = False) -> None:
        """Stores a description. Undoing an approval keeps its text, and makes its leanings a draft again."""
        candidate_id = self.members.candidate_id
        text_before, state_before = written_description(session, candidate_id), entity_state(session)
        form.save(session, self.members, self.person)
        text, state = written_description(session, candidate_id), entity_state(session)
        before, after = state_before.changed_in(state), state.changed_in(state_before)

        def restore_text(later: Session) -> None:
            if (stored := written_description(later, candidate_id)) and stored != text:
                raise Conflict(f"{stored['described_by']} has described it again since.")
            empty: Row = {"main_event": None, "mentions": [], "described_by": self.person}
            write_description(later, candidate_id, text_before or empty)

        if is_approval:
            leanings = [f"{name}={each.in_force}" for name, each in after.leanings.items() if each.in_force]
            self.address = self.trail.triplet_link(self.members, undone_leaning=leanings)
        elif text != text_before:
            self.reverts.append(restore_text)
        if before != after:
            self.reverts.append(lambda later: restore_state(later, before, after, self.person))

    def unskip(self) -> None:
        """Puts the candidate back into the person's queue."""
        self.queues.unskip(self.queue, [self.members])

    def record(self, label: str) -> None:
        """Lets the person undo what the form changed, if it changed anything."""
        queues, reverts = self.queues, self.reverts

        def revert() -> None:
            with queues.store.writing() as session:
                for each in reverts:
                    each(session)
            queues.mark_outdated()

        if reverts:
            self.stacks.record("queue", Action(f"the {label} of {self.headline}", self.address, revert))

    def go_on(self, notice: str, address: str | None = None) -> Response:
        """Leads to the next candidate, or to the page from which the person came."""
        undo, progress = self.stacks.button("queue"), self.queues.progress
        return redirect(self.request, address or self.trail.onward_link, notice, undo=undo, progress=progress)


ThisForm = Annotated[CandidateForm, Depends()]


@router.post("/approve")
def approve(candidate: ThisForm, form: Annotated[DescriptionForm, Form()]) -> Response:
    """Approves a candidate, and describes it unless that is left for later."""
    with candidate.writing() as session:
        is_new = candidate.decide(session, "approve", ShownCandidate(form.seen_decision, form.text_sha256))
        if not form.later:
            candidate.describe(session, form, is_approval=is_new)
        stored = description_of(session, candidate.members.candidate_id)
        candidate.queues.read_totals(session)
    candidate.queues.note_decision(candidate.queue, candidate.members, taken=candidate.members)
    candidate.record("approval" if is_new else "description")
    return candidate.go_on(f"Approved {candidate.headline}{', to describe later.' if form.later else f'. {stored}'}")


@router.post("/describe")
def describe(candidate: ThisForm, form: Annotated[DescriptionForm, Form()]) -> Response:
    """Saves an approved triplet's description."""
    with candidate.writing() as session:
        decision = decision_in_force(session, candidate.members.candidate_id)
        if not decision or decision["action"] != "approve":
            raise Conflict("This triplet is no longer approved. Look at it again.")
        candidate.describe(session, form)
        stored = description_of(session, candidate.members.candidate_id)
        candidate.queues.read_totals(session)
    candidate.queues.note_decision(candidate.queue, candidate.members)
    # It still fits the filters, but the curator is done with it. That is a step to undo even if nothing changed.
    if candidate.queues.skip(candidate.queue, candidate.members) or candidate.reverts:
        candidate.reverts.append(lambda _: candidate.unskip())
    candidate.record("description")
    return candidate.go_on(f"Described {candidate.headline}. {stored}")


@router.post("/reject")
def reject(candidate: ThisForm, reason: Reason = "", seen_decision: Annotated[int, Form()] = 0) -> Response:
    """Rejects a candidate. Rejecting a swap leads back to the articles from before it."""
    with candidate.writing() as session:
        candidate.decide(session, "reject", ShownCandidate(seen_decision), reason)
        stored = history(session, candidate.members.candidate_id)[0]["reason"]
    candidate.queues.note_decision(candidate.queue, candidate.members)
    candidate.record("rejection")
    notice = f"Rejected {candidate.headline}{f': {stored}' if stored else ''}."
    if before_swap := candidate.trail.unswap_link:
        return candidate.go_on(f"{notice} Only the swap is rejected, and this is what you had before.", before_swap)
    return candidate.go_on(notice)


@router.post("/judge")
def judge(
    candidate: ThisForm,
    is_same_event: Annotated[bool, Form()],
    text_sha256: Annotated[list[str], Form(default_factory=list)],
    reason: Reason = "",
) -> Response:
    """Stores one of two curators' answers. The notice is the same whatever the other has said."""
    members, queues = candidate.members, candidate.queues
    with candidate.writing() as session:
        candidate.decide(
            session, "approve" if is_same_event else "reject", ShownCandidate(0, text_sha256, True), reason
        )
        is_first = DecisionLog(session, [members]).judging(members).is_open
        queues.read_totals(session)
    if is_first:
        queues.note_first_judgement(candidate.queue, members)
    else:
        queues.note_decision(candidate.queue, members, members if is_same_event else ())
    candidate.record("judgement")
    return candidate.go_on(f"Judged {candidate.headline}: {'one event' if is_same_event else 'not one event'}.")


@router.post("/skip")
def skip(candidate: ThisForm, headline: Annotated[str, Form()] = "") -> Response:
    """Passes over a candidate. That needs no store, so it never waits for a run."""
    if candidate.queues.skip(candidate.queue, candidate.members):
        candidate.stacks.record("queue", Action(f"the skip of “{headline}”", candidate.address, candidate.unskip))
    return candidate.go_on(f"Skipped “{headline}”.")


@router.post("/withdraw")
def withdraw(candidate: ThisForm, seen_decision: Annotated[int, Form()]) -> Response:
    """Withdraws the decision that the page showed, whoever made it, and stays with its candidate."""
    members, person = candidate.members, candidate.person
    with candidate.writing() as session:
        decided = store_decision(session, DecisionRequest(members, "undo", person, shown=ShownCandidate(seen_decision)))
        withdrawn = history(session, members.candidate_id)[1]
    candidate.queues.mark_outdated()
    what = f"{withdrawn['decided_by']}’s {_NOUNS[withdrawn['action']]}"
    if not decided.is_repeated:
        candidate.reverts.append(lambda later: restore(later, withdrawn, person))
    candidate.record(f"withdrawal of {what}")
    return redirect(candidate.request, candidate.address, f"Withdrew {what} of {candidate.headline}.")
