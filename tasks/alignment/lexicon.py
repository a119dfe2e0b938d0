"""What is known of common words before any corpus is read. `make models` rebuilds it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from triptych.tasks.alignment.method import LEXICON_FILE
from triptych.tasks.arrays import Flags, Floats, Ints

UNLISTED_SHARE = 0.002


@dataclass(frozen=True)
class Lexicon:
    """What is known of common words. Each array has a row a word, and a last row for every unlisted word."""

    words: pa.Array
    usual_shares: Floats
    """The share of political articles that use the word."""
    is_name: Flags
    meanings: Floats
    common_meaning: Floats
    """One vector, which every article's meaning starts from."""

    def rows_of(self, vocabulary: pa.Array) -> Ints:
        """Return the row of each of these words."""
        return np.asarray(pc.index_in(vocabulary, self.words).fill_null(len(self.words)))


@cache
def shipped_lexicon() -> Lexicon:
    """Load the lexicon that comes with Triptych."""
    with np.load(LEXICON_FILE) as stored:
        meanings = stored["meanings"] * stored["meaning_scales"][:, None]
        return Lexicon(
            words=pa.array(stored["words"].tolist()),
            usual_shares=np.r_[stored["usual_shares"], UNLISTED_SHARE],
            is_name=np.r_[stored["is_name"], True],
            meanings=np.vstack([meanings, np.zeros_like(meanings[0])]),
            common_meaning=stored["common_meaning"],
        )
