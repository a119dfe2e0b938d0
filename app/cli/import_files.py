"""Defines `triptych import`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import FILTER_FLAGS, with_study
from triptych.app.cli.output import plain
from triptych.app.study import Study

if TYPE_CHECKING:
    from triptych.tasks.text.dates import DateOrder


def _headings(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    headings = {column: heading for column, _, heading in (pair.partition("=") for pair in pairs)}
    if not all(headings.values()):
        raise click.BadParameter("give the column and then your heading, as in text=Story.")
    return headings


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="FILE...")
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_headings,
    metavar="COLUMN=HEADING",
    help="Your heading for url, title, date, text, outlet, section or byline, as in text=Story, or a path in JSON, "
    "as in text=fields.body. May be repeated.",
)
@click.option("--day-first", "date_order", flag_value="day-first", help="Read 01/02/19 as 1 February 2019.")
@click.option("--month-first", "date_order", flag_value="month-first", help="Read 01/02/19 as 2 January 2019.")
@click.option("--year-first", "date_order", flag_value="year-first", help="Read 01/02/19 as 19 February 2001.")
@click.option("--replace", is_flag=True, help="Store each row even where a fuller copy of the article is stored.")
@with_study(*FILTER_FLAGS)
def command(
    study: Study, files: tuple[Path, ...], columns: dict[str, str], date_order: "DateOrder | None", replace: bool
) -> None:
    """Add your own articles, a BASIL release, or leanings.

    \b
    Articles: files, folders and zips of
              - CSV, XLSX, JSON or Parquet with title, date and text, and a url or an outlet;
              - exports of Nexis Uni, LexisNexis, ProQuest and Factiva;
              - the JSON of news-please and Fundus, and saved pages.
    BASIL:    either release or an export in its layout, as a zip or a folder.
    Leanings: CSV with entity and leaning (liberal, conservative or neutral).
    """
    reports = study.import_articles(
        *files,
        columns=columns,
        date_order=date_order,
        replace=replace,
        on_report=lambda report: click.echo(plain(report.summary)),
    )
    has_articles = any("articles_imported" in report.counts for report in reports)
    click.echo("Next: triptych align" if has_articles else "Next: triptych report --output report.html")
