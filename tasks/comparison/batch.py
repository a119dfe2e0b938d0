"""Turns a batch of triplets into the rows that the warehouse stores of their comparison."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.sharing import Passage, compare_reports
from triptych.tasks.comparison.wording import Wording
from triptych.tasks.text.names import Mention

Row = dict[str, Any]

_PASSAGE = {
    **dict.fromkeys(("content_id", "outlet", "article_id"), pa.string()),
    **dict.fromkeys(("sentence_index", "start_offset", "end_offset"), pa.int32()),
    "text": pa.string(),
    "also_in": pa.list_(pa.string()),
    "speaker": pa.string(),
}
_COLUMNS = {
    "sentences": _PASSAGE
    | {"matching_sentences": pa.list_(pa.int32()), "first_terms": pa.string(), "repeated_terms": pa.string()},
    "quotations": _PASSAGE,
    "namings": dict.fromkeys(("content_id", "outlet", "person", "form"), pa.string()) | {"mentions": pa.int32()},
}


def compare_batch(articles: pa.Table, outlets: Outlets) -> dict[str, pa.Table]:
    """Return the sentences, quotations and namings of some articles, in which those of one triplet stand together."""
    wording = Wording(outlets)
    rows: dict[str, list[Row]] = {name: [] for name in _COLUMNS}
    for _, group in groupby(articles.to_pylist(), itemgetter("content_id")):
        triplet = list(group)
        readings = [read(article["text"], _approved_sentences(article)) for article in triplet]
        for article, reading, report in zip(triplet, readings, compare_reports(readings), strict=True):
            rows["sentences"] += _sentence_rows(report.sentences, wording.terms_of(reading), article, triplet)
            rows["quotations"] += (_passage_row(each, article, triplet) for each in report.quotations)
            rows["namings"] += _naming_rows(report.mentions, article)
    return {name: pa.Table.from_pylist(rows[name], pa.schema(columns)) for name, columns in _COLUMNS.items()}


def _passage_row(passage: Passage, article: Row, triplet: list[Row]) -> Row:
    return {
        "content_id": article["content_id"],
        "outlet": article["outlet"],
        "article_id": article["article_id"],
        "sentence_index": passage.sentence_index,
        "start_offset": passage.start,
        "end_offset": passage.end,
        "text": article["text"][passage.start : passage.end],
        "also_in": [triplet[place]["outlet"] for place in passage.also_in],
        "speaker": passage.speaker,
    }


def _sentence_rows(sentences: list[Passage], terms: list[set[str]], article: Row, triplet: list[Row]) -> Iterator[Row]:
    seen: set[str] = set()
    for sentence, own in zip(sentences, terms, strict=True):
        yield _passage_row(sentence, article, triplet) | {
            "matching_sentences": sentence.matching_sentences,
            "first_terms": _joined(own - seen),
            "repeated_terms": _joined(own & seen),
        }
        seen |= own


def _naming_rows(mentions: list[Mention], article: Row) -> Iterator[Row]:
    source = {"content_id": article["content_id"], "outlet": article["outlet"]}
    for (person, form), count in Counter((each.person, each.form) for each in mentions).items():
        yield source | {"person": person, "form": form, "mentions": count}


def _approved_sentences(article: Row) -> list[tuple[int, int]] | None:
    starts, ends = article["sentence_starts"], article["sentence_ends"]
    return None if starts is None else list(zip(starts, ends, strict=True))


def _joined(terms: set[str]) -> str | None:
    return "|".join(sorted(terms)) or None
