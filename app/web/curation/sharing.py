"""Cuts a candidate's texts into stretches, by how many of its three articles tell each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.triplet import ComparedReport, compare_reports
from triptych.warehouse.curation.cards import Card

_SHARING = ("alone", "two", "all")


class Stretch(NamedTuple):
    text: str
    sharing: str | None
    """alone, two or all. None is the space between sentences."""
    explanation: str = ""


def paragraphs_of(card: Card) -> list[list[list[Stretch]]]:
    """Returns the stretches of each paragraph of each article."""
    readings = [read(article["text"], article.get("sentences")) for article in card.articles]
    names = [card.panels.name_of(outlet) for outlet in card.outlets]
    return [
        list(_paragraphs(reading.text, report, names))
        for reading, report in zip(readings, compare_reports(readings), strict=True)
    ]


def _paragraphs(text: str, report: ComparedReport, names: Sequence[str]) -> Iterator[list[Stretch]]:
    # A quotation comes first, because it may be one outlet's alone in a sentence that all have.
    passages = [*report.quotations, *report.sentences]
    first = 0
    for paragraph in text.split("\n"):
        last = first + len(paragraph)
        here = [each for each in passages if each.start < last and first < each.end]
        cuts = {first, last, *(at for each in here for at in (each.start, each.end) if first < at < last)}
        stretches = []
        for start, end in pairwise(sorted(cuts)):
            if passage := next((each for each in here if each.start <= start < each.end), None):
                others = " and ".join(names[place] for place in passage.also_in)
                speaker = f" The speaker is {passage.speaker}." if passage.speaker else ""
                explanation = f"Also in {others}." if others else "Only in this article."
                stretches.append(Stretch(text[start:end], _SHARING[len(passage.also_in)], explanation + speaker))
            else:
                stretches.append(Stretch(text[start:end], None))
        yield stretches
        first = last + 1
