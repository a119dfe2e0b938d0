"""Finds the pairs of articles that are alike enough to be worth weighing."""

import numpy as np
from scipy.sparse import csr_array

from triptych.tasks.alignment.arrays import Ints, cosines, day_blocks, ranks

# Only an article's weightiest words are compared here, at a fraction of the cost.
GIST_WEIGHT = 0.05
LEAST_COSINE = 0.06
NEIGHBOURS = 12
# More are taken if they are this close, so that an event with very many reports holds together.
CLOSE_COSINE = 0.25
MOST_NEIGHBOURS = 60


def neighbours(stories: csr_array, rows: Ints, days: Ints, reach_days: int) -> tuple[Ints, Ints]:
    """Pair each of these rows with the closest others within reach. Each pair comes once."""
    kept = np.flatnonzero(stories.data >= GIST_WEIGHT)
    starts = np.searchsorted(kept, stories.indptr).astype(np.int32)
    gists = csr_array((stories.data[kept], stories.indices[kept], starts), stories.shape)
    found = [np.empty((2, 0), np.intp)]
    for day, block in day_blocks(rows, days):
        near = rows[abs(days[rows] - day) <= reach_days]
        table = cosines(gists, block, near)
        table[np.arange(len(block)), np.searchsorted(near, block)] = 0
        most = min(MOST_NEIGHBOURS, len(near))
        least = np.partition(table, -most)[:, [-most]].clip(LEAST_COSINE)
        own, other = np.nonzero(table >= least)
        closeness = table[own, other]
        chosen = ranks(own, closeness) < np.where(closeness >= CLOSE_COSINE, MOST_NEIGHBOURS, NEIGHBOURS)
        found.append(np.array([block[own[chosen]], near[other[chosen]]]))
    one, other = np.hstack(found)
    left, right, _ = distinct_pairs(one, other, len(days))
    return left, right


def distinct_pairs(one: Ints, other: Ints, size: int) -> tuple[Ints, Ints, Ints]:
    """Return the distinct pairs among these, in order and with the lower row first, and which of them each one is."""
    keys, places = np.unique(np.minimum(one, other) * size + np.maximum(one, other), return_inverse=True)
    left, right = np.divmod(keys, size)
    return left, right, places
