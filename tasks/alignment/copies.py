"""Shared text: one outlet's duplicates, and agency copy that two outlets ran."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from triptych.tasks.alignment.words import WordBatch, Words
from triptych.tasks.arrays import Flags, Floats, Ints, day_blocks, pair_dots

PHRASE_WORDS = 4
SAMPLE_ONE_IN = 4
MIXER = np.uint64(0x9E3779B97F4A7C15)
ROW_BITS = 22
ROW_MASK = 2**ROW_BITS - 1
# A text with fewer sampled phrases is too short to be judged a part of a longer one.
FEWEST_PHRASES = 8

DUPLICATE_SHARE = 0.7
WIRE_SHARE = 0.5
CREDITED_WIRE_SHARE = 0.35


class Phrases:
    """A sample of each body's four-word phrases, chosen by their spelling alone, so every month draws the same."""

    def __init__(self, words: Words) -> None:
        starts = np.cumsum([0, *(len(batch.lengths) for batch in words.batches)])
        held = np.concatenate(
            [_sample(batch, words.hashes, start) for batch, start in zip(words.batches, starts[:-1], strict=True)]
        )
        held.sort()
        self.sizes = np.bincount(held & ROW_MASK, minlength=starts[-1])
        # Only a phrase with several holders can be shared, and few have.
        alike = np.flatnonzero((held[1:] ^ held[:-1]) <= ROW_MASK)
        is_repeated = np.zeros(len(held), bool)
        is_repeated[alike] = is_repeated[alike + 1] = True
        held = held[is_repeated]
        distinct, columns = np.unique(held >> ROW_BITS, return_inverse=True)
        entries = np.ones(len(held), np.float32), (held & ROW_MASK, columns)
        self.repeated = csr_array(entries, (starts[-1], len(distinct)))

    def in_common(self, left: Ints, right: Ints) -> Floats:
        """Count the sampled phrases that each pair shares."""
        return pair_dots(self.repeated, left, right)

    def overlap(self, common: Floats, left: Ints, right: Ints) -> Floats:
        """Turn counts of shared phrases into the share of the shorter text that the other repeats."""
        sizes = self.sizes[left], self.sizes[right]
        return np.asarray(common / np.maximum(np.minimum(*sizes), np.maximum(*sizes).clip(1, FEWEST_PHRASES)))

    def copies_among(self, rows: Ints, days: Ints, window_days: int) -> Iterator[tuple[Ints, Ints]]:
        """Yield every pair of these rows, within the window of each other, that overlap enough to be one story."""
        # The shorter of two copies is mostly repeated text, which rules out nearly every article at once.
        suspects = rows[np.diff(self.repeated.indptr)[rows] >= DUPLICATE_SHARE * self.sizes[rows] - 1]
        holders = self.repeated[rows].T.tocsr()
        for day, block in day_blocks(suspects, days):
            common = (self.repeated[block] @ holders).tocoo()
            left, right = block[common.row], rows[common.col]
            same = (self.overlap(common.data, left, right) >= DUPLICATE_SHARE) & (abs(days[right] - day) <= window_days)
            yield left[same], right[same]


def _sample(batch: WordBatch, hashes: Ints, first_row: int) -> Ints:
    """Each article's distinct sampled phrases: a hash in the high bits, the article's row in the low ones."""
    words, articles = hashes.take(batch.words), batch.articles()
    count = max(len(words) - PHRASE_WORDS + 1, 0)
    phrases = np.zeros(count, np.uint64)
    for place in range(PHRASE_WORDS):
        phrases += words[place : place + count]
        phrases *= MIXER
    chosen = np.flatnonzero(phrases < 2**64 // SAMPLE_ONE_IN)
    chosen = chosen[(articles[chosen] == articles[chosen + PHRASE_WORDS - 1]) & (batch.places()[chosen] >= 0)]
    held = np.sort(phrases[chosen].astype(np.int64) & ~ROW_MASK | first_row + articles[chosen])
    return held[np.diff(held, prepend=-1) > 0]


def best_copies(phrases: Phrases, outlets: Ints, days: Ints, by_merit: Ints, window_days: int) -> Ints:
    """Return, for each row, its outlet's best copy of that story within the window: itself, unless it is a duplicate.

    `by_merit` lists the rows, the best first. Nothing beyond the window counts, so all months agree.
    """
    merit = np.argsort(by_merit)
    best = merit.copy()
    for outlet in np.unique(outlets):
        for left, right in phrases.copies_among(np.flatnonzero(outlets == outlet), days, window_days):
            np.minimum.at(best, left, merit[right])
            np.minimum.at(best, right, merit[left])
    return by_merit[best]


def share_wire_text(phrases: Phrases, is_wire: Flags, common: Floats, left: Ints, right: Ints) -> Flags:
    """Return whether each pair ran the same agency text. Less of it is needed where both credit an agency."""
    least = np.where(is_wire[left] & is_wire[right], CREDITED_WIRE_SHARE, WIRE_SHARE)
    return phrases.overlap(common, left, right) >= least
