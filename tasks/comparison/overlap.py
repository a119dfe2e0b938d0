"""Measures which words each sentence has in common with the other reports of its event.

Words are weighed within the event alone, so a measure does not change when other articles are stored.
"""

import json
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from triptych.tasks.arrays import Flags, Floats, Ints
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.words import SPEECH_VERBS, stop_words

WEIGHTS_FILE = Path(__file__).with_name("overlap.json")
"""A logistic regression, which `make models` fits. The bias detector is trained on its chances."""
MOST_SEARCHED = 2500
"""Of a larger event, only this many sentences are searched for matches, so that the cost is linear in its size."""

_STEM_LETTERS = 6
"""Cutting words to this length joins their forms as well as a Snowball stemmer does."""
SHORTNESS = 3
"""The weight of about one word. It is added to each sentence's, so that one shared word does not make a match."""
_NO_CONTENT = stop_words() | SPEECH_VERBS | {"don"}  # As in "don't".

Evidence = Mapping[str, Floats]
"""Measures by name. Each has a row for each sentence of a report, and a column for each other report or one for all."""


class Overlap(NamedTuple):
    """What the sentences of one report have in common with each of the `others`."""

    rows: slice
    """Where its sentences stand among those of the event."""
    others: Ints
    """The places of the reports that were searched."""
    cosines: Floats
    """With each searched sentence."""
    nearest: Ints
    """The searched sentence of each other report that has the highest cosine."""
    evidence: Evidence

    def chances(self) -> Floats:
        """Return the chance that each other report tells each sentence, as far as their words show."""
        return chances_of(self.evidence, WEIGHTS_FILE)


class EventWords:
    """The words of an event's reports. Its matrices have a row for each sentence."""

    def __init__(self, readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None) -> None:
        self.outlets = outlets or range(len(readings))
        self.lengths = np.array([len(reading.sentences) for reading in readings], int)
        self.searched = _searched(self.lengths, self.outlets)
        """The places of the reports in which matches are looked for."""
        self._report_of = np.repeat(np.arange(len(readings)), self.lengths)
        self._is_searched = np.repeat(np.isin(np.arange(len(readings)), self.searched), self.lengths)
        self.searched_rows = np.flatnonzero(self._is_searched)

        sentences = [sentence for reading in readings for sentence in reading.words]
        self.vocabulary, words = _numbered(list(chain.from_iterable(sentences)))
        self.stem_of = _numbered([word[:_STEM_LETTERS] for word in self.vocabulary])[1]
        rows = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
        has_content = np.array([word not in _NO_CONTENT for word in self.vocabulary], bool)[words]
        self.rows, self.words = rows[has_content], words[has_content]
        """The sentence of each use of a word that has content, and that word's place in the vocabulary."""
        self.stems = self.with_stems(self.rows, self.words)
        self.weights = np.log((len(sentences) + 1) / (self.stems.sum(0) + 0.5), dtype=np.float32)
        """Of each stem: the fewer sentences have it, the more it weighs."""
        self._pairs, self._phrases = self._runs(self.rows, self.stem_of[self.words], 2), self._runs(rows, words, 3)
        self._stems_by_sentence = self.stems[self.searched_rows].T.tocsr()
        self._stems_by_report = self._by_report(self.stems)

    def overlaps(self) -> Iterator[Overlap]:
        """Yield each report's overlap with the searched reports of other outlets."""
        weighted = scale_columns(self.stems, self.weights)
        weight = weighted.sum(1) + SHORTNESS
        phrases_found = (self._phrases @ self._by_report(self._phrases)).toarray()
        found = {
            "share_found": self.found(weighted) / weight[:, None],
            "pairs_found": np.log1p((self._pairs @ self._by_report(self._pairs)).toarray()),
            "phrases_found": phrases_found / (self._phrases.sum(1)[:, None] + 1),
        }
        counts, scale = self.lengths[self.searched], weight**-0.5
        starts, their_scale = counts.cumsum() - counts, scale[self.searched_rows]
        for outlet, end, length in zip(self.outlets, self.lengths.cumsum(), self.lengths, strict=True):
            rows, is_other = slice(end - length, end), self._is_other(outlet)
            cosines = self.shared(weighted[rows]) * scale[rows, None] * their_scale
            nearest = np.zeros((length, is_other.sum()), int)
            for column, (start, count) in enumerate(zip(starts[is_other], counts[is_other], strict=True)):
                nearest[:, column] = start + cosines[:, start : start + count].argmax(1)
            best = np.take_along_axis(cosines, nearest, 1)
            padded = np.vstack([usual := best.sum(0) / max(length, 1), best, usual])
            evidence = {
                "cosine": best,
                "cosine_before": padded[:-2],
                "cosine_after": padded[2:],
                "mutuality": best / (cosines.max(0, initial=0)[nearest] + 1e-6),
                **{name: each[rows, is_other] for name, each in found.items()},
                "earliness": 1 / np.arange(1, length + 1)[:, None],
                "cosine_elsewhere": mean_of_others(best),
            }
            yield Overlap(rows, self.searched[is_other], cosines, nearest, evidence)

    def with_stems(self, rows: Ints, words: Ints) -> csr_array:
        """Return a matrix with 1 in each of these rows, in the column of its word's stem."""
        return ones_at(rows, self.stem_of[words], (len(self._report_of), len(self.vocabulary)))

    def shared(self, stems: csr_array) -> Floats:
        """Return, for each of these rows and each searched sentence, the sum over the stems that both have."""
        return np.asarray((stems @ self._stems_by_sentence).toarray())

    def found(self, stems: csr_array) -> Floats:
        """Return, for each of these rows and each searched report, the sum over the stems that it has anywhere."""
        return np.asarray((stems @ self._stems_by_report).toarray())

    def _by_report(self, terms: csr_array) -> csr_array:
        """Return a row for each term, with 1 in the column of each searched report that has it."""
        rows = np.repeat(np.arange(terms.shape[0]), np.diff(terms.indptr))
        kept = self._is_searched[rows]
        columns = np.searchsorted(self.searched, self._report_of[rows[kept]])
        return ones_at(terms.indices[kept], columns, (terms.shape[1], len(self.searched)))

    def _is_other(self, outlet: Hashable) -> Flags:
        return np.array([self.outlets[place] != outlet for place in self.searched.tolist()], bool)

    def _runs(self, rows: Ints, words: Ints, size: int) -> csr_array:
        """Return a matrix with a column for each run of so many words within a sentence."""
        starts = np.flatnonzero(rows[: 1 - size] == rows[size - 1 :])
        runs = np.ravel_multi_index([words[starts + step] for step in range(size)], [len(self.vocabulary) + 1] * size)
        distinct, columns = np.unique(runs, return_inverse=True)
        return ones_at(rows[starts], columns, (len(self._report_of), len(distinct)))


