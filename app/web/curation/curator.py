"""What a curator does in the queue, each action with its way back. An action that changes nothing is not recorded."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends

from triptych.app.web.curation.addresses import SwappedFrom, TheseFilters, TheseMembers, triplet_link
from triptych.app.web.curation.description_form import DescriptionForm
from triptych.app.web.curation.queue_cache import Queues
from triptych.app.web.people import Person
from triptych.app.web.undoing import Action, OwnUndoStacks
from triptych.tasks.curation.deciding import approve_stored
from triptych.tasks.curation.judging import judge, take_back
from triptych.warehouse.curation.articles import headlines
from triptych.warehouse.curation.decisions import (
    Conflict,
    check_decision_seen,
    decision_in_force,
    history,
    reject,
    repeated_decision,
    repeated_undo,
    restore,
    undo,
)
from triptych.warehouse.curation.descriptions import description_of, write_description, written_description
from triptych.warehouse.curation.entity_notes import entity_notes, restore_notes
from triptych.warehouse.curation.judgements import check_not_open, judging_of
from triptych.warehouse.curation.people import is_same_person
from triptych.warehouse.curation.queue import is_proposed
from triptych.warehouse.session import Row, Session

Revert = Callable[[Session], object]

_NOUNS = {"approve": "approval", "reject": "rejection"}


class Curator:
    """One person's actions on one candidate. Each returns a notice of what the store then holds."""

    def __init__(
        self,
        person: Person,
        queues: Queues,
        stacks: OwnUndoStacks,
        members: TheseMembers,
        filters: TheseFilters,
        swapped_from: SwappedFrom,
    ) -> None:
        self.person, self.queues, self.stacks, self.members = person, queues, stacks, members
        self.queue = queues.queue_of(person, filters)
        self.is_swap = bool(swapped_from)
        self.address = triplet_link(members, filters, swapped_from=swapped_from)

    def approve(self, form: DescriptionForm) -> str:
        """Approves the candidate, and describes it unless that is left for later."""
        with self._writing(taken=self.members) as session:
            reverts: list[Revert] = []
            if is_new := not repeated_decision(session, self.members, "approve", self.person):
                check_not_open(session, self.members)
                check_decision_seen(session, self.members, form.seen_decision)
                origin = "mended" if self.is_swap and not is_proposed(session, self.members) else None
                approve_stored(session, self.members, self.person, origin=origin, seen_hashes=form.text_sha256)
                reverts.append(self._withdrawing("approve"))
            if not form.later:
                # An approval's description stays when it is undone, so that nothing has to be typed again.
                reverts += self._describe(session, form, keeps_text=is_new)
            headline, stored = self._headline(session), description_of(session, self.members.candidate_id)
            self.queues.read_totals(session)
        self._record(f"the {'approval' if is_new else 'description'} of {headline}", reverts)
        return f"Approved {headline}, to describe later." if form.later else f"Approved {headline}. {stored}"

    def describe(self, form: DescriptionForm) -> str:
        """Saves an approved triplet's description, and moves on from it."""
        with self._writing() as session:
            standing = decision_in_force(session, self.members.candidate_id)
            if not standing or standing["action"] != "approve":
                raise Conflict("This triplet is no longer approved. Look at it again.")
            reverts = self._describe(session, form)
            headline, stored = self._headline(session), description_of(session, self.members.candidate_id)
            self.queues.read_totals(session)
        # It still fits the filters, but the curator is done with it. That is a step to undo even if nothing changed.
        if self.queues.skip(self.queue, self.members) or reverts:
            self._record(f"the description of {headline}", [*reverts, lambda _: self._unskip()])
        return f"Described {headline}. {stored}"

    def reject(self, reason: str, seen_decision: int) -> str:
        """Rejects the candidate. Rejecting a swap leaves the candidate that it was made from in the queue."""
        with self._writing() as session:
            reverts = []
            if not repeated_decision(session, self.members, "reject", self.person):
                check_not_open(session, self.members)
                check_decision_seen(session, self.members, seen_decision)
                reject(session, self.members, self.person, reason, "mended" if self.is_swap else None)
                reverts.append(self._withdrawing("reject"))
            headline, stored = self._headline(session), history(session, self.members.candidate_id)[0]["reason"]
        self._record(f"the rejection of {headline}", reverts)
        return f"Rejected {headline}{f': {stored}' if stored else ''}."

    def judge(self, is_same_event: bool, reason: str, seen_hashes: Sequence[str]) -> str:
        """Answers as one of two curators. The notice is the same whatever the other has said."""
        with self._transaction() as session:
            is_new = judge(session, self.members, is_same_event, self.person, reason, seen_hashes)
            judging, headline = judging_of(session, self.members.candidate_id), self._headline(session)
            self.queues.read_totals(session)
        if judging.is_open:
            self.queues.note_first_judgement(self.queue, self.members)
        else:
            self.queues.note_decision(self.queue, self.members, self.members if is_same_event else ())
        if is_new:
            self._record(f"the judgement of {headline}", [lambda later: take_back(later, self.members, self.person)])
        return f"Judged {headline}: {'one event' if is_same_event else 'not one event'}."

    def skip(self, headline: str) -> str:
        """Passes over the candidate. That needs no store, so it never waits for a run."""
        if self.queues.skip(self.queue, self.members):
            self.stacks.record("queue", Action(f"the skip of “{headline}”", self.address, self._unskip))
        return f"Skipped “{headline}”."

    def withdraw(self, decision_id: int) -> str:
        """Withdraws the decision that the page showed, whoever made it."""
        with self.queues.store.writing() as session:
            reverts: list[Revert] = []
            withdrawn = repeated_undo(session, self.members, self.person, decision_id)
            if not withdrawn:
                withdrawn = undo(session, self.members, self.person, seen=decision_id)
                reverts.append(lambda later: restore(later, withdrawn, self.person))
            what = f"{withdrawn['decided_by']}’s {_NOUNS[withdrawn['action']]} of {self._headline(session)}"
        self.queues.mark_outdated()
        self._record(f"the withdrawal of {what}", reverts)
        return f"Withdrew {what}."

    @contextmanager
    def _writing(self, taken: Collection[str] = ()) -> Iterator[Session]:
        """A transaction, after which the queues move on."""
        with self._transaction() as session:
            yield session
        self.queues.note_decision(self.queue, self.members, taken)

    @contextmanager
    def _transaction(self) -> Iterator[Session]:
        try:
            with self.queues.store.writing() as session:
                yield session
        except Conflict:
            self.queues.mark_outdated()
            raise

    def _describe(self, session: Session, form: DescriptionForm, keeps_text: bool = False) -> list[Revert]:
        candidate_id = self.members.candidate_id
        text_before, notes_before = written_description(session, candidate_id), entity_notes(session)
        form.save(session, self.members, self.person)
        text, notes = written_description(session, candidate_id), entity_notes(session)
        before, after = notes_before.changed_in(notes), notes.changed_in(notes_before)

        def restore_text(later: Session) -> None:
            if (stored := written_description(later, candidate_id)) and stored != text:
                raise Conflict(f"{stored['described_by']} has described it again since.")
            empty: Row = {"main_event": None, "mentions": [], "described_by": self.person}
            write_description(later, candidate_id, text_before or empty)

        reverts: list[Revert] = [restore_text] if text != text_before and not keeps_text else []
        if before != after:
            reverts.append(lambda later: restore_notes(later, before, after, self.person))
        return reverts

    def _withdrawing(self, action: str) -> Revert:
        def withdraw(later: Session) -> None:
            standing = decision_in_force(later, self.members.candidate_id)
            if not (standing and standing["action"] == action and is_same_person(standing["decided_by"], self.person)):
                raise Conflict("It has been withdrawn since.")
            undo(later, self.members, self.person)

        return withdraw

    def _unskip(self) -> None:
        self.queues.unskip(self.queue, [self.members])

    def _record(self, label: str, reverts: list[Revert]) -> None:
        def revert() -> None:
            with self.queues.store.writing() as session:
                for each in reverts:
                    each(session)
            self.queues.mark_outdated()

        if reverts:
            self.stacks.record("queue", Action(label, self.address, revert))

    def _headline(self, session: Session) -> str:
        first_id = self.members.first_id
        return f"“{headlines(session, [first_id])[first_id]['title']}”"


ThisCurator = Annotated[Curator, Depends()]
