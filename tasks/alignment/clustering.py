"""Average-linkage clustering of a sparse graph. SciPy's and scikit-learn's need a table of all pairs."""

import numpy as np

from triptych.tasks.arrays import Floats, Ints, distinct_pairs


def cluster(
    left: Ints, right: Ints, probabilities: Floats, weights: Floats, days: Ints, least_mean: float, most_days: int
) -> Ints:
    """Return the lowest row of each row's cluster. Each pair is given once, and one that is not given counts as 0.

    A pair of a sample stands for as many as its weight. Two clusters merge while their mean probability is at least
    `least_mean` and they span at most `most_days`. In each round, all those merge that are each other's best choice,
    which gives what merging the best two at a time would.
    """
    size = len(days)
    clusters, counts, first_days, last_days = np.arange(size), np.ones(size), days.copy(), days.copy()
    sums = probabilities * weights
    while True:
        one, other = np.r_[left, right], np.r_[right, left]
        spans = np.maximum(last_days[left], last_days[right]) - np.minimum(first_days[left], first_days[right])
        means = np.where(spans <= most_days, sums / np.maximum(counts[left] * counts[right], weights), 0)
        choices = _best_choices(one, other, np.r_[means, means], least_mean, size)
        merged = np.flatnonzero((choices < np.arange(size)) & (choices[choices] == np.arange(size)))
        if not len(merged):
            return clusters
        into, renamed = choices[merged], np.arange(size)
        renamed[merged] = into
        counts[into] += counts[merged]
        first_days[into] = np.minimum(first_days[into], first_days[merged])
        last_days[into] = np.maximum(last_days[into], last_days[merged])
        clusters = renamed[clusters]
        # A cluster that has no choice now will never have one, since a merger only averages its means.
        has_choice = choices != np.arange(size)
        live = has_choice[left] & has_choice[right] & (renamed[left] != renamed[right])
        left, right, places = distinct_pairs(renamed[left[live]], renamed[right[live]], size)
        sums, weights = (np.bincount(places, values[live]).astype(float) for values in (sums, weights))


def _best_choices(one: Ints, other: Ints, means: Floats, least_mean: float, size: int) -> Ints:
    """The cluster that each would best merge with, or itself. Ties go to the lowest row."""
    best = np.full(size, least_mean)
    np.maximum.at(best, one, means)
    is_best, choices = means == best[one], np.full(size, size)
    np.minimum.at(choices, one[is_best], other[is_best])
    return np.where(choices < size, choices, np.arange(size))
