"""Turns a sheet into what its page is sent, with nothing that reveals an outlet, and turns the page's spans back.

On a page an article is its place in the sheet's shuffled order, and an entity or a question is a number.
Nothing else of a triplet reaches the browser.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.annotation.masking import Masker
from triptych.tasks.annotation.words import lines_of
from triptych.warehouse.annotation.entries import ArticleSpan
from triptych.warehouse.annotation.labels import CHOICES, Aim, BiasType, Polarity, Question, Sentiment, Span
from triptych.warehouse.annotation.sheets import Sheet
from triptych.warehouse.annotation.texts import FrozenText

LETTERS = "ABC"
LONGEST_NOTE = 2000

Json = dict[str, Any]
Item = TypeVar("Item")


class PageSpan(BaseModel):
    """A span as a page gives it: by the numbers of its article, line, first and last word, and target."""

    article: int = Field(ge=0, le=2)
    line: int = Field(ge=0)
    """0 is the title."""
    first: int
    last: int
    bias_type: BiasType
    target: int
    polarity: Polarity
    aim: Aim = "direct"
    intermediary: str = Field("", max_length=200)
    intermediary_sentiment: Sentiment = "neutral"
    is_quote: bool = False
    speaker: int | Literal["other_neutral", "other_pro", "other_anti"] = "other_neutral"
    notes: str = Field("", max_length=3 * LONGEST_NOTE)
    """A gold span may hold both annotators' notes."""


