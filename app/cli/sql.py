"""triptych sql"""

import sys
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import with_settings
from triptych.app.cli.output import table

if TYPE_CHECKING:
    from triptych.config.settings import Settings

WIDEST_CELL = 200


@click.command("sql")
@click.argument("query")
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"], case_sensitive=False), default="table")
@with_settings()
def command(settings: "Settings", query: str, form: str) -> None:
    """Query the warehouse. A QUERY of - is read from standard input.

    \b
    triptych sql "select verdict, count(*) from articles group by all"
    """
    from triptych.tasks.export.formats import write_csv, write_json
    from triptych.warehouse.querying import answer
    from triptych.warehouse.store import Store

    with answer(Store.existing(settings.data_dir), sys.stdin.read() if query == "-" else query) as result:
        if form == "table":
            click.echo(table(result.columns, ([_shortened(cell) for cell in row] for row in result.rows)))
        else:
            {"csv": write_csv, "json": write_json}[form](result.columns, result.rows, sys.stdout)


def _shortened(cell: object) -> object:
    return f"{cell[: WIDEST_CELL - 1]}…" if isinstance(cell, str) and len(cell) > WIDEST_CELL else cell
