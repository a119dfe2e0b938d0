"""Splits text into words. Each way of doing so has one job, and every stage with that job takes it from here.

| To | Use |
|---|---|
| measure a length | `count_words` |
| compare what two texts say | `words_in` |
| read quickly for a list or a model that knows only English | `ascii_words` |
| repeat the paper's alignment | `TFIDF_WORD` |
| mark places in a sentence | `TOKEN`, or `SELECTABLE` where a person does the marking |

The shipped models are fitted to these, as docs/internals/models.md explains.
"""

import re
import string
from functools import cache

TFIDF_WORD = re.compile(r"\w\w+")
"""A word of scikit-learn's default `TfidfVectorizer`, which the paper's pick must match exactly."""

TOKEN = re.compile(r"\w+(?:['’-]\w+)*|[^\w\s]")
"""A word with its inner hyphens and apostrophes, or one mark of punctuation."""

_UNBROKEN = r"""[^\s.,;:!?()\[\]"“”‘’'—–…/-]+"""
SELECTABLE = re.compile(rf"{_UNBROKEN}(?:(?:['’.-]|(?<=\d)[,:](?=\d)){_UNBROKEN})*|\S")
"""What one click selects. It is a token, except that "U.S", "$3,000" and a letter with its accents stay whole."""

SPEECH_VERBS = frozenset({"added", "said", "say", "says", "told"})
"""They tell nothing of what a text is about, but they are no stop words: "critics say" is a choice of wording."""

_WORD = re.compile(r"[^\W_]+")
_ASCII_LETTERS = bytes(byte if chr(byte) in string.ascii_letters else ord(" ") for byte in range(256)).lower()


def count_words(text: str) -> int:
    """Count the runs of characters between white space."""
    return len(text.split())


def words_in(text: str) -> list[str]:
    """Return the runs of letters and digits, in lower case."""
    return _WORD.findall(text.lower())


def ascii_words(text: str) -> list[str]:
    """Return the runs of the letters a to z, in lower case. It is several times as quick as `words_in`."""
    return text.encode("ascii", "replace").translate(_ASCII_LETTERS).decode().split()


@cache
def stop_words() -> frozenset[str]:
    """Return the words that carry no content: scikit-learn's list, fitted to political news."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # It takes a second to import.

    newsworthy = {"bill", "call", "fire", "interest", "system"}
    honorifics, ends_of_contractions = {"mr", "mrs", "ms"}, {"d", "ll", "m", "re", "s", "t", "ve"}
    return frozenset(ENGLISH_STOP_WORDS - newsworthy | honorifics | ends_of_contractions)
