"""Estimates the chance that two pages report one event, from their addresses, days and any fetched text."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from triptych.tasks.alignment.pairs import Features
from triptych.tasks.alignment.same_event import Weights, log_odds, probability
from triptych.tasks.arrays import Flags, Floats, Ints, distinct_pairs, entry_rows, pair_dots, pruned
from triptych.tasks.text.words import SPEECH_VERBS, ascii_words, stop_words

WEIGHTS_FILE = Path(__file__).with_name("same_event.json")
"""A logistic regression, which `make models` fits."""
LEAST_SHARED = 15
"""Pages that share less, such as one common name, are not compared at all."""
LEAST_SHARE_OF_BEST = 0.35
"""A page is compared only with those that share this much of what its best match does."""
FAR_DAYS = 3
"""Pages that are surely this far apart report two events, and show what a match is worth by chance."""
ROWS_PER_BLOCK = 512


@dataclass(frozen=True)
class PageVectors:
    """The pages' word vectors and days. Each array has a row for each page, and days are counted from 1970."""

    vectors: csr_array
    first_days: Floats
    last_days: Floats
    is_fetched: Flags

    def chances(self) -> csr_array:
        """Return, for each two pages that resemble each other, the chance that they report one event."""
        left, right, features = self.compare()
        chances = np.tile(probability(log_odds(_weights(), features)), 2)
        return csr_array((chances, (np.r_[left, right], np.r_[right, left])), (len(self.is_fetched),) * 2)

    def compare(self) -> tuple[Ints, Ints, Features]:
        """Return the pairs of rows that resemble each other, and their features."""
        size, lengths = len(self.is_fetched), np.sqrt(self.vectors.power(2).sum(axis=1) + 1)
        left, right, shared, best_near, best_far = self._matches()
        cosines, (gaps, vagueness) = shared / lengths[left] / lengths[right], self._days_between(left, right)
        of_those_days = np.tile(cosines**2 * (gaps <= 0) * (vagueness <= FAR_DAYS + 1), 2)
        ends, fetched = np.array([left, right]), self.is_fetched[left].astype(int) + self.is_fetched[right]
        features: Features = {
            "shared": np.log(shared),
            "shared_words": np.log(pair_dots(self.vectors.sign(), left, right)),
            "cosine": cosines,
            "same_day": self.last_days[left] == self.last_days[right],
            "days_apart": gaps.clip(0),
            "vagueness": np.log1p(vagueness.clip(0, 60)),
            "one_is_fetched": fetched == 1,
            "fetched": fetched,
            "shared_if_fetched": fetched * np.log(shared),
        }
        of_ends = {
            "length": lengths[ends],
            "best_match": (best_near[ends] + LEAST_SHARED) / (shared + LEAST_SHARED),
            # A subject that recurs on every day, such as a war or a puzzle, matches as well a week later.
            "far_match": (best_far[ends] + LEAST_SHARED) / (shared + LEAST_SHARED),
            "crowd": np.bincount(ends.ravel(), of_those_days, size)[ends] + 0.05,
        }
        for name, values in of_ends.items():
            features[f"lesser_{name}"], features[f"greater_{name}"] = np.log([values.min(axis=0), values.max(axis=0)])
        return left, right, features

    def _matches(self) -> tuple[Ints, Ints, Floats, Floats, Floats]:
        """The pairs and the weight of the words that they share, and each page's best on near days and on far ones."""
        size, by_word, found = len(self.is_fetched), self.vectors.T.tocsr(), []
        best_near, best_far = best = np.zeros((2, size), np.float32)
        for start in range(0, size, ROWS_PER_BLOCK):
            table = pruned(self.vectors[start : start + ROWS_PER_BLOCK] @ by_word, LEAST_SHARED)
            own, other = start + entry_rows(table), table.indices
            shared, is_far = table.data * (own != other), self._days_between(own, other)[0] >= FAR_DAYS
            np.maximum.at(best.ravel(), is_far * size + own, shared)
            kept = ~is_far & (shared > LEAST_SHARE_OF_BEST * best_near[own])
            found.append((own[kept], other[kept], shared[kept]))
        own, other, shared = map(np.concatenate, zip(*found, strict=True))
        left, right, places = distinct_pairs(own.astype(np.intp), other, size)
        of_pairs = np.empty(len(left), np.float32)
        of_pairs[places] = shared
        return left, right, of_pairs, best_near, best_far

    def _days_between(self, left: Ints, right: Ints) -> tuple[Floats, Floats]:
        """The fewest days that can lie between the two, and the days by which the vaguer one's is in doubt."""
        first, last, doubt = self.first_days, self.last_days, self.last_days - self.first_days
        gaps = np.maximum(first[left], first[right]) - np.minimum(last[left], last[right])
        return gaps, np.maximum(doubt[left], doubt[right])


@cache
def _weights() -> Weights:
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
