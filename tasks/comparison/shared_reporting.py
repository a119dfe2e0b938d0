"""Compares the reports of one event: which of the others tell each sentence, and print each quotation."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from triptych.tasks.arrays import Ints
from triptych.tasks.comparison.matching import Matches, match
from triptych.tasks.comparison.overlap import ones_at
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.words import words_in

LEAST_WORDS = 4
"""Fewer words in quotation marks are mostly a name, a title or a term held at arm's length."""
SHARED_WORDS = 6
"""Two quotations are one where they have this many words in a row in common, or all the words of the shorter."""
UNMARKED_WORDS = 8
"""This many of a quotation's words in a row are that quotation even without marks, as in an embedded post."""
_HASH_FACTOR = 1_000_003


class Quotation(NamedTuple):
    start: int
    end: int
    sentence_index: int
    """Where it begins."""
    words: Sequence[str]


class Passage(NamedTuple):
    """A sentence or a quotation."""

    sentence_index: int
    start: int
    end: int
    also_in: list[int]
    """For each other outlet that has it, the place of one report that does."""
    matching_sentences: Sequence[int] = ()
    """For a sentence, the one that is most like it in each of those reports."""


@dataclass(frozen=True)
class ComparedReport:
    sentences: list[Passage]
    quotations: list[Passage]


def compare_reports(readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None) -> Iterator[ComparedReport]:
    """Yield what each report shares with other outlets' reports. In a large event, an outlet's first ones count."""
    outlets = outlets or range(len(readings))
    quoted = [list(quotations(reading)) for reading in readings]
    printed = printed_in(quoted, readings, outlets)
    for own, matches in enumerate(match(readings, outlets)):
        found = [
            Passage(each.sentence_index, each.start, each.end, places)
            for each, places in zip(quoted[own], printed[own], strict=True)
        ]
        sentences = [
            Passage(index, *readings[own].sentences[index], list(told), list(told.values()))
            for index, told in enumerate(_told_in(matches, outlets))
        ]
        yield ComparedReport(sentences, found)


def quotations(reading: Reading) -> Iterator[Quotation]:
    """Yield each passage in quotation marks that is long enough."""
    for start, end in reading.quoted:
        if len(words := words_in(reading.text[start:end])) >= LEAST_WORDS:
            yield Quotation(start, end, reading.sentence_at(start), words)


def printed_in(
    quoted: Sequence[Sequence[Quotation]], readings: Sequence[Reading], outlets: Sequence[Hashable]
) -> list[list[list[int]]]:
    """Return, for each quotation of each report, the first report of each other outlet that prints it."""
    found = [each.words for own in quoted for each in own]
    place_of = np.repeat(np.arange(len(quoted)), [len(own) for own in quoted])
    numbers, runs, sizes = _runs(found, [*range(LEAST_WORDS, SHARED_WORDS + 1), UNMARKED_WORDS])
    is_whole = sizes == np.array([len(words) for words in found], int)[numbers]
    # A short run counts only where it is all of one of the two quotations. Its negative stands for "all of theirs".
    sought = np.where(is_whole | (sizes >= SHARED_WORDS), runs, 0), -runs
    places, unmarked, _ = _runs([list(chain.from_iterable(each.words)) for each in readings], [UNMARKED_WORDS])
    holders = np.concatenate([place_of[numbers], place_of[numbers[is_whole]], places])
    distinct, columns = np.unique(np.concatenate([*sought, runs, -runs[is_whole], unmarked]), return_inverse=True)
    seeking, holding = np.split(columns, [2 * len(runs)])
    seeks = ones_at(np.tile(numbers, 2), seeking, (len(found), len(distinct)))
    holds = ones_at(holding, holders, (len(distinct), len(readings)))

    printed: list[list[list[int]]] = [[] for _ in quoted]
    for own, ascending in zip(place_of.tolist(), (seeks @ holds).tolil().rows, strict=True):
        firsts = {outlets[place]: place for place in reversed(ascending) if outlets[place] != outlets[own]}
        printed[own].append(sorted(firsts.values()))
    return printed


def _runs(texts: Sequence[Sequence[str]], sizes: Sequence[int]) -> tuple[Ints, ...]:
    """Return, for each run of words that has one of these sizes: the place of its text, its hash, and its size."""
    places = np.repeat(np.arange(len(texts)), [len(words) for words in texts])
    hashes = words = np.fromiter(map(hash, chain.from_iterable(texts)), np.int64, len(places))
    found = []
    for size in range(2, max(sizes) + 1):
        hashes = hashes[:-1] * _HASH_FACTOR + words[size - 1 :]
        if size in sizes:
            starts = np.flatnonzero(places[: 1 - size] == places[size - 1 :])
            found.append([places[starts], hashes[starts], np.full(len(starts), size)])
    return tuple(np.hstack(found))


def _told_in(matches: Matches, outlets: Sequence[Hashable]) -> list[dict[int, int]]:
    """Return, for each sentence, the report of each outlet that tells it most surely, with the sentence that does."""
    rows, columns = np.nonzero(matches.is_told)
    cells = np.column_stack([rows, matches.others[columns], matches.nearest[rows, columns]])
    by_outlet: list[dict[Hashable, tuple[int, int]]] = [{} for _ in matches.chances]
    for row, place, nearest in cells[np.argsort(-matches.chances[rows, columns], kind="stable")].tolist():
        by_outlet[row].setdefault(outlets[place], (place, nearest))
    return [dict(sorted(each.values())) for each in by_outlet]
