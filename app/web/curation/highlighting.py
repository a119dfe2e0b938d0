"""Cuts a candidate's texts up for highlighting: by shared terms, and by how many articles tell a passage."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from triptych.tasks.comparison.attribution import attributions
from triptych.tasks.comparison.boilerplate import Boilerplate, by_form, merged
from triptych.tasks.comparison.cleaning import CleanArticle
from triptych.tasks.comparison.shared_reporting import Passage, compare_reports
from triptych.tasks.curation.drafts import headline_words
from triptych.tasks.text.mentions import mentions
from triptych.warehouse.comparison import MOST_CHARACTERS
from triptych.warehouse.curation.cards import CandidateCard
from triptych.warehouse.session import Row

_SHARING = ("alone", "two", "all")


class TextSegment(NamedTuple):
    text: str
    sharing: str | None
    """alone, two or all. None is the space between sentences, or boilerplate."""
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
    cleaned = [
        CleanArticle(article["text"][:MOST_CHARACTERS], _boilerplate_of(article, card), article.get("sentences"))
        for article in card.articles
    ]
    names = [card.panels.name_of(outlet) for outlet in card.outlets]
    reports = compare_reports([each.reading for each in cleaned])
    found = []
    for article, clean, report in zip(card.articles, cleaned, reports, strict=True):
        # A quotation comes first, because it may be one outlet's alone in a sentence that all have.
        passages = [
            each._replace(start=clean.stored_start(each.start), end=clean.stored_end(each.end))
            for each in (*report.quotations, *report.sentences)
        ]
        speakers = dict(zip((each.start for each in passages), _speakers(clean, report.quotations), strict=False))
        found.append(list(_paragraphs(article["text"], passages, names, speakers)))
    return found


def _speakers(article: CleanArticle, quotations: Sequence[Passage]) -> Iterator[str | None]:
    found = attributions(article.reading, mentions(article.reading.text))
    spoken = [each for each in found if each.source.kind == "person"]
    for quotation in quotations:
        yield next((each.source.name for each in spoken if each.start <= quotation.start < each.end), None)


def _boilerplate_of(article: Row, card: CandidateCard) -> list[tuple[int, int]]:
    """What an outlet repeats is known only once the study has been compared, and only of the text that was compared."""
    text = article["text"][:MOST_CHARACTERS]
    stored = [
        Boilerplate(row["start_offset"], row["end_offset"], row["kind"])
        for row in card.boilerplate
        if row["article_id"] == article["article_id"] and text.startswith(row["text"], row["start_offset"])
    ]
    return [(start, end) for start, end, _ in merged([*by_form(text), *stored])]


def _paragraphs(
    text: str, passages: Sequence[Passage], names: Sequence[str], speakers: Mapping[int, str | None]
) -> Iterator[list[TextSegment]]:
    first = 0
    for paragraph in text.split("\n"):
        last = first + len(paragraph)
        here = [each for each in passages if each.start < last and first < each.end] if first < MOST_CHARACTERS else []
        cuts = {first, last, *(at for each in here for at in (each.start, each.end) if first < at < last)}
        segments = []
        for start, end in pairwise(sorted(cuts)):
            if passage := next((each for each in here if each.start <= start < each.end), None):
                others = " and ".join(names[place] for place in passage.also_in)
                speaker = f" The speaker is {speakers[passage.start]}." if speakers.get(passage.start) else ""
                explanation = f"Also in {others}." if others else "Only in this article."
                segments.append(TextSegment(text[start:end], _SHARING[len(passage.also_in)], explanation + speaker))
            else:
                segments.append(TextSegment(text[start:end], None))
        yield segments
        first = last + 1
