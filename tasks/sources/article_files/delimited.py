"""Reads tables whose cells are separated by commas, semicolons, tabs or bars."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice

from triptych.config.spreadsheets import unescape_formula
from triptych.tasks.sources.article_files.columns import LINES_ABOVE_HEADER, Columns, find_header, is_header
from triptych.tasks.sources.article_files.files import InputFile
from triptych.tasks.sources.article_files.record import MAX_FIELD_CHARACTERS, Record

SEPARATORS = ",;\t|"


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


def delimited_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    """Yield the rows below the header. The separator is the one that gives the header its required columns."""
    csv.field_size_limit(MAX_FIELD_CHARACTERS)
    stream = file.lines()
    readings = (
        ((number, separator), next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        for number, line in enumerate(islice(stream, LINES_ABOVE_HEADER), 1)
        for separator in SEPARATORS
    )
    (header_line, separator), headings = find_header(file.name, readings, columns)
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
        elif any(cell.strip() for cell in cells) and not is_header(cells, headings):
            yield Record(line, dict(zip(names, map(unescape_formula, cells), strict=False)))
