"""The alignment of Fan et al. (2019), Appendix B."""

import numpy as np
from scipy.sparse import csr_array, vstack

from triptych.tasks.alignment.words import Words
from triptych.tasks.arrays import Flags, Floats, Ints, cosines, day_blocks

# Cosines this close differ only by rounding, and count as a tie.
TIE = 1e-12


def lead_vectors(words: Words, eligible: Flags) -> csr_array:
    """Return the vectors of a default `TfidfVectorizer` fitted on the eligible articles' titles and leads."""
    # It takes a second to import, which a month without triplets need not spend.
    from sklearn.feature_extraction.text import TfidfTransformer

    blocks = []
    for batch in words.batches:
        in_lead = batch.places() < np.repeat(batch.lead_lengths, batch.lengths)
        starts = np.cumsum([0, *(batch.title_lengths + batch.lead_lengths)], dtype=np.int32)
        # scikit-learn refuses a matrix without columns.
        shape = len(batch.lengths), max(len(words.vocabulary), 1)
        blocks.append(csr_array((np.ones(starts[-1]), batch.words[in_lead], starts), shape))
    counts = vstack(blocks, "csr")
    counts.sum_duplicates()
    return csr_array(TfidfTransformer().fit(counts[eligible]).transform(counts, copy=False))


def paper_picks(vectors: csr_array, positions: Ints, days: Ints, window_days: int) -> Ints:
    """Return a row of three articles for each first one that has both other panels in its window.

    Rows must be in order of id, which breaks ties. Where no third article is within the window of both others, the
    third is the closest to the first, and the three span too many days to be a candidate.
    """
    picks = [np.empty((0, 3), np.intp)]
    for day, firsts in day_blocks(np.flatnonzero(positions == 1), days):
        near = abs(days - day) <= window_days
        seconds, thirds = np.flatnonzero(near & (positions == 2)), np.flatnonzero(near & (positions == 3))
        if len(seconds) and len(thirds):
            second = seconds[_highest(cosines(vectors, firsts, seconds))]
            to_first, to_second = np.split(cosines(vectors, np.r_[firsts, second], thirds), 2)
            in_reach = abs(days[second, None] - days[thirds]) <= window_days
            third = thirds[_highest(np.where(in_reach, to_first + to_second, to_first - 2))]
            picks.append(np.column_stack([firsts, second, third]))
    return np.concatenate(picks)


def _highest(scores: Floats) -> Ints:
    return np.asarray(np.argmax(scores >= scores.max(axis=1, keepdims=True) - TIE, axis=1))
