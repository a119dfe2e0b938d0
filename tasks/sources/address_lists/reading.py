"""Reads a list of addresses: a plain one, a table with a column of them, or GDELT's files, which have no header."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, NoReturn

import pyarrow as pa
import pyarrow.parquet as pq

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.sources.article_files.articles import text_of, web_address
from triptych.tasks.sources.article_files.columns import (
    ARTICLE_COLUMNS,
    GDELT_ADDRESSES,
    LINES_ABOVE_HEADER,
    Columns,
    MissingColumns,
)
from triptych.tasks.sources.article_files.delimited import SEPARATORS
from triptych.tasks.sources.article_files.files import TABLE_SUFFIXES, UNREADABLE, InputFile, files_at
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import arrow_records, as_arrow, table_records
from triptych.tasks.sources.article_files.workbooks import workbook_rows

MOST_ADDRESSES = 1_000_000
LONGEST_ADDRESS = 2000

_COLUMNS = Columns(
    ("url",),
    {
        "url": (*ARTICLE_COLUMNS.synonyms["url"], *GDELT_ADDRESSES),
        # GDELT's Day and SQLDATE are those of the event, which may be long before the article.
        "date": ("dateadded", "mention_time_date", *ARTICLE_COLUMNS.synonyms["date"], "seendate", "indexed_date"),
    },
)
_NEED = "It needs an address on each line, or a column of them headed url."
_GDELT_TIME = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)(?:T?\d{6}Z?)?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_AROUND_AN_ADDRESS = "\"'<>[],; \t\n\xa0\ufeff\u200b"


@dataclass(frozen=True, slots=True)
class ListedAddress:
    file: str
    line: int
    url: str
    """Or, where there is a problem, what stands in its place."""
    written_day: str = ""
    problem: str | None = None


def listed_addresses(path: Path) -> Iterator[ListedAddress]:
    """Yield the addresses of a file, or of the files in a folder or zip. An address that is repeated comes once."""
    if not path.exists():
        raise TriptychError(f"There is no file {path}. Check the path. --urls takes a file that lists addresses.")
    seen: set[object] = set()
    for file in files_at(path, _refuse):
        for listed in _addresses(file):
            if (identity := listed if listed.problem else listed.url) not in seen:
                seen.add(identity)
                yield listed
            if len(seen) > MOST_ADDRESSES:
                raise TriptychError(f"{path} lists over {MOST_ADDRESSES:,} addresses, the limit. Split it up.")
    if not seen:
        raise TriptychError(f"No web address was found in {path}. {_NEED}")


def check_list(path: Path) -> None:
    """Refuse a file in which no address is found. It reads only as far as the first."""
    if all(listed.problem for listed in listed_addresses(path)):
        raise TriptychError(f"No web address was found in {path}. {_NEED}")


def saved_list(addresses: Any, folder: Path) -> Path:
    """Write addresses, or a data frame of them, to a file that is named after its content, and return its path."""
    if hasattr(addresses, "columns"):
        table = as_arrow(addresses)
        records: Iterable[Record] = arrow_records(table.to_batches(), table.column_names, _COLUMNS, "The table")
    else:
        records = (
            Record(0, _COLUMNS.fields_of(each) if isinstance(each, dict) else {"url": each}) for each in addresses
        )
    if not (rows := [{name: text_of(record, name) for name in ("url", "date")} for record in records]):
        raise TriptychError("The list of addresses is empty.")
    folder.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows), path := folder / f"{fingerprint(rows)}.parquet")
    return path


def _refuse(error: TriptychError) -> NoReturn:
    raise error


def _addresses(file: InputFile) -> Iterator[ListedAddress]:
    try:
        for record in _records(file):
            yield _listed(file, record)
    except (*UNREADABLE, csv.Error) as error:
        raise TriptychError(f"Cannot read {file.name}: {error}. Save it again as text, in UTF-8.") from error


def _records(file: InputFile) -> Iterator[Record]:
    if file.suffix in (*TABLE_SUFFIXES, ".json", ".txt"):
        try:
            yield from table_records(file, _COLUMNS)
            return
        except MissingColumns:
            if file.suffix == ".parquet":
                raise
    yield from _records_without_header(workbook_rows(file) if file.suffix == ".xlsx" else _rows_of_text(file))


def _listed(file: InputFile, record: Record) -> ListedAddress:
    try:
        written, day = text_of(record, "url").strip(_AROUND_AN_ADDRESS), text_of(record, "date")
    except ValueError as problem:
        return ListedAddress(file.name, record.line, "", problem=str(problem))
    if record.problem or not (url := web_address(written)) or len(url) > LONGEST_ADDRESS:
        cause = record.problem or ("it is not a web address" if written else "it has no address")
        return ListedAddress(file.name, record.line, written[:200], problem=cause)
    return ListedAddress(file.name, record.line, url, found[1] if (found := _GDELT_TIME.fullmatch(day)) else day)


def _rows_of_text(file: InputFile) -> Iterator[Sequence[str]]:
    """Addresses may hold commas, so only a file that calls itself a table is split at anything but white space."""
    lines = file.lines()
    first = list(islice(lines, LINES_ABOVE_HEADER))
    linked = [line for line in first if "://" in line]
    separator = next((each for each in ("\t", *SEPARATORS) if all(each in line for line in linked)), "\t")
    if separator == "\t" or file.suffix not in TABLE_SUFFIXES:
        return (line.split() for line in chain(first, lines))
    return (next(csv.reader([line], delimiter=separator), []) for line in chain(first, lines))


def _records_without_header(rows: Iterable[Sequence[str]]) -> Iterator[Record]:
    """A row's address is the first that names more than a site. Comments and lines above the list are passed over."""
    has_begun = False
    for line, row in enumerate(rows, 1):
        cells = [stripped for cell in row if (stripped := cell.strip(_AROUND_AN_ADDRESS))]
        if not cells or cells[0].startswith("#"):
            continue
        pages = (place for place, cell in enumerate(cells) if "/" in cell and _names_a_page(cell))
        if (place := next(pages, None)) is not None:
            has_begun = True
            # In each of GDELT's files, the last time before the address is when the article was seen.
            days = chain(filter(_ISO_DAY.match, cells), filter(_GDELT_TIME.fullmatch, reversed(cells[:place])))
            yield Record(line, {"url": cells[place], "date": next(days, "")})
        elif has_begun:
            yield Record(line, {"url": " ".join(cells)[:200]}, "it has no address of a page")


def _names_a_page(cell: str) -> bool:
    return "/" in web_address(cell).partition("://")[2].rstrip("/")
