"""The commands that gather articles and align them: demo, outlets, run, import and align."""

import shlex
import shutil
import sys
from collections.abc import Callable
from datetime import datetime
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from triptych.app.cli.options import (
    ALIGNMENT_FLAGS,
    CRAWL_FLAGS,
    DAY,
    FILTER_FLAGS,
    format_option,
    no_filter_option,
    with_study,
)
from triptych.app.cli.output import print_json, section, table, terminal_safe
from triptych.app.messages import warnings_last
from triptych.app.study import Study
from triptych.config.errors import TransientError
from triptych.tasks.sources.registry import DEFAULT_SOURCE, source_choices

if TYPE_CHECKING:
    from triptych.config.outlets import Outlet
    from triptych.config.settings import Settings
    from triptych.flows.outcome import Outcome
    from triptych.tasks.sources.source import Estimate
    from triptych.tasks.text.dates import DateOrder

FIRST_QUERY = "select rank, round(confidence, 2) as confidence, fox_title from candidates order by rank limit 5"
FIRST_RUN = "--from 2017-03-01 --to 2017-03-31 --panels fox,npr,hpo --triplets 10 --max-requests 600"

BEST_SHOWN = 3


@click.command("demo")
@with_study()
def demo(study: Study) -> None:
    """Run the pipeline on invented articles, with no network.

    They go to ./triptych-demo rather than ./data, unless you name a folder. They never share one with real articles.
    """
    with warnings_last():
        done = study.demo()
        click.echo("The demo's articles are invented: no outlet published them, and their people do not exist.\n")
        _print_summary(done.outcome, done.study)
    folder = done.study.settings.data_dir
    _print_next_steps(folder if folder == study.settings.data_dir else Path(folder.name))


def _print_next_steps(folder: Path) -> None:
    study = "study" if folder.resolve() == Path("data").resolve() else "data"
    steps = {
        "See what the warehouse holds": ["status", "--data-dir", str(folder)],
        "Query it": ["sql", "--data-dir", str(folder), FIRST_QUERY],
        "Curate and annotate in the browser": ["serve", "--data-dir", str(folder)],
        "Find real triplets in Common Crawl, in a folder apart from the invented ones": (
            ["run", "--data-dir", study, *FIRST_RUN.split()]
        ),
    }
    click.secho("\nWhat to type next", bold=True)
    for purpose, arguments in steps.items():
        click.echo(f"{purpose}:\n  {shlex.join([_program(), *arguments])}")


def _program() -> str:
    """Return what to type for this program, which is its bare name only if the shell finds it by that."""
    on_path = shutil.which("triptych")
    return "triptych" if on_path and Path(on_path).resolve() == Path(sys.argv[0]).resolve() else sys.argv[0]


@click.command("outlets")
@format_option("json")
def outlets(form: str) -> None:
    """List the bundled outlets, whose keys --panels takes, and where each can be had.

    Common Crawl holds nothing of an outlet from the month since which it refuses the crawler, and nothing at all of
    one that has withdrawn. --source live needs feeds: they are bundled, sought on the outlet's site, or none because
    it sells its articles.
    """
    bundled = Study.outlets()
    if form == "json":
        fields = ["key", "name", "domains", "refusing_since", "withdrawn", "feeds"]
        dumped = (each.model_dump(mode="json", include=set(fields)) for each in bundled)
        stated = (each | {"refusing_since": each["refusing_since"] or None} for each in dumped)
        print_json(fields, ([each[field] for field in fields] for each in stated))
    else:
        click.echo(table(["key", "name", "Common Crawl", "feeds", "domains"], map(_outlet_row, bundled)))


def _outlet_row(outlet: "Outlet") -> list[str]:
    refusal = [f"refuses since {outlet.refusing_since:%Y-%m}"] if outlet.refusing_since else []
    crawl = ", ".join(refusal + ["withdrawn"] * outlet.withdrawn) or "no refusal known"
    feeds = "bundled" if outlet.feeds else "sought" if outlet.feeds is None else "none"
    return [outlet.key, outlet.name, crawl, feeds, " ".join(outlet.domains)]


