"""Settles two finished annotations into a gold standard. The originals are only read."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from triptych.config.errors import TriptychError
from triptych.tasks.annotation.blind import LETTERS, Json
from triptych.tasks.annotation.disputes import Dispute, disputes_between
from triptych.tasks.annotation.editing import SheetEditor, Spans
from triptych.warehouse.annotation.entries import entries_of
from triptych.warehouse.annotation.labels import Question
from triptych.warehouse.annotation.sheets import Sheet, in_force, sheets_on
from triptych.warehouse.detection import add_origins, suggested_spans

Ruling = Literal["first", "second", "both", "neither"]
Rulings = Mapping[str, Ruling | None]
"""By the dispute's key. None is no ruling."""


class Suggestion(NamedTuple):
    """Words that a model would mark. Only adjudicators are shown them, and they need no ruling."""

    position: int
    sentence_index: int | None
    start_offset: int
    end_offset: int
    bias_type: str
    model: str


def suggestions_on(editor: SheetEditor) -> list[Suggestion]:
    """Reads what models mark in a sheet's triplet."""
    rows = suggested_spans(editor.session, editor.sheet.candidate_id, editor.sheet.decision_id)
    return [Suggestion(**row) for row in rows]


class Adjudication:
    def __init__(self, editor: SheetEditor) -> None:
        if editor.sheet.kind != "adjudicated":
            raise TriptychError("This is not an adjudication. Open one from the Adjudicate page.")
        self.editor = editor
        self.sheets = in_force(sheets_on(editor.session, editor.sheet.edition), "annotated")
        self.originals = list(entries_of(editor.session, [sheet.sheet_id for sheet in self.sheets]).values())
        first, second = self.originals
        self.disputes = {dispute.key: dispute for dispute in disputes_between(first.marks, second.marks)}

    def shown(self, suggestions: Iterable[Suggestion] = ()) -> Json:
        """Returns what an adjudicator's page needs beyond what an annotator's does."""
        triplet = self.editor.triplet
        # In the order of reading, since that of the positions would tell each article's panel.
        suggestions = sorted(suggestions, key=lambda each: triplet.article_at(each.position))
        return {
            "annotators": [sheet.opened_by for sheet in self.sheets],
            "their_answers": [triplet.shown_answers(entries.answers) for entries in self.originals],
            "their_letters": list(map(self._letters_here, self.sheets)),
            "disputes": [self._shown(dispute) for dispute in self.disputes.values()],
            "rulings": {key: self._ruling(key) for key in self.disputes},
            "suggestions": [
                {**triplet.shown_place(*each[:4]), "label": f"{each.bias_type} ({each.model} model)"}
                for each in suggestions
            ],
        }

    def save_rulings(self, rulings: Rulings, seen: Rulings) -> None:
        """Stores rulings or takes them back. The spans that they keep come in the same change."""
        if rulings.keys() - self.disputes.keys():
            raise TriptychError("This triplet has no such pair of spans. Reload the page.")
        news = {key: ruling for key, ruling in rulings.items() if ruling != self._ruling(key)}
        for key, ruling in news.items():
            if self._ruling(key) != seen.get(key):
                self._refuse(self.disputes[key], ruling)
        self.editor.write_answers({_question(key): ruling for key, ruling in news.items()})

    def record_origins(self, spans: Spans) -> None:
        """Records the models that suggest the sentence of each span about to be added, unless an annotator made it."""
        triplet = self.editor.triplet
        theirs = {f"{key}-{side}" for key in self.disputes for side in ("first", "second")}
        suggested = [(triplet.shown_place(*each[:4]), each.model) for each in suggestions_on(self.editor)]
        origins = [
            (key, model)
            for key, span in spans.items()
            for place, model in suggested
            if span and key not in theirs and (span.article, span.line) == (place["article"], place["line"])
        ]
        add_origins(self.editor.session, self.editor.sheet.sheet_id, origins)

    def check_complete(self) -> None:
        """Refuses a gold standard while any of the annotators' spans has no ruling."""
        if unsettled := sum(not self._ruling(key) for key in self.disputes):
            raise TriptychError(f"Settle every span first: {unsettled} left.")

    def _ruling(self, key: str) -> str | None:
        return self.editor.entries.answers.get(_question(key))

    def _refuse(self, dispute: Dispute, ruling: Ruling | None) -> None:
        first, second = (f"“keep {sheet.opened_by}’s”" for sheet in self.sheets)
        named = {"first": first, "second": second, "both": "“keep both”", "neither": "“keep neither”", None: "none"}
        triplet = self.editor.triplet
        words = triplet.quoted_words(triplet.shown_mark(next(filter(None, (dispute.first, dispute.second)))))
        stored = self._ruling(dispute.key)
        self.editor.refuse(_question(dispute.key), f"the ruling on {words}", named[stored], named[ruling])

    def _letters_here(self, original: Sheet) -> str:
        """What the gold sheet calls an annotator's A, B and C. Sheets from before letters were shared may differ."""
        return "".join(LETTERS[self.editor.sheet.lettering.index(position)] for position in original.lettering)

    def _shown(self, dispute: Dispute) -> Json:
        sides = [mark and self.editor.triplet.shown_mark(mark).model_dump() for mark in (dispute.first, dispute.second)]
        return {"key": dispute.key, "sides": sides, "is_agreed": dispute.is_agreed}


def _question(key: str) -> Question:
    return Question("ruling", None, key)
