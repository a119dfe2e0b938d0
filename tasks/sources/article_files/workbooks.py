"""Reads the sheets of an Excel workbook."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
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


def workbook_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    """Yield the rows of every sheet that has the required columns. Rows are numbered on from sheet to sheet."""
    refusals, rows_before = [], 0
    for sheet in _sheets(file):
        rows = enumerate(sheet, rows_before + 1)
        try:
            number, headings = find_header(file.name, islice(rows, LINES_ABOVE_HEADER), columns)
        except MissingColumns as refusal:
            refusals.append(refusal)
            continue
        names = columns.names_for(headings)
        for number, cells in rows:
            if any(map(str.strip, cells)) and not is_header(cells, headings):
                yield Record(number, dict(zip(names, cells, strict=False)))
        rows_before = number
    if refusals and not rows_before:
        raise max(refusals, key=lambda refusal: len(str(refusal)))


def _sheets(file: InputFile) -> Iterator[Iterator[list[str]]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def rows(sheet: Any) -> Iterator[list[str]]:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        for row in sheet.values:
            yield ["" if cell is None else unescape(str(cell)) for cell in row]

    stream = io.BytesIO(file.read())
    open_zip(file.name, stream)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which are not read.
            workbook = load_workbook(stream, read_only=True, data_only=True)
    except (KeyError, ValueError, TypeError) as error:
        raise TriptychError(f"Cannot read {file.name} as a workbook ({error}). Save it again as XLSX.") from error
    return map(rows, workbook.worksheets)