def ones_at(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Return a matrix with 1 in each of these cells, however often it is given."""
    cells = np.sort(rows.astype(np.int64) * shape[1] + columns)
    rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], max(shape[1], 1))
    return csr_array((np.ones(len(rows), np.float32), columns, np.searchsorted(rows, np.arange(shape[0] + 1))), shape)


def scale_columns(matrix: csr_array, weights: Floats) -> csr_array:
    """Return the matrix with each column multiplied by its weight."""
    return csr_array((matrix.data * weights[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)


def mean_of_others(values: Floats) -> Floats:
    """Return the mean of the other columns in each cell's row. A single column stands for itself."""
    count = values.shape[1]
    return (values.sum(1, keepdims=True) - values) / (count - 1) if count > 1 else values


def chances_of(evidence: Evidence, weights_file: Path) -> Floats:
    """Return the chances that one of the shipped regressions gives."""
    weights = _weights(weights_file)
    return np.asarray(expit(weights["intercept"] + sum(weights[name] * each for name, each in evidence.items())))


@cache
def _weights(path: Path) -> dict[str, float]:
    return dict(json.loads(path.read_bytes()))


def _searched(lengths: Ints, outlets: Sequence[Hashable]) -> Ints:
    """Return the places of each outlet's first report, and of its second, third and so on while there is room."""
    places, counts, turns = np.flatnonzero(lengths), Counter[Hashable](), []
    for place in places.tolist():
        turns.append(counts[outlets[place]])
        counts[outlets[place]] += 1
    in_turn = places[np.argsort(turns, kind="stable")]
    return np.sort(in_turn[: max(len(counts), np.sum(lengths[in_turn].cumsum() <= MOST_SEARCHED))])


def _numbered(words: Sequence[str]) -> tuple[list[str], Ints]:
    """Return the distinct words, and the place of each given word among them."""
    places = {word: place for place, word in enumerate(dict.fromkeys(words))}
    return list(places), np.fromiter(map(places.__getitem__, words), int, len(words))
