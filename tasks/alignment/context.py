"""What the other articles of those days say about a pair: its rivals, its supporters and the story so far."""

import numpy as np
from scipy.sparse import csr_array

from triptych.tasks.alignment.arrays import Floats, Ints, pair_dots
from triptych.tasks.alignment.corpus import Corpus
from triptych.tasks.alignment.evidence import Evidence, Pairs

# Unrelated articles reach about this story cosine, so a corpus too thin to hold a rival earns no credit for that.
CHANCE_COSINE = 0.15
# An article counts towards the size of another's running story by how far their cosine exceeds this.
CROWD_COSINE = 0.1


class Context:
    """Is made from the close pairs, and the chance that each has on its own evidence."""

    def __init__(self, corpus: Corpus, close: Pairs, chances: Floats) -> None:
        size, self._outlets, self._days = len(corpus.days), corpus.outlets, corpus.days
        own, other = np.r_[close.left, close.right], np.r_[close.right, close.left]
        stories, chances = np.tile(close.evidence["story"], 2).astype(np.float32), np.tile(chances, 2)
        self._before = _highest(own, stories * (corpus.days[other] < corpus.days[own]), size).clip(CHANCE_COSINE)
        # A reprint of the article itself says nothing against an outlet's own report.
        rivalry = chances * np.tile(~close.is_wire_copy, 2)
        self._best = _highest(own, rivalry, size)
        self._outlet_count = corpus.outlets.max() + 1
        self._best_by_outlet = _highest(self._contests(own, other), rivalry, size * self._outlet_count)
        self._links = csr_array((chances, (own, other)), (size, size))
        self._crowds = np.log1p(np.bincount(own, (stories - CROWD_COSINE).clip(0), size))
        self._totals = np.bincount(own, chances, size)
        self._best_story = _highest(own, stories * np.tile(~close.is_wire_copy, 2), size).clip(CHANCE_COSINE)

    def evidence(self, pairs: Pairs, chances: Floats) -> Evidence:
        """Return the measures of these pairs, given the chance that each has on its own evidence."""
        ends = np.array([pairs.left, pairs.right])
        shared = pair_dots(self._links, pairs.left, pairs.right)
        others = (self._totals[ends] - chances).clip(0)
        of_ends = {
            "earlier_coverage": self._before[ends],
            "crowd": self._crowds[ends],
            "best_story": np.log(self._best_story[ends]),
            "shortfall": np.log((chances + 0.01) / (np.maximum(self._best[ends], chances) + 0.01)),
            "rival": (self._best_by_outlet[self._contests(ends, ends[::-1])] - chances).clip(0),
            "log_rival": np.log(
                (chances + 0.01) / (self._best_by_outlet[self._contests(ends, ends[::-1])] + 0.01)
            ).clip(None, 0),
            "support": shared / (others + 0.5),
            "others": others / (others + 1),
        }
        evidence: Evidence = {"shared": shared / (shared + 0.5)}
        for name, values in of_ends.items():
            evidence[f"lesser_{name}"], evidence[f"greater_{name}"] = values.min(axis=0), values.max(axis=0)
        return evidence

    def _contests(self, own: Ints, other: Ints) -> Ints:
        return np.asarray(own * self._outlet_count + self._outlets[other])


def _highest(groups: Ints, values: Floats, size: int) -> Floats:
    highest = np.zeros(size, values.dtype)
    np.maximum.at(highest, groups, values)
    return highest
