"""Cuts a candidate's texts up for highlighting: by shared terms, and by how many articles tell a passage."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.sharing import ComparedReport, compare_reports
from triptych.tasks.curation.suggestions import headline_words
from triptych.warehouse.curation.cards import CandidateCard

_SHARING = ("alone", "two", "all")


class TextSegment(NamedTuple):
    text: str
    sharing: str | None
    """alone, two or all. None is the space between sentences."""
    explanation: str = ""


def terms_of(card: CandidateCard) -> list[str]:
    """Returns alignment's shared terms, or where it has none, the headlines' words that all three use."""
    if terms := card.scores.get("shared_terms"):
        return list(terms)
    in_headlines = set().union(*(headline_words(article["title"]) for article in card.articles))
    return sorted(in_headlines.intersection(*(headline_words(article["text"]) for article in card.articles)))


def pieces(text: str, terms: Sequence[str]) -> list[str]:
    """Cuts a text so that every second piece is a term."""
    return re.split(rf"(?i)\b({'|'.join(map(re.escape, terms))})\b", text) if terms else [text]


def paragraphs_of(card: CandidateCard) -> list[list[list[TextSegment]]]:
    """Returns the segments of each paragraph of each article."""
    readings = [read(article["text"], article.get("sentences")) for article in card.articles]
    names = [card.panels.name_of(outlet) for outlet in card.outlets]
    return [
        list(_paragraphs(reading.text, report, names))
        for reading, report in zip(readings, compare_reports(readings), strict=True)
    ]


def _paragraphs(text: str, report: ComparedReport, names: Sequence[str]) -> Iterator[list[TextSegment]]:
    # A quotation comes first, because it may be one outlet's alone in a sentence that all have.
    passages = [*report.quotations, *report.sentences]
    first = 0
    for paragraph in text.split("\n"):
        last = first + len(paragraph)
        here = [each for each in passages if each.start < last and first < each.end]
        cuts = {first, last, *(at for each in here for at in (each.start, each.end) if first < at < last)}
        segments = []
        for start, end in pairwise(sorted(cuts)):
            if passage := next((each for each in here if each.start <= start < each.end), None):
                others = " and ".join(names[place] for place in passage.also_in)
                speaker = f" The speaker is {passage.speaker}." if passage.speaker else ""
                explanation = f"Also in {others}." if others else "Only in this article."
                segments.append(TextSegment(text[start:end], _SHARING[len(passage.also_in)], explanation + speaker))
            else:
                segments.append(TextSegment(text[start:end], None))
        yield segments
        first = last + 1
