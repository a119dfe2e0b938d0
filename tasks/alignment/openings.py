"""Vectors of an article's title and first words, which is where a report says what has happened."""

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csr_array

from triptych.tasks.alignment.lexicon import Lexicon
from triptych.tasks.alignment.words import Words
from triptych.tasks.arrays import Floats, Ints, unit_rows

OPENING_WORDS = 100
ACTOR_WORDS = 40
STEM_LETTERS = 5
TITLE_WEIGHT = 2
NAME_WEIGHT = 2.5
WORD_PAIR_COLUMNS = 2**20


class Openings:
    """Every word of the titles and openings, with its article's row and its place. A title's places are negative."""

    def __init__(self, words: Words, lexicon: Lexicon) -> None:
        self.rows, self.words, self.places = words.first(OPENING_WORDS)
        self._hashes, self._size = words.hashes, words.article_count
        self._stems = pc.utf8_slice_codeunits(words.vocabulary, 0, STEM_LETTERS).dictionary_encode().indices.to_numpy()
        self._lexicon, self._entries = lexicon, lexicon.rows_of(words.vocabulary)

    def subjects(self, rarity: Floats) -> csr_array:
        """Return vectors of whom each article is about: its very first words, names above all, cut to their stems."""
        worth = rarity * np.where(self._lexicon.is_name[self._entries], NAME_WEIGHT, 1).astype(np.float32)
        early = np.where(self.places < 0, np.float32(1.2), 1 / (1 + self.places.clip(0).astype(np.float32) / 12))
        return self._of_stems(slice(None), early * worth[self.words])

    def headline_actors(self, rarity: Floats) -> csr_array:
        """Return vectors of how each title begins, which is mostly with who acts."""
        chosen = np.flatnonzero(self.places < 0)
        return self._of_stems(chosen, np.minimum(rarity[self.words[chosen]] + 0.5, 2) / (1.5 + self._turns(chosen)))

    def lead_actors(self) -> csr_array:
        """Return vectors of the names in each first sentence, in which the earlier count for more."""
        is_name = self._lexicon.is_name[self._entries][self.words]
        chosen = np.flatnonzero(is_name & (self.places >= 0) & (self.places < ACTOR_WORDS))
        return self._of_stems(chosen, 1 / (2 + self._turns(chosen)))

    def word_pairs(self, rarity: Floats) -> csr_array:
        """Return vectors of each two words in a row, which keep a little of who did what."""
        first = np.flatnonzero((np.diff(self.places) == 1) & (np.diff(self.rows) == 0) & (self.places[1:] != 0))
        left, right = self.words[first], self.words[first + 1]
        columns = ((self._hashes[left] * 31 + self._hashes[right]) % WORD_PAIR_COLUMNS).astype(np.int32)
        values = (rarity[left] + rarity[right]) * np.sqrt(self._prominence()[first])
        return unit_rows(csr_array((values, (self.rows[first], columns)), (self._size, WORD_PAIR_COLUMNS)))

    def listed_words(self) -> csr_array:
        """Return vectors over the rows of the lexicon, whose product with its meanings is an article's meaning."""
        shares = self._lexicon.usual_shares
        vectors = csr_array((self._prominence(), (self.rows, self._entries[self.words])), (self._size, len(shares)))
        vectors.data = vectors.data**0.6 * np.r_[-np.log(shares[:-1]), 0].astype(np.float32)[vectors.indices]
        vectors.eliminate_zeros()
        return unit_rows(vectors)

    def meanings(self) -> Floats:
        """Return dense vectors of length one, in which "taps" is close to "picks"."""
        vectors = self.listed_words() @ self._lexicon.meanings + self._lexicon.common_meaning
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def _of_stems(self, chosen: Ints | slice, values: Floats) -> csr_array:
        entries = values.astype(np.float32), (self.rows[chosen], self._stems[self.words[chosen]])
        return unit_rows(csr_array(entries, (self._size, len(self._stems))))

    def _turns(self, chosen: Ints) -> Ints:
        """Each chosen word's place among those chosen of its article."""
        rows = self.rows[chosen]
        return np.arange(len(rows)) - np.searchsorted(rows, rows)

    def _prominence(self) -> Floats:
        return np.where(self.places < 0, np.float32(TITLE_WEIGHT), 1 / (1 + (self.places.astype(np.float32) / 40) ** 2))
