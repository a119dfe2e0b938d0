"""The commands that show what a study holds: status, sql and schema."""

import sys
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import format_option, with_study
from triptych.app.cli.output import section, table, terminal_safe
from triptych.app.study import Study

if TYPE_CHECKING:
    from triptych.warehouse.schema import View

WIDEST_CELL = 200

_INTRODUCTION = """# Schema

What `DATA_DIR/triptych.duckdb` and `triptych sql` hold. [Querying](guide/querying.md) has examples.
This page is made from the comments in `sql/views/`, by `triptych schema > docs/schema.md`."""


@click.command("status")
@with_study()
def status(study: Study) -> None:
    """Show what the warehouse holds, and what failed."""
    if not (held := study.status()):
        click.echo(f"There is no warehouse in {study.settings.data_dir} yet. Try `triptych demo`, `run` or `import`.")
        return
    click.echo(f"Warehouse: {study.database}")
    click.echo(f"Settings:  {', '.join(f'{name} {value}' for name, value in held.settings.items())}")
    section("Outlets", held.outlets)
    section("Live runs", held.live_outlets)
    if held.dead_feeds:
        click.secho("\nDead feeds", bold=True)
    for feed in held.dead_feeds:
        click.echo(f"{feed['outlet']}  {terminal_safe(feed['url'])}\n  {terminal_safe(feed['problem'])}")
    section("Funnel", held.funnel)
    section("Pages that no layout fitted (a rise can mean a redesign)", held.pages_without_layout)
    section("Latest runs", held.latest_runs)
    if held.failures:
        click.secho("\nFailed work, which the same run retries", bold=True)
    for failure in held.failures:
        click.echo(f"{terminal_safe(failure['work'])} ({failure['run']})\n  {terminal_safe(failure['error'])}")


@click.command("sql")
@click.argument("query")
@format_option("csv", "json")
@with_study()
def sql(study: Study, query: str, form: str) -> None:
    """Query the warehouse. A QUERY of - is read from standard input.

    \b
    triptych sql "select verdict, count(*) from articles group by all"
    """
    from triptych.tasks.export.formats import write_csv, write_json

    with study.sql_rows(sys.stdin.read() if query == "-" else query) as result:
        if form == "table":
            click.echo(table(result.columns, ([_shortened(cell) for cell in row] for row in result.rows)))
        else:
            {"csv": write_csv, "json": write_json}[form](result.columns, result.rows, sys.stdout)


def _shortened(cell: object) -> object:
    return f"{cell[: WIDEST_CELL - 1]}…" if isinstance(cell, str) and len(cell) > WIDEST_CELL else cell


@click.command("schema")
@with_study("panels", "outlets")
def schema(study: Study) -> None:
    """Describe every table and column, in Markdown."""
    views = study.schema()
    contents = " · ".join(f"[{view.name}](#{view.name})" for view in views)
    click.echo("\n\n".join([_INTRODUCTION, contents, *map(_view_in_markdown, views)]))


def _view_in_markdown(view: "View") -> str:
    rows = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        for cells in ((f"`{each.name}`", each.type.lower(), each.comment or "") for each in view.columns)
    ]
    return "\n".join([f"## {view.name}", "", view.comment, "", "| Column | Type | Meaning |", "|---|---|---|", *rows])
