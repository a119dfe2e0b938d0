"""Runs an analyst's query on current data, without changing it or keeping anyone waiting."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from threading import Timer
from typing import TYPE_CHECKING, Any

import duckdb

from triptych.config.errors import TriptychError
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

if TYPE_CHECKING:
    import pyarrow as pa

QUICK_SECONDS = 0.25
QUICK_ROWS = 10_000

# A pivot counts as several statements in one. Whatever gets past this meets a read-only store.
_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN, duckdb.StatementType.MULTI)


@dataclass(frozen=True)
class QueryResult:
    """The result of a query, whose rows are read as they are needed."""

    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


@contextmanager
def run_query(store: Store, query: str) -> Iterator[QueryResult]:
    """Run a query. A small one reads the store itself. One that proves slow or long starts again on a copy."""
    with _short_errors():
        if quick := _quick_answer(store, query):
            yield quick
            return
        with store.snapshot() as session:
            columns = _start(session, query)
            yield QueryResult(columns, chain.from_iterable(iter(lambda: session.connection.fetchmany(1000), [])))


def query_as_table(store: Store, query: str) -> "pa.Table":
    """Run a query on a private copy of the store, and return all its rows."""
    with _short_errors(), store.snapshot() as session:
        _confine(session, query)
        return session.connection.sql(query).to_arrow_table()


@contextmanager
def _short_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        raise TriptychError(" ".join(str(error).split("\n\n")[0].split())) from error


def _quick_answer(store: Store, query: str) -> QueryResult | None:
    with store.reading_migrated() as session:
        alarm = Timer(QUICK_SECONDS, session.connection.interrupt)
        alarm.start()
        try:
            columns = _start(session, query)
            rows = session.connection.fetchmany(QUICK_ROWS)
        except duckdb.InterruptException:
            return None
        finally:
            alarm.cancel()
            alarm.join()
    return QueryResult(columns, iter(rows)) if len(rows) < QUICK_ROWS else None


def _start(session: Session, query: str) -> list[str]:
    _confine(session, query)
    return [column[0] for column in session.connection.execute(query).description]


def _confine(session: Session, query: str) -> None:
    """Refuse anything but one query that reads, and cut the session off from other files."""
    statements = session.connection.extract_statements(query)
    if len(statements) != 1:
        raise TriptychError(f"Give one query; these are {len(statements)}.")
    if statements[0].type not in _READING:
        raise TriptychError("`triptych sql` only reads. Give a query that begins with select, from, show or describe.")
    session.execute("store/confine_to_reading")
