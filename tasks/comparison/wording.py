"""Lists the words and phrases that an article uses in its own voice."""

import re
from collections.abc import Iterator

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

_PIECE = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")
# House style says nothing of slant. How each outlet names a person is compared apart.
_LEFT_OUT = ENGLISH_STOP_WORDS - {"bill", "fire", "interest", "system"} | {"mr", "mrs", "ms", "dr"}


def terms_in(sentence: str) -> set[str]:
    """Return a sentence's words and phrases in lower case, without words such as "the".

    A phrase is two words, side by side or joined by one such word, as in "border wall" and "abuse of power".
    """
    return set(_terms([piece.removesuffix("'s") for piece in _PIECE.findall(sentence.lower().replace("’", "'"))]))


def _terms(pieces: list[str]) -> Iterator[str]:
    first = second = ""
    for word in pieces:
        # A contraction ends a phrase too, so that "didn't say" never counts as "critics say".
        if not word[0].isalpha() or "'" in word[-3:]:
            first = second = ""
            continue
        if len(word) > 1 and word not in _LEFT_OUT:
            yield word
            if len(second) > 1 and second not in _LEFT_OUT:
                yield f"{second} {word}"
            elif len(first) > 1 and first not in _LEFT_OUT:
                yield f"{first} {second} {word}"
        first, second = second, word
