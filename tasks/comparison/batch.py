"""Turns a batch of triplets into the rows that the warehouse stores of their comparison."""

from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.triplet import compare_reports
from triptych.tasks.comparison.wording import Wording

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
    rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
    for content_id, group in groupby(articles.to_pylist(), itemgetter("content_id")):
        triplet = list(group)
        readings = [read(article["text"], _approved_sentences(article)) for article in triplet]
        for article, reading, report in zip(triplet, readings, compare_reports(readings), strict=True):
            source = (content_id, article["outlet"])
            sentences, quotations = (
                [
                    (*source, article["article_id"], index, start, end, reading.text[start:end],
                     [triplet[place]["outlet"] for place in also_in], speaker)
                    for index, start, end, also_in, speaker, _ in passages
                ]
                for passages in (report.sentences, report.quotations)
            )  # fmt: skip
            seen: set[str] = set()
            for row, sentence, terms in zip(sentences, report.sentences, wording.terms_of(reading), strict=True):
                rows["sentences"].append(
                    (*row, sentence.matching_sentences, _joined(terms - seen), _joined(terms & seen))
                )
                seen |= terms
            rows["quotations"] += quotations
            forms = Counter((mention.person, mention.form) for mention in report.mentions)
            rows["namings"] += [(*source, *naming, count) for naming, count in forms.items()]
    return {name: _table(rows[name], columns) for name, columns in _COLUMNS.items()}


def _approved_sentences(article: dict[str, Any]) -> list[tuple[int, int]] | None:
    starts, ends = article["sentence_starts"], article["sentence_ends"]
    return None if starts is None else list(zip(starts, ends, strict=True))


def _joined(terms: set[str]) -> str | None:
    return "|".join(sorted(terms)) or None


def _table(rows: list[tuple[Any, ...]], columns: dict[str, pa.DataType]) -> pa.Table:
    schema = pa.schema(columns)
    return pa.table(list(map(list, zip(*rows, strict=True))), schema=schema) if rows else schema.empty_table()
