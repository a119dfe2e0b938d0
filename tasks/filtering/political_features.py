"""Turns an article into weighted words. Training and scoring both use this code, so they cannot drift apart."""

import string
from collections import Counter
from collections.abc import Iterable
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

TITLE_WEIGHT = 3
LEAD_WEIGHT = 3
LEAD_WORDS = 60
# Only the opening is read: it says what an article is about, and it bounds the time that one article takes.
CHARACTERS_READ = 5000

_LETTERS_ONLY = bytes(ord(chr(byte).lower()) if chr(byte) in string.ascii_letters else ord(" ") for byte in range(256))


def count_words(title: str, text: str) -> Counter[bytes]:
    """Count an article's words. Those of the title and the lead count several times."""
    body = _words(text)
    return Counter(body + _words(title) * TITLE_WEIGHT + body[:LEAD_WORDS] * (LEAD_WEIGHT - 1))


def _words(text: str) -> list[bytes]:
    return text[:CHARACTERS_READ].encode("ascii", "replace").translate(_LETTERS_ONLY).split()


class Vocabulary:
    """The words that a model knows, each with its inverse document frequency, raised for one-sided words."""

    def __init__(self, words: Iterable[bytes], idf: NDArray[np.float32]) -> None:
        self.columns = {word: column for column, word in enumerate(words)}
        self.idf = idf

    def vectorise(self, title: str, text: str) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Return the columns and values of a TF-IDF vector of unit length, empty where no word is known."""
        counts = count_words(title, text)
        columns = np.fromiter(map(self.columns.get, counts, repeat(-1)), np.intp, len(counts))
        known = columns >= 0
        columns = columns[known]
        values = (1 + np.log(np.fromiter(counts.values(), np.float32, len(counts))[known])) * self.idf[columns]
        return columns, values / np.sqrt(values @ values)
