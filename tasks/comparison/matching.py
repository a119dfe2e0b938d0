"""Finds, for each sentence of a report, which other reports of the same event tell it too.

The overlap of words gives a first chance. It is then weighed with the names, numbers and quotations that the other
report lacks, with what the words mean, and with the first chances of the sentences nearby.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from triptych.tasks.alignment.lexicon import shipped_lexicon
from triptych.tasks.arrays import Flags, Floats, Ints
from triptych.tasks.comparison.overlap import SHORTNESS, EventWords, Evidence, chances_of, mean_of_others, scale_columns
from triptych.tasks.comparison.reading import Reading

WEIGHTS_FILE = Path(__file__).with_name("matching.json")
"""A logistic regression, which `make models` fits."""
LEAST_CHANCE = 0.4
"""Half of the F1 that the model reaches, which is the best threshold for calibrated chances."""

_MOST_WEIGHT = 4
"""What a word weighs that three reports use once. In a larger event it would weigh more, and prove no more."""
_NEARBY = 3
"""A sentence this far away counts for about a third as much as the next one."""
_LEAST_PHRASES = 0.15
"""A report that has a smaller share of a quotation's phrases does not print it."""
_NAME_OR_NUMBER = re.compile(r"[A-Z](?<=[\w,] .)\w+|\d+")


class Matches(NamedTuple):
    """The matches of one report's sentences. Each array has a row a sentence, and a column for each of the `others`."""

    others: Ints
    """The places of the reports that were searched."""
    chances: Floats
    """That the other report tells what the sentence tells."""
    nearest: Ints
    """The other report's sentence that is most like it."""

    @property
    def is_told(self) -> Flags:
        """Whether each report counts as telling each sentence.

        Among many reports, some look like a match by luck. So the fewer of them tell a sentence, the surer those must
        be, in the manner of Benjamini and Hochberg's rule. Where half of them tell it, LEAST_CHANCE is enough.
        """
        count = len(self.others)
        odds = LEAST_CHANCE / (1 - LEAST_CHANCE) * np.sqrt(np.maximum(count / 2 / np.arange(1, count + 1), 1))
        ranked = -np.sort(-self.chances)
        least = np.min(ranked, 1, initial=np.inf, where=ranked >= odds / (1 + odds), keepdims=True)
        return np.asarray(self.chances >= least)


def match(readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None) -> Iterator[Matches]:
    """Match each report against those of other outlets. Without `outlets`, each is of an outlet of its own."""
    for others, found, nearest in evidence(readings, outlets):
        yield Matches(others, chances_of(found, WEIGHTS_FILE), nearest)


def evidence(
    readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None
) -> Iterator[tuple[Ints, Evidence, Ints]]:
    """Yield, for each report, the others that were searched, the evidence for a match, and their nearest sentences."""
    event, lexicon = EventWords(readings, outlets), shipped_lexicon()
    entries = lexicon.rows_of(pa.array(event.vocabulary, pa.string()))
    weights = np.minimum(event.weights, _MOST_WEIGHT)
    # A stem is as rare in the news as the commonest of its words.
    usual_shares = np.full(len(weights), lexicon.usual_shares.min(), np.float32)
    np.maximum.at(usual_shares, event.stem_of, lexicon.usual_shares[entries].astype(np.float32))
    by_rarity = scale_columns(event.stems, weights * -np.log(usual_shares))

    names = _names(event, readings)
    names_lacking = np.log1p(names.sum(1)[:, None] - event.found(names))
    names_found = event.found(scale_columns(names, weights)) / (event.stems @ weights + SHORTNESS)[:, None]

    cells = weights[event.stem_of[event.words]], (event.rows, entries[event.words])
    meanings = _unit(csr_array(cells, (event.stems.shape[0], len(lexicon.meanings))) @ _directions())
    their_meanings, first_rows = meanings[event.searched_rows].T, event.lengths.cumsum() - event.lengths
    for reading, overlap in zip(readings, event.overlaps(), strict=True):
        rows, nearest, first = overlap.rows, overlap.nearest, overlap.chances()
        columns, own = np.searchsorted(event.searched, overlap.others), np.arange(len(nearest))[:, None]
        nearby = np.exp(-abs(own - own.T) / _NEARBY) * (own != own.T)
        padded, lacks_phrases = np.pad(overlap.cosines, 1), overlap.evidence["phrases_found"] < _LEAST_PHRASES
        found = {
            **{name: overlap.evidence[name] for name in ("cosine", "share_found", "phrases_found", "earliness")},
            "rare_words": np.sqrt(event.shared(by_rarity[rows])[own, nearest]),
            "names_found": names_found[rows, columns],
            "names_lacking": names_lacking[rows, columns],
            "quotation_lacking": reading.quoted_shares()[:, None] * lacks_phrases,
            "meaning": (meanings[rows] @ their_meanings)[own, nearest],
            "in_step": np.maximum(padded[own, nearest], padded[own + 2, nearest + 2]),
            "told_nearby": nearby @ first / (nearby.sum(1, keepdims=True) + 1e-6),
            "told_elsewhere": mean_of_others(first),
        }
        yield overlap.others, found, event.searched_rows[nearest] - first_rows[overlap.others]


def _names(event: EventWords, readings: Sequence[Reading]) -> csr_array:
    """Return the numbers in each sentence, and the words to which its report gives a capital within a sentence."""
    places = {word: place for place, word in enumerate(event.vocabulary)}
    bounds = np.searchsorted(event.rows, [0, *event.lengths.cumsum()])
    is_name = np.zeros(len(event.words), bool)
    for reading, (start, end) in zip(readings, pairwise(bounds), strict=True):
        named = [places.get(word.lower(), -1) for word in set(_NAME_OR_NUMBER.findall(reading.text))]
        is_name[start:end] = np.isin(event.words[start:end], np.array(named, int), kind="table")
    return event.with_stems(event.rows[is_name], event.words[is_name])


@cache
def _directions() -> Floats:
    """Return the meanings of the lexicon's words, all of one length."""
    return _unit(shipped_lexicon().meanings.astype(np.float32))


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))
