"""The texts that detectors read. They carry no labels, so context can never give an answer away."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from triptych.warehouse.annotation.labels import BiasType

BIAS_TYPES: tuple[BiasType, ...] = ("informational", "lexical")


class Offsets(NamedTuple):
    """Where some words start and end in a sentence, in code points, the end excluded."""

    start: int
    end: int


@dataclass(frozen=True)
class Sentence:
    article_id: str
    index: int
    """Its place in the article, from 0. Blank sentences are left out, so numbers can be skipped."""
    paragraph: int
    text: str


@dataclass(frozen=True)
class Article:
    article_id: str
    outlet: str
    """Empty for a text file."""
    title: str
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True)
class Story:
    """The reports of one event: a triplet, or a single article."""

    story_id: str
    articles: tuple[Article, ...]
    # Out of the repr, from which the ids of stored folds and models are made. A gold story has none.
    context: tuple[Article, ...] = field(default=(), repr=False)
    """Other outlets' reports of the event, which a model may read but does not score."""

    @property
    def sentences(self) -> list[Sentence]:
        """Return the sentences to be scored, article by article."""
        return [sentence for article in self.articles for sentence in article.sentences]


Labels = Mapping[Sentence, Mapping[BiasType, tuple[Offsets, ...]]]
"""Each sentence's gold spans of both types. An unbiased sentence has two empty tuples."""


@dataclass(frozen=True)
class Gold:
    """The stories whose gold standard is complete, and its spans."""

    stories: tuple[Story, ...]
    labels: Labels


def article_of(article_id: str, outlet: str, title: str, text: str, bounds: Iterable[tuple[int, int]]) -> Article:
    """Make an article from a body with one paragraph a line, and the start and end of each sentence in it."""
    sentences, paragraph, counted = [], 0, 0
    for index, (start, end) in enumerate(bounds):
        paragraph, counted = paragraph + text.count("\n", counted, start), start
        if text[start:end].strip():
            sentences.append(Sentence(article_id, index, paragraph, text[start:end]))
    return Article(article_id, outlet, title, tuple(sentences))