@click.command("run")
@click.option("--from", "start", type=DAY, metavar="YYYY-MM-DD", help="The first day of publication.")
@click.option("--to", "end", type=DAY, metavar="YYYY-MM-DD", help="The last day of publication, included.")
@click.option(
    "--source",
    type=click.Choice(list(source_choices()), case_sensitive=False),
    help="; ".join(f"{name} {entry.help}" for name, entry in source_choices().items())
    + f". [default: {DEFAULT_SOURCE}]",
)
@click.option(
    "--warc", multiple=True, metavar="FILE|FOLDER|URL ...", help="Read these WARC, ARC or WACZ files instead."
)
@click.option(
    "--urls",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Get just the articles in this list, or this export of Media Cloud, GDELT or the Times's API.",
)
@click.option("--triplets", type=click.IntRange(1), metavar="N", help="Stop at N confident candidates, spread evenly.")
@click.option("--max-requests", type=click.IntRange(1), metavar="N", help="Make at most N requests to the archive.")
@click.option("--go-on", is_flag=True, default=None, help="At a terminal, go on even if a panel has no articles.")
@click.option("--dry-run", is_flag=True, help="Print the requests, bytes and time to expect, and fetch no page.")
@click.option("--refetch", is_flag=True, help="Fetch again the CC-MAIN pages that were read with other rules.")
@click.option("--report", is_flag=True, help="Leave a report on the last seven days in the data folder.")
@no_filter_option
@click.argument("more_warcs", nargs=-1, metavar="")
@with_study(*CRAWL_FLAGS)
def run(
    study: Study,
    start: datetime | None,
    end: datetime | None,
    source: str | None,
    warc: tuple[str, ...],
    more_warcs: tuple[str, ...],
    urls: Path | None,
    dry_run: bool,
    refetch: bool,
    no_filter: bool,
    triplets: int | None,
    max_requests: int | None,
    go_on: bool | None,
    report: bool,
) -> None:
    """Crawl, then align. A rerun does only what is missing.

    \b
    triptych run --from 2017-03-01 --to 2017-03-31 --panels fox,npr,hpo --triplets 10 --max-requests 600
    triptych run --source live --panels fox,cbs,npr --report
    triptych run --urls mediacloud.csv --panels fox,cbs,hpo
    triptych run --warc crawls/ extra.warc.gz
    """
    if more_warcs and urls:
        raise click.UsageError("--urls takes one list. Put several in a folder, and give that")
    if more_warcs and not warc:
        raise click.UsageError(f"Put --warc before {more_warcs[0]}")
    if warc and source:
        raise click.UsageError("Give --warc or --source, not both")
    if not (warc or urls or (start and end)) and source_choices()[source or DEFAULT_SOURCE].needs_dates:
        raise click.UsageError("Give --from and --to, or --urls, or --warc, or --source live")
    options: dict[str, Any] = {"source": source or DEFAULT_SOURCE, "warc": [*warc, *more_warcs]}
    options |= {"urls": urls, "no_filter": no_filter, "refetch": refetch}
    if dry_run:
        with warnings_last():
            _print_estimate(study.estimate(start, end, **options), study.settings, triplets or 10, max_requests)
    else:
        options |= {"triplets": triplets, "max_requests": max_requests, "go_on": go_on, "report": report}
        _run_and_summarise(lambda: study.run(start, end, **options), study)
        if report:
            from triptych.app.web.analysis.latest_report import FILE_NAME

            click.echo(f"Report:    {study.database.with_name(FILE_NAME)}")


def _print_estimate(estimate: "Estimate", settings: "Settings", triplets: int, max_requests: int | None) -> None:
    from humanize import naturalsize, precisedelta

    from triptych.tasks.sources.source import DOWNLOAD_BYTES_PER_SECOND

    def time(work: "Estimate") -> str:
        return precisedelta(round(work.seconds(settings.archive_rate)), format="%d")

    click.echo(f"Requests: {estimate.requests:,}\nBytes:    {naturalsize(estimate.bytes)}")
    click.echo(
        f"Time:     about {time(estimate)}, at {settings.archive_rate:g} requests "
        f"and up to {naturalsize(DOWNLOAD_BYTES_PER_SECOND)} a second"
    )
    if estimate.has_triplets and estimate.requests:
        first = estimate.for_the_first(triplets)
        click.echo(
            f"\nThe first {triplets:,} triplets (--triplets {triplets}): about {first.requests:,} requests "
            f"and {time(first)}, if these days are like those of the simulation."
        )
    if max_requests and max_requests < estimate.requests:
        click.echo(f"--max-requests {max_requests} stops it after about {time(type(estimate)(max_requests, 0))}.")
    section("Listed captures", estimate.listed)
    section("Listed addresses", estimate.addresses)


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
def import_files(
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
        on_report=lambda report: click.echo(terminal_safe(report.summary)),
    )
    has_articles = any("articles_imported" in report.counts for report in reports)
    click.echo("Next: triptych align" if has_articles else "Next: triptych report --output report.html")


@click.command("align")
@no_filter_option
@with_study(*ALIGNMENT_FLAGS)
def align(study: Study, no_filter: bool) -> None:
    """Find triplets among the stored articles.

    Only the months whose articles or settings have changed are aligned again.
    """
    _run_and_summarise(lambda: study.align(no_filter=no_filter), study)


def _run_and_summarise(flow: Callable[[], "Outcome"], study: Study) -> None:
    """Run a flow, and print what it did, also when some of its work failed."""
    with warnings_last():
        try:
            outcome = flow()
        except TransientError as error:
            if (partial := getattr(error, "outcome", None)) and (partial.counts or partial.addresses):
                _print_summary(partial, study)
            raise
        _print_summary(outcome, study)


def _print_summary(outcome: "Outcome", study: Study) -> None:
    done = ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in outcome.counts.items())
    click.echo(f"This run: {done or 'nothing was new'}.")
    section("Funnel", outcome.summary.funnel)
    if best := outcome.summary.best_candidates:
        click.secho("\nBest candidates", bold=True)
    for candidate_id, rows in islice(groupby(best, itemgetter("candidate_id")), BEST_SHOWN):
        articles = list(rows)
        wire = ", wire copy" if articles[0]["is_wire_copy"] else ""
        click.echo(f"{candidate_id}  confidence {articles[0]['confidence']:.2f}{wire}")
        for article in articles:
            click.echo(f"  {article['outlet']}  {article['published_on']}  {terminal_safe(article['title'])}")
    if outcome.addresses:
        section("Listed addresses", outcome.addresses)
        click.echo("The view listed_addresses has each of them, with the cause.")
    click.echo(f"\nWarehouse: {study.database}")
