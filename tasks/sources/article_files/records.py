"""Reads CSV, JSON Lines and Parquet as people really save them, one record at a time."""

import csv
import gzip
import io
import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq
from charset_normalizer import from_bytes

from triptych.config.errors import TriptychError
from triptych.config.spreadsheets import as_written
from triptych.tasks.sources.article_files.columns import Columns, column_name

LINES_ABOVE_HEADER = 50
MAX_FIELD_CHARACTERS = 5_000_000
MAX_DOCUMENT_CHARACTERS = 200_000_000
"""A JSON document is read whole, unlike JSON Lines."""
_SAMPLE_BYTES = 4 << 20
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Record:
    line: int
    """Where the record starts. In Parquet or a JSON array, its place, from 1."""
    fields: Mapping[str, object]
    """By column. Names are in lower case, with underscores for spaces."""
    problem: str | None = None


def read_records(path: Path, columns: Columns | Sequence[str]) -> Iterator[Record]:
    """Yield the records of a file. A table's header is found by the columns that are required."""
    columns = columns if isinstance(columns, Columns) else Columns(tuple(columns))
    if not path.is_file():
        raise TriptychError(f"There is no file {path}. Check the path.")
    reader = _READERS.get(_suffix(path))
    if not reader:
        raise TriptychError(f"Cannot tell the format of {path}. Save it as one of: {', '.join(_READERS)}.")
    try:
        yield from reader(path, columns)
    except (OSError, EOFError, UnicodeError, csv.Error, json.JSONDecodeError, pa.ArrowException) as error:
        raise TriptychError(f"Cannot read {path}: {error}. Save it again, in UTF-8.") from error


def arrow_records(
    batches: Iterable[pa.RecordBatch], headings: list[str], columns: Columns, name: str
) -> Iterator[Record]:
    """Yield the rows of Arrow data as records. `name` says in an error where they come from."""
    names = columns.names_for(headings)
    if not set(columns.required) <= set(names):
        raise _missing_columns(name, columns, names)
    rows = chain.from_iterable(zip(*(column.to_pylist() for column in batch.columns), strict=True) for batch in batches)
    for number, row in enumerate(rows, 1):
        yield Record(number, dict(zip(names, row, strict=True)))


def record_files_in(folder: Path) -> list[Path]:
    """List a folder's files, the oldest first. Hidden files, lock files and notes in .txt are passed over."""
    if not folder.is_dir():
        raise TriptychError(f"There is no folder {folder}. Check the path.")
    found = (path for path in folder.rglob("[!.~]*") if path.is_file() and _suffix(path) in _READERS.keys() - {".txt"})
    return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path))


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


class _Lines:
    """Counts lines, and can hand out again those that a faulty row has swallowed."""

    def __init__(self, stream: Iterator[str], count: int) -> None:
        self._stream, self.count = stream, count
        self._returned: deque[str] = deque()
        self.of_row: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.of_row.append(self._returned.popleft() if self._returned else next(self._stream))
        self.count += 1
        return self.of_row[-1]

    def keep_only_first_of_row(self) -> None:
        self._returned.extendleft(reversed(self.of_row[1:]))
        self.count -= len(self.of_row) - 1


def _table_records(path: Path, columns: Columns) -> Iterator[Record]:
    csv.field_size_limit(MAX_FIELD_CHARACTERS)
    with _open_text(path) as stream:
        header_line, separator, headings = _find_header(path, stream, columns)
        names, lines = columns.names_for(headings), _Lines(stream, header_line)
        # Strict, or a quote left open would quietly swallow the rows after it.
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        while True:
            line, lines.of_row = lines.count + 1, []
            try:
                cells = next(rows)
            except StopIteration:
                return
            except csv.Error as error:
                # Many programs write tab-separated files without quoting, so that a quote is just a character.
                cells = lines.of_row[0].rstrip("\n").split("\t")
                if separator != "\t" or len(cells) != len(names):
                    yield Record(line, {}, f"it is not valid CSV up to line {lines.count} ({error}); check its quotes")
                    continue
                lines.keep_only_first_of_row()
            if any(cell.strip() for cell in cells[len(names) :]):
                yield Record(line, {}, f"it has more cells than the header; put text with {separator!r} in quotes")
            elif any(cell.strip() for cell in cells) and list(map(column_name, cells)) != headings:
                yield Record(line, dict(zip(names, map(as_written, cells), strict=False)))


