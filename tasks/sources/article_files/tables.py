"""Reads a table a record at a time: a file in the format that its suffix names, or a data frame."""

import csv
import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import Columns
from triptych.tasks.sources.article_files.delimited import delimited_records
from triptych.tasks.sources.article_files.files import UNREADABLE, InputFile
from triptych.tasks.sources.article_files.json_files import json_records
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.workbooks import workbook_records

logger = logging.getLogger(__name__)


def read_records(path: Path, columns: Columns | Sequence[str]) -> Iterator[Record]:
    """Yield the records of the table at a path. Its header is found by the columns that are required."""
    if not path.is_file():
        raise TriptychError(f"There is no file {path}. Check the path.")
    file = InputFile.at(path)
    yield from table_records(file, columns if isinstance(columns, Columns) else Columns(tuple(columns)))
    for warning in sorted(file.warnings):
        logger.warning(warning)


def table_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    """Yield the records of a table, which may lie in a zip."""
    reader = _READERS.get(file.suffix)
    if not reader:
        raise TriptychError(f"Cannot tell the format of {file.name}. Save it as one of: {', '.join(_READERS)}.")
    try:
        yield from reader(file, columns)
    except (json.JSONDecodeError, RecursionError) as error:
        raise TriptychError(f"{file.name} is not valid JSON: {error}. Correct it there, or save it again.") from error
    except (*UNREADABLE, SyntaxError, csv.Error, pa.ArrowException) as error:
        how = "" if file.suffix in (".xlsx", ".parquet") else ", in UTF-8"
        raise TriptychError(f"Cannot read {file.name}: {error}. Save it again{how}.") from error


def arrow_records(
    batches: Iterable[pa.RecordBatch], headings: list[str], columns: Columns, name: str
) -> Iterator[Record]:
    """Yield the rows of Arrow data as records. `name` says in an error where they come from."""
    rows = chain.from_iterable(zip(*(column.to_pylist() for column in batch.columns), strict=True) for batch in batches)
    first = list(islice(rows, 1))
    # Only a row shows what a nested column holds.
    names = list(columns.fields_of(dict(zip_longest(headings, first[0] if first else ()))))
    if columns.missing_from(names):
        raise columns.refusal(name, names)
    for number, row in enumerate(chain(first, rows), 1):
        yield Record(number, columns.fields_of(dict(zip(headings, row, strict=True))))


def as_arrow(table: Any) -> pa.Table:
    """Return the table in Arrow's form, which every data frame library can give."""
    if type(table).__module__.startswith("pandas") and hasattr(table, "columns"):
        # A column of mixed values, such as dates and strings, has no Arrow type, and each value is read as text anyway.
        table = table.reset_index(drop=not any(table.index.names))
        return pa.table([_column(column) for _, column in table.items()], list(map(str, table.columns)))
    try:
        return pa.Table.from_pylist(table) if isinstance(table, list) else pa.table(table)
    except (TypeError, ValueError, AttributeError, pa.ArrowException) as error:
        raise TriptychError(
            f"Cannot import this {type(table).__name__} ({error}). Give a path, or an Arrow, pandas or Polars table."
        ) from error


def _column(series: Any) -> pa.Array:
    try:
        return pa.array(series, from_pandas=True)
    except pa.ArrowException:
        return pa.array(list(map(str, series)))


def _parquet_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    from pyarrow.parquet import ParquetFile

    # Buffers would be kept until the end of the file.
    with file.open_seekable() as stream, ParquetFile(stream, pre_buffer=False) as table:
        yield from arrow_records(table.iter_batches(1000), table.schema_arrow.names, columns, file.name)


_READERS = {
    ".csv": delimited_records,
    ".tsv": delimited_records,
    ".txt": delimited_records,
    ".jsonl": json_records,
    ".ndjson": json_records,
    ".json": json_records,
    ".parquet": _parquet_records,
    ".xlsx": workbook_records,
}
