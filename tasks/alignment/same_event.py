"""The fitted model of whether two articles report the same event, which events and triplets both rest on."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, vstack

from triptych.tasks.alignment.method import WEIGHTS_FILE
from triptych.tasks.alignment.pairs import ArticleFeatures, Features, Pairs
from triptych.tasks.arrays import Floats, Ints, pair_dots, pruned, unit_rows

# Unrelated articles reach about this cosine, so a thin corpus earns no credit for having no earlier coverage.
UNRELATED_COSINE = 0.15
LEAST_PROBABILITY = 0.05
"""A partner that is less likely is not in an article's neighbourhood."""
LEAST_CENTROID_WEIGHT = 0.015
ARTICLES_PER_BLOCK = 2048
LEAST_RELATED_COSINE = 0.1
SHARED_TERM_DISCOUNT = 0.8
"""How much of its weight a term loses in an article's angle if all the related articles use it too."""

Weights = dict[str, float]
"""A logistic regression: its `intercept`, and a weight for each feature."""


@dataclass(frozen=True)
class AlignmentModel:
    """The weights of words' features in term vectors, and three regressions that each build on the one before."""

    term_weights: dict[str, float]
    pair_alone: Weights
    pair_in_context: Weights
    triplet: Weights


def log_odds(weights: Weights, features: Features) -> Floats:
    """Apply a regression."""
    return np.asarray(weights["intercept"] + sum(weights[name] * values for name, values in features.items()), float)


def probability(odds: Floats) -> Floats:
    """Turn log odds into a probability."""
    return np.asarray(np.exp(-np.logaddexp(0, -odds)))


@cache
def shipped_model() -> AlignmentModel:
    """Load the weights that come with Triptych."""
    return AlignmentModel(**json.loads(WEIGHTS_FILE.read_bytes()))


class SameEvent:
    """Scores a pair twice: on its own features, and then together with what those say of all the close pairs."""

    def __init__(self, articles: ArticleFeatures, close: Pairs, model: AlignmentModel) -> None:
        self._model = model
        self._context = PairContext(articles, close, self._probabilities_alone(close))

    def features(self, pairs: Pairs) -> Features:
        """Return the pairs' own features together with those of their context."""
        return pairs.features | self._context.features(pairs, self._probabilities_alone(pairs))

    def log_odds(self, pairs: Pairs) -> Floats:
        """Return the log odds that each pair reports one event."""
        return log_odds(self._model.pair_in_context, self.features(pairs))

    def _probabilities_alone(self, pairs: Pairs) -> Floats:
        return probability(log_odds(self._model.pair_alone, pairs.features))


