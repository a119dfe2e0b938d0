"""The chance that two pages report one event, from their addresses and days, and whatever is fetched of them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from triptych.tasks.alignment.arrays import Flags, Floats, Ints, entry_rows, pair_dots
from triptych.tasks.text.words import SPEECH_VERBS, ascii_words, stop_words

WEIGHTS_FILE = Path(__file__).with_name("same_event.json")
"""A logistic regression, which `make models` fits."""
EVIDENCE = ["shared", "shorter", "longer", "days_apart", "vagueness", "fetched", "shared_if_fetched", "cosine"]
LEAST_SHARED = 15
"""Pages that share less, such as one common name, are not compared at all."""


@dataclass(frozen=True)
class Pages:
    """Each array has a row for each page. Days are counted from 1970."""

    vectors: csr_array
    lengths: Floats
    first_days: Floats
    last_days: Floats
    is_fetched: Flags

    def links(self, rows: Ints, others: Ints) -> tuple[Ints, Ints, Floats]:
        """Return each pair of one of `rows` and one of `others` that shares enough words, and the weight of those."""
        shared = self.vectors[rows] @ self.vectors[others].T
        close = shared.data >= LEAST_SHARED
        return rows[entry_rows(shared)[close]], others[shared.indices[close]], shared.data[close]

    def chances(self, left: Ints, right: Ints, shared: Floats | None = None) -> Floats:
        """Return, for each pair of rows, the chance that it is one event."""
        shared = pair_dots(self.vectors, left, right) if shared is None else shared
        weights = _weights()
        log_odds = self.evidence(left, right, shared) @ [weights[name] for name in EVIDENCE] + weights["intercept"]
        return np.asarray(expit(log_odds))

    def evidence(self, left: Ints, right: Ints, shared: Floats) -> Floats:
        """Return a row for each pair, with a column for each of EVIDENCE."""
        first, last = self.first_days, self.last_days
        gap = np.maximum(first[left], first[right]) - np.minimum(last[left], last[right])
        vagueness = np.maximum(last[left] - first[left], last[right] - first[right])
        lengths = self.lengths[left], self.lengths[right]
        fetched = self.is_fetched[left].astype(int) + self.is_fetched[right]
        return np.column_stack(
            [
                np.log1p(shared),
                np.log(np.minimum(*lengths)),
                np.log(np.maximum(*lengths)),
                gap.clip(0, 6),
                np.log1p(vagueness.clip(0, 60)),
                fetched,
                fetched * np.log1p(shared),
                shared / lengths[0] / lengths[1],
            ]
        )


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


STEM_LETTERS = 5
"""Words are cut to this length, which joins "nominee" and "nominates" and also the slugs that outlets cut short."""
OPENING_WEIGHT = 0.35
"""Of a word in an article's opening, beside 1 for one in its headline or address."""

_NOT_AN_ID = re.compile(r"(?<![a-z0-9])[a-z]{2,}(?![a-z0-9])")
_NO_CONTENT = stop_words() | SPEECH_VERBS | {"html", "htm", "story", "index", "new"}


def slug_of(url: str) -> str:
    """Return the part of an address that has the most words, which is its headline or a few keywords."""
    parts = unquote(url).lower().partition("?")[0].split("/")[3:]
    words: list[str] = max([[], *map(_NOT_AN_ID.findall, reversed(parts))], key=len)
    return " ".join(words)


def vectors(headlines: Sequence[str], openings: Sequence[str]) -> csr_array:
    """Return a row of TF-IDF weights for each headline. A page that is not fetched has no opening."""
    counter = CountVectorizer(analyzer=_stems, binary=True, dtype=np.float32)
    in_headline = counter.fit_transform([*headlines, "placeholder"])[:-1]
    weights = in_headline.maximum(OPENING_WEIGHT * counter.transform(openings))
    return csr_array(TfidfTransformer(norm=None).fit(in_headline).transform(weights), dtype=np.float32)


def _stems(text: str) -> list[str]:
    return [word[:STEM_LETTERS] for word in ascii_words(text) if len(word) > 1 and word not in _NO_CONTENT]
