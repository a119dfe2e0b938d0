"""The fitted model of whether two articles report the same event, which events and triplets both rest on."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from triptych.tasks.alignment.arrays import Floats, Ints, pair_dots
from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.alignment.pairs import Features, Pairs
from triptych.tasks.alignment.window import WEIGHTS_FILE

Weights = dict[str, float]
"""A logistic regression: its `intercept`, and a weight for each measure of the features."""


@dataclass(frozen=True)
class AlignmentModel:
    """The weights of words' traits in term vectors, and three regressions that each build on the one before."""

    term_weights: dict[str, float]
    pair_alone: Weights
    pair_in_context: Weights
    triplet: Weights


def log_odds(weights: Weights, features: Features) -> Floats:
    """Weigh the features."""
    return np.asarray(weights["intercept"] + sum(weights[name] * values for name, values in features.items()), float)


def probability(odds: Floats) -> Floats:
    """Turn log odds into a probability."""
    return np.asarray(np.exp(-np.logaddexp(0, -odds)))


@cache
def shipped_model() -> AlignmentModel:
    """Load the weights that come with Triptych."""
    return AlignmentModel(**json.loads(WEIGHTS_FILE.read_bytes()))


class SameEvent:
    """Weighs a pair twice: on its own features, and then beside what that says of the corpus's close pairs."""

    def __init__(self, corpus: MonthArticles, close: Pairs, model: AlignmentModel) -> None:
        self._model = model
        self._context = Context(corpus, close, self._probabilities_alone(close))

    def features(self, pairs: Pairs) -> Features:
        """Return the pairs' own features together with that of their context."""
        return pairs.features | self._context.features(pairs, self._probabilities_alone(pairs))

    def log_odds(self, pairs: Pairs) -> Floats:
        """Return the log odds that each pair reports one event."""
        return log_odds(self._model.pair_in_context, self.features(pairs))

    def _probabilities_alone(self, pairs: Pairs) -> Floats:
        return probability(log_odds(self._model.pair_alone, pairs.features))


# Unrelated articles reach about this story cosine, so a corpus too thin to hold a rival earns no credit for that.
CHANCE_COSINE = 0.15
# An article counts towards the size of another's running story by how far their cosine exceeds this.
CROWD_COSINE = 0.1


class Context:
    """Is made from the close pairs, and the chance that each has on its own features."""

    def __init__(self, corpus: MonthArticles, close: Pairs, probabilities: Floats) -> None:
        size, self._outlets, self._days = len(corpus.days), corpus.outlets, corpus.days
        own, other = np.r_[close.left, close.right], np.r_[close.right, close.left]
        term_vectors, probabilities = np.tile(close.features["terms"], 2).astype(np.float32), np.tile(probabilities, 2)
        self._before = _highest(own, term_vectors * (corpus.days[other] < corpus.days[own]), size).clip(CHANCE_COSINE)
        # A reprint of the article itself says nothing against an outlet's own report.
        rivalry = probabilities * np.tile(~close.is_wire_copy, 2)
        self._best = _highest(own, rivalry, size)
        self._outlet_count = corpus.outlets.max() + 1
        self._best_by_outlet = _highest(self._contests(own, other), rivalry, size * self._outlet_count)
        self._links = csr_array((probabilities, (own, other)), (size, size))
        self._crowds = np.log1p(np.bincount(own, (term_vectors - CROWD_COSINE).clip(0), size))
        self._totals = np.bincount(own, probabilities, size)
        self._best_story = _highest(own, term_vectors * np.tile(~close.is_wire_copy, 2), size).clip(CHANCE_COSINE)

    def features(self, pairs: Pairs, probabilities: Floats) -> Features:
        """Return the measures of these pairs, given the chance that each has on its own features."""
        ends = np.array([pairs.left, pairs.right])
        shared = pair_dots(self._links, pairs.left, pairs.right)
        others = (self._totals[ends] - probabilities).clip(0)
        of_ends = {
            "earlier_coverage": self._before[ends],
            "crowd": self._crowds[ends],
            "best_story": np.log(self._best_story[ends]),
            "shortfall": np.log((probabilities + 0.01) / (np.maximum(self._best[ends], probabilities) + 0.01)),
            "rival": (self._best_by_outlet[self._contests(ends, ends[::-1])] - probabilities).clip(0),
            "log_rival": np.log(
                (probabilities + 0.01) / (self._best_by_outlet[self._contests(ends, ends[::-1])] + 0.01)
            ).clip(None, 0),
            "support": shared / (others + 0.5),
            "others": others / (others + 1),
        }
        features: Features = {"shared": shared / (shared + 0.5)}
        for name, values in of_ends.items():
            features[f"lesser_{name}"], features[f"greater_{name}"] = values.min(axis=0), values.max(axis=0)
        return features

    def _contests(self, own: Ints, other: Ints) -> Ints:
        return np.asarray(own * self._outlet_count + self._outlets[other])


def _highest(groups: Ints, values: Floats, size: int) -> Floats:
    highest = np.zeros(size, values.dtype)
    np.maximum.at(highest, groups, values)
    return highest
