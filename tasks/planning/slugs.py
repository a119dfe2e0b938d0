"""The words of addresses and headlines as vectors, so that a page can be compared with others before it is fetched."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfTransformer

STEM_LETTERS = 5
"""Words are cut to this length, which joins "nominee" and "nominates" and also the slugs that outlets cut short."""
OPENING_WEIGHT = 0.35
"""Of a word in an article's opening, beside 1 for one in its headline or address."""

_WORD = re.compile(r"(?<![a-z0-9])[a-z]{2,}(?![a-z0-9])")
_NO_CONTENT = ENGLISH_STOP_WORDS | {"html", "htm", "story", "index", "says", "say", "said", "mr", "ms", "new"}


def slug_of(url: str) -> str:
    """Return the part of an address that has the most words, which is its headline or a few keywords."""
    parts = unquote(url).lower().partition("?")[0].split("/")[3:]
    words: list[str] = max([[], *map(_WORD.findall, reversed(parts))], key=len)
    return " ".join(words)


def vectors(headlines: Sequence[str], openings: Sequence[str]) -> csr_array:
    """Return a row of TF-IDF weights for each headline. A page that is not fetched has no opening."""
    counter = CountVectorizer(analyzer=_stems, binary=True, dtype=np.float32)
    in_headline = counter.fit_transform([*headlines, "placeholder"])[:-1]
    weights = in_headline.maximum(OPENING_WEIGHT * counter.transform(openings))
    return csr_array(TfidfTransformer(norm=None).fit(in_headline).transform(weights), dtype=np.float32)


def _stems(text: str) -> list[str]:
    return [word[:STEM_LETTERS] for word in _WORD.findall(text.lower()) if word not in _NO_CONTENT]
