"""Finds, for each sentence of an article, which other reports of the same event tell it too.

Words are weighed within the event alone, so a match does not change when other articles are stored.
"""

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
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
MOST_SEARCHED = 2500
"""Of a larger event, only this many sentences are searched for matches, so that the cost is linear in its size."""

_STEM_LETTERS = 6
"""Cutting words to this length joins their forms as well as a Snowball stemmer does."""
_SHORTNESS = 3
"""The weight of about one word. It is added to each sentence's, so that one shared word does not make a match."""
_NO_CONTENT = stop_words() | SPEECH_VERBS | {"don"}  # As in "don't".


class Matches(NamedTuple):
    """Each array has a row for each sentence of one report, and a column for each of the `others`."""

    others: Ints
    """The places of the reports that were searched."""
    chances: Floats
    """That the other report tells what the sentence tells."""
    nearest: Ints
    """The other report's sentence that is most like it."""

    @property
    def is_told(self) -> Flags:
        return self.chances >= LEAST_CHANCE


def match(readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None) -> Iterator[Matches]:
    """Match each report against those of other outlets. Without `outlets`, each is of an outlet of its own."""
    weights, intercept = _weights()
    for others, found, nearest in evidence(readings, outlets):
        yield Matches(others, expit(found @ weights + intercept), nearest)


def evidence(
    readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None
) -> Iterator[tuple[Ints, Floats, Ints]]:
    """Yield for each report the others, the EVIDENCE by its sentence and other report, and the nearest sentences."""
    outlets = outlets or range(len(readings))
    lengths = np.array([len(reading.sentences) for reading in readings], int)
    searched = _searched(lengths, outlets)
    words = [sentence for reading in readings for sentence in reading.words]
    stems = [[word[:_STEM_LETTERS] for word in sentence if word not in _NO_CONTENT] for sentence in words]
    has, pairs = _incidence(stems), _incidence(map(pairwise, stems))
    phrases = _incidence(zip(sentence, sentence[1:], sentence[2:], strict=False) for sentence in words)

    weighted = has.copy()
    weighted.data = np.log((len(words) + 1) / (has.sum(0) + 0.5), dtype=np.float32)[has.indices]
    weight = weighted.sum(1) + _SHORTNESS
    in_report = _incidence([place] for place in np.repeat(np.arange(len(readings)), lengths).tolist())
    in_report = in_report[:, np.searchsorted(np.flatnonzero(lengths), searched)]
    share_found = _found(weighted, in_report) / weight[:, None]
    pairs_found = np.log1p(_found(pairs, in_report))
    phrases_found = _found(phrases, in_report) / (phrases.sum(1)[:, None] + 1)

    theirs = np.flatnonzero(in_report.sum(1))
    their_words, starts = has[theirs].T.tocsr(), lengths[searched].cumsum() - lengths[searched]
    for outlet, end, length in zip(outlets, lengths.cumsum(), lengths, strict=True):
        mine, is_other = slice(end - length, end), np.array([outlets[place] != outlet for place in searched], bool)
        others = searched[is_other]
        if not (length and len(others)):
            yield others, np.zeros((length, len(others), len(EVIDENCE))), np.zeros((length, len(others)), int)
            continue
        cosines = (weighted[mine] @ their_words).toarray() / np.sqrt(np.outer(weight[mine], weight[theirs]))
        bounds = zip(starts[is_other], lengths[others], strict=True)
        nearest = np.column_stack([cosines[:, start : start + count].argmax(1) for start, count in bounds])
        best = np.take_along_axis(cosines, starts[is_other] + nearest, 1)
        columns = [
            best,
            np.vstack([best.mean(0), best[:-1]]),
            np.vstack([best[1:], best.mean(0)]),
            best / (cosines.max(0)[starts[is_other] + nearest] + 1e-6),
            share_found[mine, is_other],
            pairs_found[mine, is_other],
            phrases_found[mine, is_other],
            1 / np.arange(1, length + 1)[:, None],
            (best.sum(1, keepdims=True) - best) / (len(others) - 1) if len(others) > 1 else best,
        ]
        yield others, np.stack(np.broadcast_arrays(*columns), -1), nearest


def _searched(lengths: Ints, outlets: Sequence[Hashable]) -> Ints:
    """Return the places of each outlet's first report, and of its second, third and so on while there is room."""
    places, counts, turns = np.flatnonzero(lengths), Counter[Hashable](), []
    for place in places:
        turns.append(counts[outlets[place]])
        counts[outlets[place]] += 1
    in_turn = places[np.argsort(turns, kind="stable")]
    return np.sort(in_turn[: max(len(counts), np.sum(lengths[in_turn].cumsum() <= MOST_SEARCHED))])


def _incidence(sentences: Iterable[Iterable[Hashable]]) -> csr_array:
    """Return a row for each sentence, with 1 in the column of each word that it has."""
    rows = [dict.fromkeys(words) for words in sentences]
    columns: dict[Hashable, int] = {}
    cells = [columns.setdefault(word, len(columns)) for word in chain.from_iterable(rows)]
    bounds = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(cells), np.float32), np.array(cells, int), bounds), (len(rows), len(columns)))


def _found(words: csr_array, in_report: csr_array) -> Floats:
    """Return the sum of those of each sentence's words that each report has anywhere."""
    return np.asarray((words @ (words.T @ in_report).astype(bool)).toarray())


@cache
def _weights() -> tuple[Floats, float]:
    weights = json.loads(WEIGHTS_FILE.read_bytes())
    return np.array([weights[name] for name in EVIDENCE]), weights["intercept"]
