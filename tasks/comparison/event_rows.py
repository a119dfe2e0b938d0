"""Turns the comparison of an event's reports into the rows that the warehouse stores."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from triptych.tasks.comparison.cleaning import CleanArticle
from triptych.tasks.comparison.shared_reporting import Passage, compare_reports

Row = dict[str, Any]
Event = Sequence[tuple[Row, CleanArticle]]

MATCHING = "matching"
"""The name of this step."""
COPIED_SHARE = 0.5
"""A report is agency copy if another outlet has this share of its words in identical sentences, quotations aside."""

_REPORT = dict.fromkeys(("matching_id", "article_id"), pa.string())
_PASSAGE = _REPORT | {
    "sentence_index": pa.int32(),
    "other_panels": pa.int8(),
    "also_in": pa.list_(pa.string()),
}
_MATCH = pa.struct({"article_id": pa.string(), "sentence_index": pa.int32()})
COLUMNS = {
    "matched_articles": _REPORT
    | dict.fromkeys(("panels", "alone_sentences", "other_sentences"), pa.int32())
    | {"is_copy": pa.bool_()},
    "matched_sentences": _PASSAGE | {"matches": pa.list_(_MATCH), "matching_sentences": pa.list_(pa.int32())},
    "matched_quotations": _PASSAGE | {"start_offset": pa.int32(), "end_offset": pa.int32(), "text": pa.string()},
}


def event_tables(events: Iterable[Event]) -> dict[str, pa.Table]:
    """Compare each event's reports, and return the rows of the tables in COLUMNS."""
    rows: dict[str, list[Row]] = {name: [] for name in COLUMNS}
    for event in events:
        for name, row in _event_rows(event):
            rows[name].append(row)
    return {name: pa.Table.from_pylist(rows[name], pa.schema(columns)) for name, columns in COLUMNS.items()}


def _event_rows(event: Event) -> Iterator[tuple[str, Row]]:
    reports, articles = zip(*event, strict=True)
    outlets, panels = [each["outlet"] for each in reports], [each["position"] for each in reports]
    first_reports = {outlets.index(outlet) for outlet in set(outlets)}
    sentences_of_panel: Counter[int] = Counter()
    for panel, article in zip(panels, articles, strict=True):
        sentences_of_panel[panel] += len(article.sentence_indexes)

    def passage_row(own: int, passage: Passage) -> Row:
        return {
            "sentence_index": articles[own].sentence_indexes[passage.sentence_index],
            "other_panels": len({panels[place] for place in passage.also_in} - {panels[own]}),
            "also_in": [each for each in dict.fromkeys(outlets[at] for at in passage.also_in) if each != outlets[own]],
        }

    def match_columns(own: int, sentence: Passage) -> Row:
        firsts: dict[str, tuple[int, int]] = {}
        for place, index in zip(sentence.also_in, sentence.matching_sentences, strict=True):
            if outlets[place] != outlets[own]:
                firsts.setdefault(outlets[place], (place, articles[place].sentence_indexes[index]))
        return {
            "matches": [(reports[place]["article_id"], index) for place, index in firsts.values()],
            "matching_sentences": [index if place in first_reports else None for place, index in firsts.values()],
        }

    copies = _are_copies(articles, outlets)
    for own, compared in enumerate(compare_reports([article.reading for article in articles], outlets)):
        article, keys = articles[own], {name: reports[own][name] for name in _REPORT}
        sentences = [keys | passage_row(own, each) | match_columns(own, each) for each in compared.sentences]
        yield from (("matched_sentences", row) for row in sentences)
        for each in compared.quotations:
            place = {"start_offset": article.stored_start(each.start), "end_offset": article.stored_end(each.end)}
            text = article.reading.text[each.start : each.end]
            yield "matched_quotations", keys | passage_row(own, each) | place | {"text": text}
        counts = {
            "panels": len(sentences_of_panel),
            "alone_sentences": sum(not row["other_panels"] for row in sentences),
            "other_sentences": sentences_of_panel.total() - sentences_of_panel[panels[own]],
        }
        yield "matched_articles", keys | counts | {"is_copy": copies[own]}


def _are_copies(articles: Sequence[CleanArticle], outlets: Sequence[str]) -> list[bool]:
    """Tell which reports are mostly word for word another outlet's, as an agency's text is that neither credits."""
    unquoted = [
        [
            tuple(words)
            for words, (start, end) in zip(reading.words, reading.sentences, strict=True)
            if "\0" not in reading.own_voice[start:end]
        ]
        for reading in (article.reading for article in articles)
    ]
    printed_by = defaultdict(set)
    for outlet, sentences in zip(outlets, unquoted, strict=True):
        for words in sentences:
            printed_by[words].add(outlet)
    return [
        sum(len(words) for words in sentences if len(printed_by[words]) > 1) > COPIED_SHARE * sum(map(len, sentences))
        for sentences in unquoted
    ]
