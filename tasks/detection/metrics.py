"""Counts a model's right and wrong answers, and finds the threshold of best F1.

The view `evaluation_folds` turns the counts into precision, recall and F1.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import Self

import numpy as np
from scipy.stats import hmean
from sklearn.metrics import precision_recall_curve

from triptych.tasks.detection.detector import Predictions
from triptych.tasks.detection.models import Level, ModelType
from triptych.tasks.detection.texts import Labels, Offsets, covered, joined, tokens_in
from triptych.warehouse.annotation.labels import BiasType
from triptych.warehouse.session import Row


@dataclass(frozen=True)
class ConfusionCounts:
    """How often a model and the gold standard both found bias, how often only the model, and how often only gold."""

    hits: int
    false_alarms: int
    misses: int

    @classmethod
    def of(cls, gold_and_predicted: Iterable[tuple[bool, bool]]) -> Self:
        """Count pairs of what the gold standard says and what the model says."""
        pairs = Counter(gold_and_predicted)
        return cls(pairs[True, True], pairs[False, True], pairs[True, False])


def score(labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType) -> ConfusionCounts:
    """Count sentences at the sentence level, and tokens at the other two.

    The token level takes only the sentences with a gold span of the type. The pipeline level takes all of them.
    """
    if level == "sentence":
        return ConfusionCounts.of(
            (bool(labels[each][bias_type]), predictions[each][bias_type].is_biased) for each in labels
        )
    sentences = _marked_tokens(labels, predictions, level, bias_type)
    return ConfusionCounts.of(pair for _, in_gold, marked in sentences for pair in zip(in_gold, marked, strict=True))


def score_spans(labels: Labels, predictions: Predictions, level: Level, bias_type: BiasType) -> ConfusionCounts:
    """Count whole spans. A span is a hit only if its first and last tokens are both right."""
    pairs = []
    for tokens, in_gold, marked in _marked_tokens(labels, predictions, level, bias_type):
        gold, predicted = set(joined(tokens, in_gold)), set(joined(tokens, marked))
        pairs += [(span in gold, span in predicted) for span in gold | predicted]
    return ConfusionCounts.of(pairs)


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


def all_counts(model: ModelType, labels: Labels, predictions: Predictions) -> Iterator[Row]:
    """Yield the counts of every level, type of bias and unit at which a model is scored."""
    for level, bias_type in product(model.levels, model.bias_types):
        measures = {"sentence": score} if level == "sentence" else {"word": score, "span": score_spans}
        for unit, measure in measures.items():
            counts = measure(labels, predictions, level, bias_type)
            yield {"level": level, "bias_type": bias_type, "unit": unit, **asdict(counts)}


def best_threshold(scores: Sequence[float], truths: Sequence[bool]) -> tuple[float, float]:
    """Return the threshold with the highest F1, and that F1 from 0 to 1. It lies halfway between two scores."""
    if not any(truths):
        return 0.5, 0.0
    precisions, recalls, lowest_taken = precision_recall_curve(truths, scores)
    f1s = hmean([precisions, recalls])[:-1]
    best = np.flatnonzero(f1s == f1s.max())[-1]
    return float(lowest_taken[best] + (lowest_taken[best - 1] if best else 0)) / 2, float(f1s[best])
