"""Counts a model's right and wrong answers. The view `evaluation_folds` turns them into precision, recall and F1."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from triptych.tasks.detection.detector import Predictions
from triptych.tasks.detection.models import Level
from triptych.tasks.detection.stories import Labels, Offsets
from triptych.tasks.detection.tokens import covered, joined, tokens_in
from triptych.warehouse.annotation.labels import BiasType


@dataclass(frozen=True)
class Counts:
    """How often a model and the gold standard both found bias, how often only the model, and how often only gold."""

    hits: int
    false_alarms: int
    misses: int

    @classmethod
    def of(cls, gold_and_predicted: Iterable[tuple[bool, bool]]) -> Self:
        """Count pairs of what the gold standard says and what the model says."""
        pairs = Counter(gold_and_predicted)
        return cls(pairs[True, True], pairs[False, True], pairs[True, False])


def score(labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType) -> Counts:
    """Count sentences at the sentence level, and tokens at the other two.

    The token level takes only the sentences with a gold span of the type. The pipeline level takes all of them.
    """
    if level == "sentence":
        return Counts.of((bool(labels[each][bias_type]), predictions[each][bias_type].is_biased) for each in labels)
    sentences = _marked_tokens(labels, predictions, level, bias_type)
    return Counts.of(pair for _, in_gold, marked in sentences for pair in zip(in_gold, marked, strict=True))


def score_spans(labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType) -> Counts:
    """Count whole spans. A span is a hit only if its first and last tokens are both right."""
    pairs = []
    for tokens, in_gold, marked in _marked_tokens(labels, predictions, level, bias_type):
        gold, predicted = set(joined(tokens, in_gold)), set(joined(tokens, marked))
        pairs += [(span in gold, span in predicted) for span in gold | predicted]
    return Counts.of(pairs)


def _marked_tokens(
    labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType
) -> Iterator[tuple[list[Offsets], list[bool], list[bool]]]:
    """Yield each scored sentence's tokens, whether gold marks each, and whether the model does."""
    for sentence, spans in labels.items():
        gold, predicted = spans[bias_type], predictions[sentence][bias_type]
        if gold or level == "pipeline":
            tokens = tokens_in(sentence.text)
            marked = predicted.spans if level == "token" or predicted.is_biased else ()
            yield tokens, covered(tokens, gold), covered(tokens, marked)
