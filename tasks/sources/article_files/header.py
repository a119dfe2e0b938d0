"""Finds a table's header, which may stand below a title and empty rows."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import Columns, column_name

LINES_ABOVE_HEADER = 50

Place = TypeVar("Place")


def find_header(table: str, rows: Iterable[tuple[Place, Sequence[str]]], columns: Columns) -> tuple[Place, list[str]]:
    """Return the place and the headings of the first row that has the required columns."""
    closest: list[str] = []
    for place, cells in rows:
        headings = list(map(column_name, cells))
        names = columns.names_for(headings)
        if not columns.missing_from(names):
            if repeated := [name for name in (*columns.required, *columns.synonyms) if names.count(name) > 1]:
                raise TriptychError(f"{table} has two columns named {repeated[0]}. Rename or remove one.")
            return place, headings
        closest = max(closest, names, key=lambda found: _likeness(found, columns))
    raise columns.refusal(table, closest)


def is_header(cells: Sequence[str], headings: list[str]) -> bool:
    """Tell whether a row repeats the header, as where several tables were joined."""
    return len(cells) == len(headings) and all(column_name(a[:300]) == b for a, b in zip(cells, headings, strict=True))


def _likeness(names: list[str], columns: Columns) -> tuple[int, bool]:
    return len({*columns.required, *columns.synonyms} & set(names)), any(names)
