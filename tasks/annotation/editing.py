"""Saves changes to a sheet, and checks that it is complete.

Each change comes with what its page showed in the same places. It is refused if the sheet holds neither that nor the
change itself, so no window overwrites another's work unseen, and a change can be sent twice.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NoReturn
from urllib.parse import urlsplit

from triptych.config.errors import TriptychError
from triptych.tasks.annotation.blind import BlindTriplet, PageSpan
from triptych.tasks.annotation.masking import Masker
from triptych.warehouse.annotation.entries import Entries, add_answers, add_spans, entries_of, last_author, remove_spans
from triptych.warehouse.annotation.labels import CHOICES, Question
from triptych.warehouse.annotation.sheets import Sheet
from triptych.warehouse.annotation.texts import frozen_texts
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.session import Session
from triptych.warehouse.study import named_study

Spans = Mapping[str, PageSpan | None]
"""By key. None is no span."""
Answers = Mapping[int, str | None]
"""By the question's number. None is no answer."""


class SheetEditor:
    """Checks and stores one person's changes to one sheet, within the caller's transaction."""

    def __init__(self, session: Session, sheet: Sheet, person: str) -> None:
        self.session, self.sheet, self.person = session, sheet, person
        texts = frozen_texts(session, [sheet.decision_id])[sheet.decision_id]
        hosts = [urlsplit(text.url).hostname or "" for text in texts]
        story = "\n".join(f"{text.title}\n{text.text}" for text in texts)
        self.triplet = BlindTriplet(sheet, texts, Masker(named_study(session).outlets, hosts, story))

    @cached_property
    def entries(self) -> Entries:
        """Reads the sheet's spans and answers, as they stood before this editor wrote anything."""
        return entries_of(self.session, [self.sheet.sheet_id])[self.sheet.sheet_id]

    @property
    def may_read(self) -> bool:
        """Tells whether the articles may be sent, which they may once every prior feeling is stored."""
        return all(asked in self.entries.answers for asked in self.triplet.questions if asked.kind == "prior")

    def save_spans(self, spans: Spans, seen: Spans, wording: str) -> None:
        """Stores or removes spans. `wording` shows that the page numbers the words as this editor does."""
        if not spans:
            return
        self._check_may_read()
        if wording != self.triplet.wording:
            raise Conflict("Other words are masked than when this page was opened. Reload it.")
        changed = {key: span for key, span in spans.items() if self._is_changed(key, seen.get(key), span)}
        if changed:
            self.sheet.check_unfinished()
        sheet_id, texts, span_from = self.sheet.sheet_id, self.triplet.texts, self.triplet.span_from
        if kept := [(sheet_id, key, texts[each.article], span_from(each)) for key, each in changed.items() if each]:
            add_spans(self.session, kept, self.person)
        if removed := [key for key, span in changed.items() if not span]:
            remove_spans(self.session, sheet_id, removed, self.person)

    def save_answers(self, answers: Answers, seen: Answers | None = None) -> None:
        """Stores answers or takes them back. Prior feelings are fixed as soon as they open the articles."""
        given, shown = (
            {self.triplet.question(number): (said or "").strip() or None for number, said in each.items()}
            for each in (answers, seen or {})
        )
        changed = {asked: said for asked, said in given.items() if said != self.entries.answers.get(asked)}
        for asked, said in changed.items():
            if asked.kind != "prior":
                self._check_may_read()
            elif self.may_read:
                raise Conflict("Your feelings are asked before reading, so they cannot change now.")
            if (stored := self.entries.answers.get(asked)) != shown.get(asked):
                theirs, yours = (f"“{each}”" if each else "no answer" for each in (stored, said))
                self.refuse(asked, self.triplet.describe_question(asked), theirs, yours)
        self.write_answers(changed)

    def refuse(self, entry: str | Question, what: str, theirs: str, yours: str) -> NoReturn:
        """Raises a conflict that gives both versions in full, so that the refused one can be entered again."""
        last = last_author(self.session, self.sheet.sheet_id, entry)
        if not last:
            raise Conflict(f"This change follows from one that was not saved. Yours was {yours}.")
        raise Conflict(
            f"In another window, at {last['noted_at']:%Y-%m-%d %H:%M} UTC, {last['noted_by']} set {what} to {theirs}. "
            f"That stands. Yours was {yours}."
        )

    def write_answers(self, answers: Mapping[Question, str | None]) -> None:
        """Stores answers that the caller has checked against what their page showed."""
        if answers:
            self.sheet.check_unfinished()
            add_answers(self.session, [(self.sheet.sheet_id, *each) for each in answers.items()], self.person)

    def check_complete(self) -> None:
        """Refuses a sheet that lacks an answer, or has a span that is incomplete or marked twice."""
        answers, spans = self.entries.answers, self.entries.spans.values()
        if missing := [asked for asked in self.triplet.questions if asked.kind in CHOICES and asked not in answers]:
            raise TriptychError(f"Answer every question first: {len(missing)} left.")
        if len({said for asked, said in answers.items() if asked.kind == "stance"}) < 3:
            raise TriptychError("Put one article on the left, one in the center and one on the right.")
        counts = Counter(placed.identity for placed in spans)
        for placed in spans:
            if placed.span.aim != "direct" and not placed.span.intermediary:
                raise TriptychError(f"{self.triplet.describe_place(placed)} is indirect. Name its intermediary first.")
            if counts[placed.identity] > 1:
                raise TriptychError(
                    f"{self.triplet.describe_place(placed)} is marked twice with one type and target. "
                    "Remove one first. If this page shows only one, reload it."
                )

    def _is_changed(self, key: str, seen: PageSpan | None, given: PageSpan | None) -> bool:
        placed = self.entries.spans.get(key)
        stored = placed and self.triplet.shown_span(placed)
        theirs, shown, yours = (each and (each.article, self.triplet.span_from(each)) for each in (stored, seen, given))
        if theirs not in (shown, yours):
            versions = (self.triplet.describe_span(each) if each else "no span" for each in (stored, given))
            self.refuse(key, "this span", *versions)
        return theirs != yours

    def _check_may_read(self) -> None:
        if not self.may_read:
            raise Conflict("Say how you feel about each entity first. Reload the page.")
