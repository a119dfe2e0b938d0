"""Saves batches of articles. A batch and its mark share one transaction, so a rerun does only what is missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from triptych.config.run_options import DateRange
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store
from triptych.warehouse.study import name_outlets


@dataclass(frozen=True)
class BatchMark:
    """The record that a file, or a part of one, has been read with some revision of the rules."""

    key: str
    revision: str
    dates: DateRange = field(default_factory=DateRange)
    outlet: str | None = None
    """An archive has a mark for each outlet that it was read for."""


def saved_batches(store: Store) -> dict[tuple[str, str | None], BatchMark]:
    """Return every mark, by key and outlet."""
    with store.reading() as session:
        rows = session.rows("batches/saved_batches")
    marks = (
        BatchMark(r["batch_key"], r["revision"], DateRange(r["first_day"], r["last_day"]), r["outlet"]) for r in rows
    )
    return {(mark.key, mark.outlet): mark for mark in marks}


def save_imported(store: Store, articles: pa.Table) -> list[Row]:
    """Store imported articles, and return for each whether it was added, replaced, unchanged or shorter."""
    with store.writing_batch() as session:
        _save_articles(session, articles)
        return session.rows("batches/import_outcomes")


def mark_files(store: Store, files: Mapping[BatchMark, Mapping[tuple[str | None, str], int]]) -> None:
    """Store the marks of imported files, and the counts of each by outlet and outcome."""
    marks = [(mark.key, mark.revision, mark.dates.first, mark.dates.last) for mark in files]
    counts = [(mark.key, *outcome, count) for mark, each in files.items() for outcome, count in each.items()]
    with store.writing_batch() as session:
        session.register(
            file_marks=_table(marks, "batch_key", "revision", "first_day", "last_day"),
            file_counts=_table(counts, "batch_key", "outlet", "reason", "count"),
        )
        session.execute("batches/mark_files")


def save_batch(
    store: Store, articles: pa.Table | None, marks: Sequence[BatchMark], counts: Mapping[tuple[str | None, str], int]
) -> None:
    """Store a batch's articles with its marks, which share one key, and its counts by outlet and outcome."""
    with store.writing_batch() as session:
        if articles:
            _save_articles(session, articles)
        session.execute(
            "batches/mark_batch",
            batch_key=marks[0].key,
            marked=[mark.outlet for mark in marks],
            revisions=[mark.revision for mark in marks],
            first_days=[mark.dates.first for mark in marks],
            last_days=[mark.dates.last for mark in marks],
            outlets=[outlet for outlet, _ in counts],
            reasons=[reason for _, reason in counts],
            counts=list(counts.values()),
        )


def save_fetches(store: Store, articles: pa.Table | None, outcomes: pa.Table) -> None:
    """Store fetched articles, with the outcome of each capture that was asked for."""
    if not outcomes.num_rows:
        return
    with store.writing_batch() as session:
        if articles:
            _save_articles(session, articles)
        session.register(outcomes=outcomes)
        session.execute("batches/mark_fetches")


def _table(rows: Sequence[tuple[object, ...]], *names: str) -> pa.Table:
    return pa.table({name: [row[place] for row in rows] for place, name in enumerate(names)})


def _save_articles(session: Session, articles: pa.Table) -> None:
    session.register(incoming=articles)
    if session.rows("batches/save_articles")[0]["may_have_twins"]:
        session.execute("batches/match_twins")
    name_outlets(session)
