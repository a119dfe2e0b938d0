"""Precision, recall and F1 of the biased class, in percent."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from triptych.tasks.detection.detector import Predictions
from triptych.tasks.detection.models import Level
from triptych.tasks.detection.stories import Labels, Span
from triptych.tasks.detection.tokens import covered, joined, tokens_in
from triptych.warehouse.annotation.labels import BiasType


@dataclass(frozen=True)
class Counts:
    hits: int
    false_alarms: int
    misses: int

    @classmethod
    def of(cls, gold_and_predicted: Iterable[tuple[bool, bool]]) -> Self:
        pairs = Counter(gold_and_predicted)
        return cls(pairs[True, True], pairs[False, True], pairs[True, False])

    @property
    def precision(self) -> float:
        return 100 * self.hits / max(1, self.hits + self.false_alarms)

    @property
    def recall(self) -> float:
        return 100 * self.hits / max(1, self.hits + self.misses)

    @property
    def f1(self) -> float:
        return 200 * self.hits / max(1, 2 * self.hits + self.false_alarms + self.misses)


def score(labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType) -> Counts:
    """`token` counts the words of sentences with a gold span of the type; `pipeline`, those of all sentences."""
    if level == "sentence":
        return Counts.of((bool(labels[each][bias_type]), predictions[each][bias_type].is_biased) for each in labels)
    sentences = _marked_words(labels, predictions, level, bias_type)
    return Counts.of(pair for _, in_gold, marked in sentences for pair in zip(in_gold, marked, strict=True))


def score_spans(labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType) -> Counts:
    """As `score`, but a hit is a whole run of marked words whose first and last are both right."""
    pairs = []
    for tokens, in_gold, marked in _marked_words(labels, predictions, level, bias_type):
        gold, predicted = set(joined(tokens, in_gold)), set(joined(tokens, marked))
        pairs += [(span in gold, span in predicted) for span in gold | predicted]
    return Counts.of(pairs)


def best_threshold(scores: Sequence[float], truths: Sequence[bool]) -> tuple[float, float]:
    """The threshold of highest F1, halfway between two neighbouring scores, and that F1."""
    ranked = sorted(zip(scores, truths, strict=True), reverse=True)
    biased, hits, best = sum(truths), 0, (0.5, 0.0)
    for taken, ((lowest, truth), (following, _)) in enumerate(pairwise([*ranked, (0.0, False)]), 1):
        hits += truth
        if following < lowest and (f1 := Counts(hits, taken - hits, biased - hits).f1) > best[1]:
            best = (lowest + following) / 2, f1
    return best


def _marked_words(
    labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType
) -> Iterator[tuple[list[Span], list[bool], list[bool]]]:
    for sentence, spans in labels.items():
        gold, predicted = spans[bias_type], predictions[sentence][bias_type]
        if gold or level == "pipeline":
            tokens = tokens_in(sentence.text)
            marked = predicted.spans if level == "token" or predicted.is_biased else ()
            yield tokens, covered(tokens, gold), covered(tokens, marked)