class PairContext:
    """What the other articles of those days say about a pair.

    An article's *neighbourhood* is itself and its partners, each weighted by the probability that it reports the same
    event. The features are means, shares and maxima, never counts, so that a large event is not marked down. Its
    *angle* is what sets it apart from the other articles on its subject.
    """

    def __init__(self, articles: ArticleFeatures, close: Pairs, probabilities: Floats) -> None:
        self._outlets, self._days = articles.corpus.outlets, articles.corpus.days
        size, days = len(self._days), self._days
        own, other = np.r_[close.left, close.right], np.r_[close.right, close.left]
        cosines, apart = np.tile(np.asarray(close.features["terms"], np.float32), 2), days[other] - days[own]
        self._earlier_coverage = _highest(own, cosines * (apart < 0), size).clip(UNRELATED_COSINE)
        related, likeness = cosines >= LEAST_RELATED_COSINE, cosines**2 * np.tile(close.weights, 2)
        angles = _angles(
            articles.top_terms, csr_array((likeness[related], (own[related], other[related])), (size, size))
        )
        self._angle_lengths, self._angles = np.sqrt(angles.power(2).sum(axis=1)), unit_rows(angles)
        # A reprint of the article itself says nothing against an outlet's own report.
        as_rivals = np.tile(probabilities * ~close.is_wire_copy, 2)
        self._best = _highest(own, as_rivals, size)
        self._best_cosines = _highest(own, cosines * np.tile(~close.is_wire_copy, 2) * (abs(apart) <= 1), size)
        self._outlet_keys, places = np.unique(np.r_[self._keys(own, other), np.iinfo(int).max], return_inverse=True)
        self._best_by_outlet = _highest(places[:-1], as_rivals, len(self._outlet_keys))
        links = np.tile(probabilities * close.weights * (probabilities > LEAST_PROBABILITY), 2)
        self._partners = pruned(csr_array((links, (own, other)), (size, size), np.float32), LEAST_PROBABILITY)
        neighbourhoods = self._partners + eye_array(size)
        self._own_shares = 1 / neighbourhoods.sum(axis=1)
        means = csr_array(diags_array(self._own_shares) @ neighbourhoods, dtype=np.float32)
        self._days_off = abs(self._own_shares * np.bincount(own, links * apart, size))
        centroids = [pruned(means[rows] @ articles.top_terms, LEAST_CENTROID_WEIGHT) for rows in _blocks(size)]
        self._centroids = unit_rows(vstack(centroids, "csr"))

    def features(self, pairs: Pairs, probabilities: Floats) -> Features:
        """Return the context of these pairs, given the probability that each has on its own features."""
        ends = np.array([pairs.left, pairs.right])
        keys = self._keys(ends, ends[::-1])
        places = np.searchsorted(self._outlet_keys, keys)
        rivals = self._best_by_outlet[places] * (self._outlet_keys[places] == keys)
        in_common = pair_dots(self._partners, pairs.left, pairs.right)
        other_partners = (1 / self._own_shares[ends] - 1 - probabilities).clip(0)
        of_ends = {
            # The share of an article's other partners that match both. With none, it is the pair's own probability.
            "agreement": ((in_common + probabilities / 2) / (other_partners + 1 / 2)).clip(0, 1),
            "share_of_best": probabilities / np.maximum(self._best[ends], probabilities).clip(1e-4),
            "rival": (rivals - probabilities).clip(0),
            "log_rival": np.log((probabilities + 0.01) / (rivals + 0.01)).clip(None, 0),
            "closer_terms": (self._best_cosines[ends] - pairs.features["terms"]).clip(0),
            "angle_length": self._angle_lengths[ends],
            "own_share": self._own_shares[ends],
            "days_off": self._days_off[ends],
        }
        features: Features = {
            "alone": probabilities,
            "centroids": pair_dots(self._centroids, pairs.left, pairs.right),
            "angles": pair_dots(self._angles, pairs.left, pairs.right),
            "earlier_coverage": self._earlier_coverage[ends].max(axis=0) * (pairs.features["days_apart"] > 0),
        }
        for name, values in of_ends.items():
            features[f"lesser_{name}"], features[f"greater_{name}"] = values.min(axis=0), values.max(axis=0)
        return features

    def _keys(self, own: Ints, other: Ints) -> Ints:
        """One number for each article together with the other's outlet."""
        return np.asarray(own * len(self._days) + self._outlets[other])


def _angles(terms: csr_array, likeness: csr_array) -> csr_array:
    """Each article's terms, discounted by the share of its related articles that use them too."""
    # The constant keeps one distant relative from counting as all of them.
    shares = csr_array(diags_array(1 / (likeness.sum(axis=1) + 0.05)) @ likeness, dtype=np.float32)
    is_used = terms.sign()
    shared = [terms[rows].multiply(shares[rows] @ is_used) for rows in _blocks(terms.shape[0])]
    return csr_array(terms - SHARED_TERM_DISCOUNT * vstack(shared, "csr"))


def _blocks(size: int) -> list[slice]:
    return [slice(start, start + ARTICLES_PER_BLOCK) for start in range(0, size, ARTICLES_PER_BLOCK)]


def _highest(groups: Ints, values: Floats, size: int) -> Floats:
    highest = np.zeros(size, values.dtype)
    np.maximum.at(highest, groups, values)
    return highest
