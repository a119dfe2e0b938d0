"""Writing to the terminal. Results go to standard output, everything else to standard error."""

import sys
from collections.abc import Iterable, Mapping, Sequence

import click

from triptych.app.messages import terminal_safe

__all__ = ["print_json", "say", "section", "table", "terminal_safe", "warn"]


def say(message: str) -> None:
    """Print a message on standard error."""
    click.echo(terminal_safe(message), err=True)


def warn(message: str) -> None:
    """Print a warning on standard error."""
    say(f"Warning: {message}")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Lay rows out as text, with the columns of numbers aligned to the right."""
    from tabulate import tabulate

    rows = list(rows)
    is_number = [all(isinstance(cell, int | float | None) for cell in column) for column in zip(*rows, strict=True)]
    return tabulate(
        [["" if cell is None else terminal_safe(cell) for cell in row] for row in rows],
        list(map(terminal_safe, columns)),
        disable_numparse=True,
        colalign=["right" if number else "left" for number in is_number],
    )


def print_json(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print rows as one JSON array of objects."""
    from triptych.tasks.export.formats import write_json

    write_json(columns, rows, sys.stdout)


def section(heading: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Print a table under a heading, or nothing if there are no rows."""
    if rows:
        click.echo(f"\n{click.style(heading, bold=True)}\n{table(list(rows[0]), (list(r.values()) for r in rows))}")
