"""Compares the reports of one event: which of the others tell each sentence, and print each quotation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from triptych.tasks.comparison.matching import match
from triptych.tasks.comparison.quotations import are_printed, quotations
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.names import Mention, mentions_in, people_in


class Passage(NamedTuple):
    """A sentence or a quotation."""

    sentence_index: int
    start: int
    end: int
    also_in: list[int]
    """The places of the other reports that have it."""
    speaker: str | None
    matching_sentences: Sequence[int] = ()
    """For a sentence, the one that is most like it in each of those reports."""


@dataclass(frozen=True)
class ComparedReport:
    sentences: list[Passage]
    quotations: list[Passage]
    mentions: list[Mention]


def compare_reports(readings: Sequence[Reading]) -> Iterator[ComparedReport]:
    """Yield what each report shares with the others, in their order."""
    people = dict(people_in("\n".join(reading.text for reading in readings)))
    named = [list(mentions_in(reading.own_voice, people)) for reading in readings]
    quoted = [list(quotations(reading, own)) for reading, own in zip(readings, named, strict=True)]
    matches = match(readings)
    for own, reading in enumerate(readings):
        printed = {
            other: are_printed(quoted[own], theirs, readings[other])
            for other, theirs in enumerate(quoted)
            if other != own
        }
        found = [
            Passage(each.sentence_index, each.start, each.end, _places(printed, number), each.speaker)
            for number, each in enumerate(quoted[own])
        ]
        told = {other: each.is_told.tolist() for (place, other), each in matches.items() if place == own}
        sentences = []
        for index, (start, end) in enumerate(reading.sentences):
            also_in = _places(told, index)
            speakers = (each.speaker for each in found if each.speaker and each.start < end and start < each.end)
            nearest = [int(matches[own, other].nearest[index]) for other in also_in]
            sentences.append(Passage(index, start, end, also_in, next(speakers, None), nearest))
        yield ComparedReport(sentences, found, named[own])


def _places(flags_by_place: dict[int, list[bool]], index: int) -> list[int]:
    return [place for place, flags in flags_by_place.items() if flags[index]]
