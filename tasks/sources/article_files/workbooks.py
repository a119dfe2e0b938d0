"""Reads the sheets of an Excel workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import (
    LINES_ABOVE_HEADER,
    Columns,
    MissingColumns,
    find_header,
    is_header,
)
from triptych.tasks.sources.article_files.files import InputFile, open_zip
from triptych.tasks.sources.article_files.record import Record

_DAY_NUMBER = re.compile(r"\d{5}(?:\.\d+)?")
_DAYS_FROM_1900_TO_1904 = 1462


def workbook_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    """Yield the rows of every sheet that has the required columns, and warn of each other sheet that is not empty.

    Lines are counted on from sheet to sheet. Where there are several sheets, a record's place names its own.
    """
    workbook = _workbook(file)
    has_several, counts_from_1904 = len(workbook.worksheets) > 1, workbook.epoch.year == 1904
    refusals, rows_before = [], 0
    for sheet in workbook.worksheets:
        rows = ((number, cells) for number, cells in enumerate(_rows(sheet), 1) if any(map(str.strip, cells)))
        if not (first := next(rows, None)):
            continue
        try:
            table = f"{file.name}, sheet {sheet.title}" if has_several else file.name
            number, headings = find_header(table, chain([first], islice(rows, LINES_ABOVE_HEADER)), columns)
        except MissingColumns as refusal:
            refusals.append(refusal)
            continue
        names = columns.names_for(headings)
        for number, cells in rows:
            if not is_header(cells, headings):
                fields = dict(zip(names, cells, strict=False))
                # openpyxl allows for the year 1904 only in cells that are formatted as dates.
                if counts_from_1904 and _DAY_NUMBER.fullmatch(day := fields.get("date", "").strip()):
                    fields["date"] = str(float(day) + _DAYS_FROM_1900_TO_1904)
                place = f"sheet {sheet.title}, row {number}" if has_several else ""
                yield Record(rows_before + number, fields, place=place)
        rows_before += number
    if not rows_before:
        raise max(refusals, key=lambda refusal: len(str(refusal)), default=columns.refusal(file.name, []))
    file.warnings.update(f"A sheet is left out. {refusal}" for refusal in refusals)


def workbook_rows(file: InputFile) -> Iterator[list[str]]:
    """Yield the cells of each row of every sheet, for a table that has no header."""
    return chain.from_iterable(map(_rows, _workbook(file).worksheets))


def _workbook(file: InputFile) -> Any:
    from openpyxl import load_workbook

    stream = io.BytesIO(file.read())
    open_zip(file.name, stream)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which are not read.
            return load_workbook(stream, read_only=True, data_only=True)
    except (KeyError, ValueError, TypeError) as error:
        raise TriptychError(f"Cannot read {file.name} as a workbook ({error}). Save it again as XLSX.") from error


def _rows(sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs state them wrongly.
    for row in sheet.values:
        yield ["" if cell is None else unescape(str(cell)) for cell in row]
