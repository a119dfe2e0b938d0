"""Finds, for each sentence of an article, which other reports of the same event tell it too.

Words are weighed within the event alone, so a match does not change when other articles are stored.
"""

import json
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, permutations
from pathlib import Path

import numpy as np
from scipy.special import expit

from triptych.tasks.alignment.arrays import Flags, Floats, Ints
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.words import SPEECH_VERBS, stop_words

WEIGHTS_FILE = Path(__file__).with_name("matching.json")
"""A logistic regression, which `make models` fits."""
EVIDENCE = [
    "cosine",
    "cosine_before",
    "cosine_after",
    "mutuality",
    "share_found",
    "pairs_found",
    "phrases_found",
    "earliness",
    "cosine_elsewhere",
]
LEAST_CHANCE = 0.4
"""Half of the F1 that the model reaches, which is the best threshold for calibrated chances."""

_STEM_LETTERS = 6
"""Cutting words to this length joins their forms as well as a Snowball stemmer does."""
_SHORTNESS = 3
"""The weight of about one word. It is added to each sentence's, so that one shared word does not make a match."""
_NO_CONTENT = stop_words() | SPEECH_VERBS | {"don"}  # As in "don't".


@dataclass(frozen=True)
class Match:
    """Each array has an entry for each sentence of one article, and speaks of one other article."""

    chances: Floats
    """That the other article tells what the sentence tells."""
    nearest: Ints
    """The other article's sentence that is most like it."""

    @property
    def is_told(self) -> Flags:
        return self.chances >= LEAST_CHANCE


def match(readings: Sequence[Reading]) -> dict[tuple[int, int], Match]:
    """Match each article against each other one. The keys are their places, and an empty article has none."""
    weights, intercept = _weights()
    return {pair: Match(expit(found @ weights + intercept), nearest) for pair, found, nearest in evidence(readings)}


def evidence(readings: Sequence[Reading]) -> Iterator[tuple[tuple[int, int], Floats, Ints]]:
    """Yield each ordered pair of articles, a row of EVIDENCE for each sentence of the first, and its nearest."""
    words = [sentence for reading in readings for sentence in reading.words]
    stems = [[word[:_STEM_LETTERS] for word in sentence if word not in _NO_CONTENT] for sentence in words]
    pairs = [set(pairwise(sentence)) for sentence in stems]
    phrases = [set(zip(sentence, sentence[1:], sentence[2:], strict=False)) for sentence in words]

    has = _incidence(stems)
    weighted = has * np.log((len(words) + 1) / (has.sum(0) + 0.5), dtype=np.float32)
    weight = weighted.sum(1) + _SHORTNESS
    cosines = weighted @ has.T / np.sqrt(np.outer(weight, weight))

    bounds = pairwise(accumulate((len(reading.sentences) for reading in readings), initial=0))
    rows = {place: slice(*bound) for place, bound in enumerate(bounds) if bound[0] < bound[1]}
    all_pairs, all_phrases = ({place: set().union(*each[rows[place]]) for place in rows} for each in (pairs, phrases))
    for own, other in permutations(rows, 2):
        mine, theirs = rows[own], rows[other]
        nearest, best = cosines[mine, theirs].argmax(1), cosines[mine, theirs].max(1)
        elsewhere = [cosines[mine, rows[place]].max(1) for place in rows if place not in (own, other)]
        columns = [
            best,
            np.append(best.mean(), best[:-1]),
            np.append(best[1:], best.mean()),
            best / (cosines[mine, theirs].max(0)[nearest] + 1e-6),
            weighted[mine] @ has[theirs].max(0) / weight[mine],
            np.log1p([len(each & all_pairs[other]) for each in pairs[mine]]),
            [len(each & all_phrases[other]) / (len(each) + 1) for each in phrases[mine]],
            1 / np.arange(1, len(best) + 1),
            np.mean(elsewhere or [best], 0),
        ]
        yield (own, other), np.column_stack(columns), nearest


def _incidence(sentences: Sequence[Iterable[Hashable]]) -> Floats:
    """Return a row for each sentence, with 1 in the column of each word that it has."""
    columns: dict[Hashable, int] = {}
    cells = [(row, columns.setdefault(word, len(columns))) for row, words in enumerate(sentences) for word in words]
    matrix = np.zeros((len(sentences), len(columns)), np.float32)
    matrix[tuple(np.array(cells, int).reshape(-1, 2).T)] = 1
    return matrix


@cache
def _weights() -> tuple[Floats, float]:
    weights = json.loads(WEIGHTS_FILE.read_bytes())
    return np.array([weights[name] for name in EVIDENCE]), weights["intercept"]
