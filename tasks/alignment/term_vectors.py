"""Term vectors: every word of an article, weighted by how much it says about which event is reported."""

from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.alignment.lexicon import Lexicon
from triptych.tasks.alignment.time_cues import WEEKDAYS
from triptych.tasks.alignment.words import WordBatch
from triptych.tasks.arrays import Floats, entry_rows, unit_rows

TERM_FEATURES = ["count", "count_squared", "earliness", "in_title", "rarity", "log_rarity", "number", "weekday"]
# A mention this many words into the body counts half as much as the first word.
HALF_WEIGHT_PLACE = 50
# The lexicon counts as this many articles, so that a corpus of three still knows which words are common.
BACKGROUND_ARTICLES = 300
EVERYDAY_SHARE = 0.3


class TermCounts:
    """How often, how early and how unusually each article uses each of its words."""

    def __init__(self, corpus: MonthArticles, lexicon: Lexicon) -> None:
        vocabulary = corpus.words.vocabulary
        self._batches = [_count(batch, len(vocabulary)) for batch in corpus.words.batches]
        eligible = corpus.is_original
        holders = np.zeros(len(vocabulary))
        start = 0
        for counts, _, _ in self._batches:
            holders += np.bincount(counts.indices, eligible[start + entry_rows(counts)], len(vocabulary))
            start += counts.shape[0]
        usual_shares = lexicon.usual_shares[lexicon.rows_of(vocabulary)]
        self.is_distinctive = usual_shares < EVERYDAY_SHARE
        shares = (holders + BACKGROUND_ARTICLES * usual_shares) / (eligible.sum() + BACKGROUND_ARTICLES)
        # The month counts only half, since a large event makes its own words common and would lose their weight.
        self.rarity = (0.1 - np.log(shares * usual_shares) / 2).astype(np.float32)
        numbers = np.asarray(pc.utf8_is_digit(pc.utf8_slice_codeunits(vocabulary, 0, 1)))
        of_words = [self.rarity, np.log(self.rarity), numbers, corpus.words.among(WEEKDAYS)]
        self._word_features = np.array(of_words, np.float32)

    def features(self) -> Iterator[tuple[csr_array, Floats]]:
        """Yield each batch's word counts, and a row for each of TERM_FEATURES with a value for each stored count."""
        for counts, earliness, in_title in self._batches:
            often = np.log(counts.data)
            of_words = self._word_features.take(counts.indices, axis=1)
            yield counts, np.vstack([often, often**2, np.log(earliness + 0.05), in_title, of_words])

    def term_vectors(self, term_weights: Mapping[str, float]) -> csr_array:
        """Return a vector of length one for each article."""
        weights = np.array([term_weights[feature] for feature in TERM_FEATURES], np.float32)
        blocks = []
        for counts, features in self.features():
            values = np.exp(np.einsum("t,tw->w", weights, features))
            blocks.append(unit_rows(csr_array((values, counts.indices, counts.indptr), counts.shape)))
        return vstack(blocks, "csr")


def _count(batch: WordBatch, vocabulary_size: int) -> tuple[csr_array, Floats, Floats]:
    places = np.clip(batch.places(), -1, 2**16 - 2) + 1
    # Sorting one packed integer is several times quicker than sorting by three keys.
    packed = np.sort(batch.articles() << 48 | batch.words.astype(np.int64) << 16 | places)
    places = (packed & 0xFFFF).astype(np.float32)
    firsts = np.flatnonzero(np.diff(packed >> 16, prepend=-1))
    counts = np.diff(firsts, append=len(packed)).astype(np.float32)
    earliness = np.add.reduceat((places > 0) / (1 + places / HALF_WEIGHT_PLACE), firsts)
    starts = np.searchsorted(packed[firsts] >> 48, np.arange(len(batch.lengths) + 1)).astype(np.int32)
    words = (packed[firsts] >> 16 & 0xFFFFFFFF).astype(np.int32)
    return csr_array((counts, words, starts), (len(batch.lengths), vocabulary_size)), earliness, places[firsts] == 0
