"""Writes rows as CSV, JSON or JSON Lines, one at a time."""

import csv
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import IO

from pydantic_core import to_json

from triptych.config.spreadsheets import escape_formula

Rows = Iterable[Sequence[object]]


def write_csv(columns: Sequence[str], rows: Rows, stream: IO[str]) -> None:
    """Writes rows as CSV in which a spreadsheet takes no text for a formula."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)


def write_json(columns: Sequence[str], rows: Rows, stream: IO[str]) -> None:
    """Writes rows as one JSON array of objects."""
    names = _distinct(columns)
    stream.write("[")
    for number, row in enumerate(rows):
        stream.write((",\n " if number else "") + _json(dict(zip(names, row, strict=True))))
    stream.write("]\n")


def write_json_lines(columns: Sequence[str], rows: Rows, stream: IO[str]) -> None:
    """Writes each row as a JSON object on a line of its own."""
    names = _distinct(columns)
    stream.writelines(_json(dict(zip(names, row, strict=True))) + "\n" for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return escape_formula(value)
    return _json(value) if isinstance(value, bool | list | dict) else value


def _json(value: object) -> str:
    return to_json(_with_numbers(value), inf_nan_mode="null", bytes_mode="base64", fallback=str).decode()


def _with_numbers(value: object) -> object:
    """SQL's decimals are numbers, but would be written as strings."""
    if isinstance(value, dict):
        return {key: _with_numbers(field) for key, field in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_with_numbers, value))
    return float(value) if isinstance(value, Decimal) else value


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join can give two columns one name, and an object would keep only the last."""
    seen: Counter[str] = Counter()
    names = []
    for column in columns:
        names.append(f"{column}_{seen[column]}" if seen[column] else column)
        seen[column] += 1
    return names