class BlindTriplet:
    """A sheet's three articles, shuffled and masked, with its entities and questions."""

    def __init__(self, sheet: Sheet, texts: list[FrozenText], masker: Masker) -> None:
        self.sheet, self.masker = sheet, masker
        self.texts = [texts[position - 1] for position in sheet.reading_order]
        self.lines = [lines_of(text, masker) for text in self.texts]
        mentioned = Counter(mention["entity"] for mention in sheet.mentions)
        self.entities: list[str] = sorted(mentioned, key=lambda name: (-mentioned[name], name))
        self.questions = self._questions()

    @property
    def wording(self) -> str:
        """Fingerprints the words as shown. A page sends that back, to show that it numbers them alike."""
        return fingerprint(self.shown_articles())

    @property
    def letters(self) -> list[str]:
        """Returns what each article is called, in the order of reading."""
        return [LETTERS[self.sheet.lettering.index(position)] for position in self.sheet.reading_order]

    def shown_articles(self) -> list[list[Json]]:
        """Returns each article's lines of masked words."""
        return [
            [{"words": [word.shown for word in line.words], "opens_paragraph": line.opens_paragraph} for line in lines]
            for lines in self.lines
        ]

    def shown_questions(self, *, prior: bool) -> list[Json]:
        """Returns the questions that are asked before reading, or else those that are asked after."""
        return [
            {
                "number": number,
                "kind": kind,
                "article": self.article_at(position) if position else None,
                "subject": subject and self.masker.hide(subject),
                "choices": CHOICES.get(kind),
            }
            for number, (kind, position, subject) in enumerate(self.questions)
            if (kind == "prior") == prior
        ]

    def shown_answers(self, answers: Mapping[Question, str]) -> dict[int, str]:
        """Returns answers by their questions' numbers."""
        return {number: answers[asked] for number, asked in enumerate(self.questions) if asked in answers}

    def shown_spans(self, spans: Mapping[str, ArticleSpan]) -> dict[str, Json]:
        """Returns stored spans as a page takes them, by key."""
        return {key: self.shown_span(placed).model_dump() for key, placed in spans.items()}

    def shown_span(self, placed: ArticleSpan) -> PageSpan:
        """Returns a stored span with numbers in place of its article, words and entities."""
        position, span = placed
        labels = {name: value for name, value in vars(span).items() if value is not None}
        labels["target"] = self.entities.index(span.target)
        if span.speaker in self.entities:
            labels["speaker"] = self.entities.index(span.speaker)
        place = self.shown_place(position, span.sentence_index, span.start_offset, span.end_offset)
        return PageSpan(**labels, **place)

    def shown_place(self, position: int, sentence_index: int | None, start: int, end: int) -> Json:
        """Returns the article, line and words that some offsets cover."""
        article, line = self.article_at(position), 0 if sentence_index is None else sentence_index + 1
        first, last = self.lines[article][line].words_between(start, end)
        return {"article": article, "line": line, "first": first, "last": last}

    def quoted_words(self, span: PageSpan) -> str:
        """Returns a span's masked words in quotation spans, for a message."""
        words = self.lines[span.article][span.line].words[span.first : span.last + 1]
        return f"“{''.join(word.shown for word in words).strip()}”"

    def describe_place(self, placed: ArticleSpan) -> str:
        """Names a span by its words and article, for a message."""
        span = self.shown_span(placed)
        return f"{self.quoted_words(span)} in article {self.letters[span.article]}"

    def describe_span(self, given: PageSpan) -> str:
        """Gives a span's words and all its labels, for a message."""
        span, hide = self.span_from(given), self.masker.hide
        labels = [span.bias_type, f"{span.polarity} toward {hide(span.target)}", span.aim.replace("_", " ")]
        labels += [f"through {span.intermediary}, {span.intermediary_sentiment}"] if span.intermediary else []
        labels += [f"quoting {hide(span.speaker).replace('_', ' ')}"] if span.speaker else []
        labels += [f"note “{span.notes}”"] if span.notes else []
        return f"{self.quoted_words(given)} ({'; '.join(labels)})"

    def describe_question(self, asked: Question) -> str:
        """Names a question, for a message."""
        subject = self.masker.hide(asked.subject or "the main event")
        if not asked.position:
            return f"the feeling toward {subject}"
        what = f"polarity toward {subject}" if asked.kind == "polarity" else asked.kind
        return f"article {self.letters[self.article_at(asked.position)]}’s {what}"

    def span_from(self, given: PageSpan) -> Span:
        """Returns the span to store, without the fields that do not apply. A page keeps those in case they do."""
        line = _pick(self.lines[given.article], given.line, "sentence")
        start, end = line.offsets(given.first, given.last)
        is_indirect = given.aim != "direct"
        speaker = _pick(self.entities, given.speaker, "entity") if isinstance(given.speaker, int) else given.speaker
        return Span(
            sentence_index=line.sentence_index,
            start_offset=start,
            end_offset=end,
            bias_type=given.bias_type,
            target=_pick(self.entities, given.target, "entity"),
            polarity=given.polarity,
            aim=given.aim,
            intermediary=(given.intermediary.strip() or None) if is_indirect else None,
            intermediary_sentiment=given.intermediary_sentiment if is_indirect else None,
            is_quote=given.is_quote,
            speaker=speaker if given.is_quote else None,
            notes=given.notes.strip() or None,
        )

    def question(self, number: int) -> Question:
        """Returns the question that a page means by a number."""
        return _pick(self.questions, number, "question")

    def article_at(self, position: int) -> int:
        """Returns the place in the order of reading of the article at a position."""
        return self.sheet.reading_order.index(position)

    def _questions(self) -> list[Question]:
        """Prior feelings are personal, so a gold standard has none."""
        asked = [Question("prior", None, name) for name in self.entities if self.sheet.kind == "annotated"]
        for position in self.sheet.reading_order:
            own = [name for name in self.entities if {"position": position, "entity": name} in self.sheet.mentions]
            asked += [Question("polarity", position, subject) for subject in (None, *own)]
            asked += [Question("stance", position), Question("notes", position)]
        return asked


def _pick(items: list[Item], number: int, what: str) -> Item:
    if not 0 <= number < len(items):
        raise TriptychError(f"This triplet has no {what} {number}. Reload the page.")
    return items[number]
