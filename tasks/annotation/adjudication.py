"""Settles two finished annotations into a gold standard. The originals are only read."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.annotation.blind import LETTERS, Json
from triptych.tasks.annotation.editing import SheetEditor, Spans
from triptych.warehouse.annotation.entries import ArticleSpan, entries_of
from triptych.warehouse.annotation.labels import Question
from triptych.warehouse.annotation.sheets import Sheet, in_force, sheets_on
from triptych.warehouse.detection import add_origins, suggested_spans

Ruling = Literal["first", "second", "both", "neither"]
Rulings = Mapping[str, Ruling | None]
"""By the pair's key. None is no ruling."""


class SpanPair(NamedTuple):
    """Two annotators' overlapping spans, or a span that only one marked. Each pair gets one ruling."""

    key: str
    first: ArticleSpan | None
    second: ArticleSpan | None
    """None where only the other annotator marked these words."""

    @property
    def is_agreed(self) -> bool:
        """Tells whether both marked the same words with the same labels."""
        return bool(self.first and self.second and _agree(self.first, self.second))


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
    """The pairs of spans that a gold sheet must settle, and the rulings on them."""

    def __init__(self, editor: SheetEditor) -> None:
        if editor.sheet.kind != "adjudicated":
            raise TriptychError("This is not an adjudication. Open one from the Adjudicate page.")
        self.editor = editor
        self.sheets = in_force(sheets_on(editor.session, editor.sheet.edition), "annotated")
        self.originals = list(entries_of(editor.session, [sheet.sheet_id for sheet in self.sheets]).values())
        first, second = self.originals
        self.pairs = {pair.key: pair for pair in pair_spans(first.spans, second.spans)}

    def shown(self, suggestions: Iterable[Suggestion] = ()) -> Json:
        """Returns what an adjudicator's page needs beyond what an annotator's does."""
        triplet = self.editor.triplet
        # In the order of reading, since that of the positions would tell each article's panel.
        suggestions = sorted(suggestions, key=lambda each: triplet.article_at(each.position))
        return {
            "annotators": [sheet.opened_by for sheet in self.sheets],
            "their_answers": [triplet.shown_answers(entries.answers) for entries in self.originals],
            "their_letters": list(map(self._letters_here, self.sheets)),
            "pairs": [self._shown(pair) for pair in self.pairs.values()],
            "rulings": {key: self._ruling(key) for key in self.pairs},
            "suggestions": [
                {**triplet.shown_place(*each[:4]), "label": f"{each.bias_type} ({each.model} model)"}
                for each in suggestions
            ],
        }

    def save_rulings(self, rulings: Rulings, seen: Rulings) -> None:
        """Stores rulings or takes them back. The spans that they keep come in the same change."""
        if rulings.keys() - self.pairs.keys():
            raise TriptychError("This triplet has no such pair of spans. Reload the page.")
        changed = {key: ruling for key, ruling in rulings.items() if ruling != self._ruling(key)}
        for key, ruling in changed.items():
            if self._ruling(key) != seen.get(key):
                self._refuse(self.pairs[key], ruling)
        self.editor.write_answers({_question(key): ruling for key, ruling in changed.items()})

    def record_origins(self, spans: Spans) -> None:
        """Records the models that suggest the sentence of each span about to be added, unless an annotator made it."""
        triplet = self.editor.triplet
        theirs = {f"{key}-{side}" for key in self.pairs for side in ("first", "second")}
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
        if unsettled := sum(not self._ruling(key) for key in self.pairs):
            raise TriptychError(f"Settle every span first: {unsettled} left.")

    def _ruling(self, key: str) -> str | None:
        return self.editor.entries.answers.get(_question(key))

    def _refuse(self, pair: SpanPair, ruling: Ruling | None) -> None:
        first, second = (f"“keep {sheet.opened_by}’s”" for sheet in self.sheets)
        named = {"first": first, "second": second, "both": "“keep both”", "neither": "“keep neither”", None: "none"}
        triplet = self.editor.triplet
        words = triplet.quoted_words(triplet.shown_span(next(filter(None, (pair.first, pair.second)))))
        stored = self._ruling(pair.key)
        self.editor.refuse(_question(pair.key), f"the ruling on {words}", named[stored], named[ruling])

    def _letters_here(self, original: Sheet) -> str:
        """What the gold sheet calls an annotator's A, B and C. Sheets from before letters were shared may differ."""
        return "".join(LETTERS[self.editor.sheet.lettering.index(position)] for position in original.lettering)

    def _shown(self, pair: SpanPair) -> Json:
        sides = [placed and self.editor.triplet.shown_span(placed).model_dump() for placed in (pair.first, pair.second)]
        return {"key": pair.key, "sides": sides, "is_agreed": pair.is_agreed}


def pair_spans(first: Mapping[str, ArticleSpan], second: Mapping[str, ArticleSpan]) -> list[SpanPair]:
    """Pairs two annotators' spans, given by key. Of overlapping spans, the most alike are paired first."""
    overlapping = [(ours, theirs) for ours in first for theirs in second if _overlap(first[ours], second[theirs]) > 0]
    overlapping.sort(key=lambda keys: (_likeness(first[keys[0]], second[keys[1]]), keys), reverse=True)
    first_left, second_left, pairs = dict(first), dict(second), []
    for ours, theirs in overlapping:
        if ours in first_left and theirs in second_left:
            pairs.append(SpanPair(fingerprint(ours, theirs), first_left.pop(ours), second_left.pop(theirs)))
    pairs += [SpanPair(fingerprint(key, ""), placed, None) for key, placed in first_left.items()]
    return pairs + [SpanPair(fingerprint("", key), None, placed) for key, placed in second_left.items()]


def _agree(ours: ArticleSpan, theirs: ArticleSpan) -> bool:
    """On the words and on every label. Notes are no label."""
    first, second = (
        (position, replace(span, notes=None, intermediary=(span.intermediary or "").casefold()))
        for position, span in (ours, theirs)
    )
    return first == second


def _likeness(ours: ArticleSpan, theirs: ArticleSpan) -> tuple[bool, bool, bool, float]:
    same_type, same_target = ours.span.bias_type == theirs.span.bias_type, ours.span.target == theirs.span.target
    return _agree(ours, theirs), same_type, same_target, _overlap(ours, theirs)


def _overlap(ours: ArticleSpan, theirs: ArticleSpan) -> float:
    """The shared part of all that the two cover; not above 0 for spans that are apart."""
    if (ours.position, ours.span.sentence_index) != (theirs.position, theirs.span.sentence_index):
        return 0
    starts, ends = (ours.span.start_offset, theirs.span.start_offset), (ours.span.end_offset, theirs.span.end_offset)
    return (min(ends) - max(starts)) / (max(ends) - min(starts))


def _question(key: str) -> Question:
    return Question("ruling", None, key)
