"""The sentences, articles and article groups that detectors read, their tokens, and their gold spans.

Texts carry no labels, so context cannot give an answer away. Tokens are what models mark and evaluations count; the
smaller units that an encoder reads are called word pieces.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from triptych.tasks.text.words import TOKEN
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
class ArticleGroup:
    """Articles that a model reads together: a triplet, or a single article."""

    group_id: str
    articles: tuple[Article, ...]
    context: tuple[Article, ...] = ()
    """Other outlets' reports of the event, which a model may read but does not score."""

    @property
    def sentences(self) -> list[Sentence]:
        """Return the sentences to be scored, article by article."""
        return [sentence for article in self.articles for sentence in article.sentences]


Labels = Mapping[Sentence, Mapping[BiasType, tuple[Offsets, ...]]]
"""Each sentence's gold spans of both types. An unbiased sentence has two empty tuples."""


@dataclass(frozen=True)
class Gold:
    """The groups whose gold standard is complete, and its spans."""

    groups: tuple[ArticleGroup, ...]
    labels: Labels


def article_of(
    article_id: str, outlet: str, title: str, text: str, bounds: Iterable[tuple[int, int]] | None = None
) -> Article:
    """Make an article from a body with one paragraph a line, split into sentences unless their bounds are given."""
    from triptych.tasks.text.sentences import sentence_spans  # The command line imports this module for its help.

    sentences, paragraph, counted = [], 0, 0
    for index, (start, end) in enumerate(sentence_spans(text) if bounds is None else bounds):
        paragraph, counted = paragraph + text.count("\n", counted, start), start
        if text[start:end].strip():
            sentences.append(Sentence(article_id, index, paragraph, text[start:end]))
    return Article(article_id, outlet, title, tuple(sentences))


def tokens_in(text: str) -> list[Offsets]:
    """Return where each token of a text begins and ends."""
    return [Offsets(*match.span()) for match in TOKEN.finditer(text)]


def covered(tokens: Sequence[Offsets], spans: Sequence[Offsets]) -> list[bool]:
    """Tell, for each token, whether it overlaps any of the spans."""
    return [any(span.start < token.end and token.start < span.end for span in spans) for token in tokens]


def joined(tokens: Sequence[Offsets], marked: Iterable[bool]) -> tuple[Offsets, ...]:
    """Return a span for each run of marked tokens."""
    runs = groupby(zip(tokens, marked, strict=True), key=lambda pair: pair[1])
    marked_runs = ([token for token, _ in run] for is_marked, run in runs if is_marked)
    return tuple(Offsets(run[0].start, run[-1].end) for run in marked_runs)
