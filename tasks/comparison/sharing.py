"""Compares the reports of one event: which of the others tell each sentence, and print each quotation."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from triptych.tasks.comparison.matching import Matches, match
from triptych.tasks.comparison.quotations import LEAST_WORDS, Quotation, quotations
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.names import Mention, mentions_in, people_in

SHARED_WORDS = 5
"""Two quotations are one where they have this many words in a row in common, or all the words of the shorter."""
UNMARKED_WORDS = 8
"""This many of a quotation's words in a row are that quotation even without marks, as in an embedded post."""

Run = tuple[str, ...]


class Passage(NamedTuple):
    """A sentence or a quotation."""

    sentence_index: int
    start: int
    end: int
    also_in: list[int]
    """For each other outlet that has it, the place of one report that does."""
    speaker: str | None
    matching_sentences: Sequence[int] = ()
    """For a sentence, the one that is most like it in each of those reports."""


@dataclass(frozen=True)
class ComparedReport:
    sentences: list[Passage]
    quotations: list[Passage]
    mentions: list[Mention]


def compare_reports(readings: Sequence[Reading], outlets: Sequence[Hashable] | None = None) -> Iterator[ComparedReport]:
    """Yield what each report shares with other outlets' reports. Put each outlet's most central report first."""
    outlets = outlets or range(len(readings))
    people = dict(people_in("\n".join(reading.text for reading in readings)))
    named = [list(mentions_in(reading.own_voice, people)) for reading in readings]
    quoted = [list(quotations(reading, own)) for reading, own in zip(readings, named, strict=True)]
    printed = printed_in(quoted, readings, outlets)
    for own, matches in enumerate(match(readings, outlets)):
        found = [
            Passage(each.sentence_index, each.start, each.end, places, each.speaker)
            for each, places in zip(quoted[own], printed[own], strict=True)
        ]
        spoken, sentences = [each for each in found if each.speaker], []
        for index, told in enumerate(_told_in(matches, outlets)):
            start, end = readings[own].sentences[index]
            speaker = next((each.speaker for each in spoken if each.start < end and start < each.end), None)
            sentences.append(Passage(index, start, end, list(told), speaker, list(told.values())))
        yield ComparedReport(sentences, found, named[own])


def printed_in(
    quoted: Sequence[Sequence[Quotation]], readings: Sequence[Reading], outlets: Sequence[Hashable]
) -> list[list[list[int]]]:
    """Return, for each quotation of each report, the first report of each other outlet that prints it."""
    sought = [[set(_sought(each.words)) for each in own] for own in quoted]
    printers: dict[Run, dict[Hashable, int]] = {run: {} for own in sought for runs in own for run in runs}
    for place, reading in enumerate(readings):
        unmarked = _runs(list(chain.from_iterable(reading.words)), UNMARKED_WORDS)
        for run in filter(printers.__contains__, chain(unmarked, *(_offered(each.words) for each in quoted[place]))):
            printers[run].setdefault(outlets[place], place)

    def places(runs: Iterable[Run], own: Hashable) -> list[int]:
        last_first = sorted(set().union(*(printers[run].values() for run in runs)), reverse=True)
        return sorted({outlets[place]: place for place in last_first if outlets[place] != own}.values())

    return [[places(runs, outlet) for runs in own] for own, outlet in zip(sought, outlets, strict=True)]


def _sought(words: Sequence[str]) -> Iterator[Run]:
    """Yield the runs by which a quotation is known. One that starts with "" must be another's whole quotation."""
    yield from _runs(words, min(SHARED_WORDS, len(words)))
    yield from _runs(words, UNMARKED_WORDS)
    yield from (("", *run) for run in _runs(words, LEAST_WORDS))


def _offered(words: Sequence[str]) -> Iterator[Run]:
    return chain(_runs(words, LEAST_WORDS), _runs(words, SHARED_WORDS), [("", *words)])


def _runs(words: Sequence[str], size: int) -> Iterator[Run]:
    return zip(*(words[offset:] for offset in range(size)), strict=False)


def _told_in(matches: Matches, outlets: Sequence[Hashable]) -> list[dict[int, int]]:
    """Return, for each sentence, the report of each outlet that tells it most surely, with the sentence that does."""
    rows, columns = np.nonzero(matches.is_told)
    cells = np.column_stack([rows, matches.others[columns], matches.nearest[rows, columns]])
    by_outlet: list[dict[Hashable, tuple[int, int]]] = [{} for _ in matches.chances]
    for row, place, nearest in cells[np.argsort(-matches.chances[rows, columns], kind="stable")].tolist():
        by_outlet[row].setdefault(outlets[place], (place, nearest))
    return [dict(sorted(each.values())) for each in by_outlet]
