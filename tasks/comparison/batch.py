"""Reads one batch of articles and matches their events, in a worker."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.comparison.cleaning import CleanArticle
from triptych.tasks.comparison.event_rows import MATCHING, event_tables
from triptych.tasks.comparison.reading import Reading

Read = Callable[[Sequence[Reading], Outlets], pa.Table]

_TO_STORED_TEXT: dict[str, Callable[[CleanArticle, int], int]] = {
    "sentence_index": lambda article, index: article.sentence_indexes[index],
    "start_offset": CleanArticle.stored_start,
    "end_offset": CleanArticle.stored_end,
}


def compare_batch(articles: pa.Table, readers: Mapping[str, Read], outlets: Outlets) -> dict[str, pa.Table]:
    """Return rows for the stored tables. Articles list the `steps` that they lack, and an event's stand together."""
    rows = articles.to_pylist()
    clean = [CleanArticle(row["text"], _spans(row, "boilerplate") or (), _spans(row, "sentence")) for row in rows]
    found = {}
    for table, read in readers.items():
        if places := [place for place, row in enumerate(rows) if table in row["steps"]]:
            own = [clean[place] for place in places]
            result = _in_stored_text(read([each.reading for each in own], outlets), own)
            reading_ids = articles["reading_id"].take(places).take(result["article"])
            found[table] = result.drop_columns("article").append_column("reading_id", reading_ids)
    unmatched = [(row, article) for row, article in zip(rows, clean, strict=True) if MATCHING in row["steps"]]
    return found | event_tables(list(event) for _, event in groupby(unmatched, lambda each: each[0]["matching_id"]))


def _spans(row: Mapping[str, list[int] | None], name: str) -> list[tuple[int, int]] | None:
    starts, ends = row[f"{name}_starts"], row[f"{name}_ends"]
    return None if starts is None or ends is None else list(zip(starts, ends, strict=True))


def _in_stored_text(table: pa.Table, articles: Sequence[CleanArticle]) -> pa.Table:
    places = table["article"].to_pylist()
    for name in _TO_STORED_TEXT.keys() & table.column_names:
        translate, values = _TO_STORED_TEXT[name], zip(places, table[name].to_pylist(), strict=True)
        stored = [None if value is None else translate(articles[place], value) for place, value in values]
        table = table.set_column(table.column_names.index(name), name, pa.array(stored, pa.int32()))
    return table