def _find_header(path: Path, lines: Iterator[str], columns: Columns) -> tuple[int, str, list[str]]:
    closest: list[str] = []
    for number, line in enumerate(islice(lines, LINES_ABOVE_HEADER), 1):
        for separator in _SEPARATORS:
            headings = list(map(column_name, next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])))
            names = columns.names_for(headings)
            closest = max(closest, names, key=lambda found: len(set(columns.required) & set(found)))
            if set(columns.required) <= set(names):
                if repeated := [name for name in (*columns.required, *columns.synonyms) if headings.count(name) > 1]:
                    raise TriptychError(f"{path} has two columns named {repeated[0]}. Rename or remove one.")
                return number, separator, headings
    raise _missing_columns(str(path), columns, closest)


def _json_records(path: Path, columns: Columns) -> Iterator[Record]:
    with _open_text(path) as stream:
        lines = ((number, line) for number, line in enumerate(stream, 1) if line.strip())
        for number, line in lines:
            if line.lstrip().startswith("[") or line.rstrip().endswith(("{", "[")):
                yield from _document_records(path, line + stream.read(MAX_DOCUMENT_CHARACTERS), columns)
                return
            for each in chain([(number, line)], lines):
                yield from _line_records(*each, columns)


def _document_records(path: Path, text: str, columns: Columns) -> Iterator[Record]:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise TriptychError(f"{path} is one JSON document of over 200 MB. Save it as JSON Lines, one object a line.")
    items = _unwrapped(json.loads(text, strict=False), columns)
    return (_object_record(number, item, columns) for number, item in enumerate(items, 1))


def _line_records(number: int, line: str, columns: Columns) -> list[Record]:
    try:
        items = _unwrapped(json.loads(line.strip("\ufeff, \n"), strict=False), columns)
    except (ValueError, RecursionError):
        return [Record(number, {}, "it is not a whole JSON object; write one object a line")]
    return [_object_record(number, item, columns) for item in items]


def _unwrapped(value: object, columns: Columns) -> list[object]:
    """The items of an array, also where an object wraps it, as in {"articles": [...]}."""
    if isinstance(value, list):
        return value

    def is_item(each: object) -> bool:
        return isinstance(each, dict) and set(columns.required) <= set(columns.names_for(each))

    if not isinstance(value, dict) or is_item(value):
        return [value]
    inner = (_unwrapped(field, columns) for field in value.values() if isinstance(field, list | dict))
    return [item for items in inner if any(map(is_item, items)) for item in items] or [value]


def _parquet_records(path: Path, columns: Columns) -> Iterator[Record]:
    with pq.ParquetFile(path, pre_buffer=False) as file:  # Buffers would be kept until the end of the file.
        yield from arrow_records(file.iter_batches(1000), file.schema_arrow.names, columns, str(path))


def _object_record(number: int, value: object, columns: Columns) -> Record:
    if not isinstance(value, dict):
        return Record(number, {}, "it is not a JSON object")
    return Record(number, dict(zip(columns.names_for(value), value.values(), strict=True)))


def _open_text(path: Path) -> IO[str]:
    raw = gzip.GzipFile(path) if path.suffix.lower() == ".gz" else path.open("rb")
    sample = raw.read(_SAMPLE_BYTES)
    raw.seek(0)
    whole_lines = sample if len(sample) < _SAMPLE_BYTES else sample.rpartition(b"\n")[0]
    match = from_bytes(whole_lines, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    encoding = match.encoding if match and match.encoding != "utf_8" else "utf_8_sig"
    # A stray byte then spoils only its own row, which is named.
    return io.TextIOWrapper(raw, encoding, errors="surrogateescape")


def _missing_columns(name: str, columns: Columns, found: Sequence[str]) -> TriptychError:
    missing = ", ".join(each for each in columns.required if each not in found)
    return TriptychError(f"{name} has no column named {missing}. It needs a header with {', '.join(columns.required)}.")


_READERS = {
    ".csv": _table_records,
    ".tsv": _table_records,
    ".txt": _table_records,
    ".jsonl": _json_records,
    ".ndjson": _json_records,
    ".json": _json_records,
    ".parquet": _parquet_records,
}
