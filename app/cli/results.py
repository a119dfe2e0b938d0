"""The commands that give a study's results: export, rebuild, compare and report."""

import sys
from pathlib import Path
from typing import Any

import click

from triptych.app.cli.options import CRAWL_FLAGS, candidate_filters, one_of, scope_options, with_study
from triptych.app.cli.output import say, section, warn
from triptych.app.study import Study
from triptych.config.exports import EXPORT_KINDS


@click.command("export")
@click.argument("what", type=one_of(*EXPORT_KINDS, "database"), default="triplets")
@click.option("--format", type=one_of("csv", "jsonl", "parquet", "basil"), help="[default: by suffix, or csv]")
@click.option("--output", "-o", default="-", metavar="PATH", help="A file, or a new folder/. [default: -]")
@click.option("--no-text", is_flag=True, help="Leave out headlines and bodies. `triptych rebuild` fetches them.")
@click.option("--sample", metavar="NAME", help="Only those of this sample, in its order.")
@candidate_filters("pending", "approved", "rejected", "retired")
@click.option("--limit", type=click.IntRange(1, 10**12), metavar="N", help="Only the best N, or a sample's first N.")
@with_study()
def export(study: Study, what: Any, output: str, no_text: bool, **options: Any) -> None:
    """Write approved triplets, candidates, events, the latest comparison's articles, or the whole database.

    A file or folder comes with a datasheet and with the study's settings.

    \b
    triptych export --output corpus.csv
    triptych export --sample main --output dataset/
    triptych export --no-text --output to-share.jsonl
    triptych export candidates --min-confidence 0.6 --output likely.parquet
    triptych export events --from 2019-03-01 --output events.jsonl
    triptych export comparison --no-text --output behind-the-report/
    triptych export database --output copy.duckdb
    """
    count = study.export(sys.stdout if output == "-" else output, what, text=not no_text, **options)
    if output != "-":
        unit = {"database": "tables", "comparison": "events"}.get(what, what)
        companions = ", with a datasheet and the study's settings" if count else ""
        say(f"Wrote {count:,} {unit if count != 1 else unit[:-1]} to {output}{companions}.")


@click.command("rebuild")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@with_study(*CRAWL_FLAGS)
def rebuild(study: Study, file: Path) -> None:
    """Rebuild a corpus from `export --no-text`, through Common Crawl's index.

    A new data folder takes the sender's settings, from the study file that came with the export. It restores each
    approved triplet whose three texts come back as they were, and lists the articles that are missing, differ or
    are of an outlet that has withdrawn. A rerun within 30 days asks for nothing that it has.
    """
    rebuilt = study.rebuild(file)
    for name, count in sorted(rebuilt.counts.items()):
        click.echo(f"{name.replace('_', ' ').capitalize()}: {count:,}")
    section("Not rebuilt", [{"problem": problem, "url": url} for url, problem in rebuilt.problems.items()])
    if "withdrawn" in rebuilt.problems.values():
        warn(
            "Some articles are of an outlet that has withdrawn from Common Crawl, so they were not looked for. "
            "Add your own licensed copies with `triptych import --replace`, and rebuild again."
        )
    if set(rebuilt.problems.values()) - {"withdrawn"}:
        warn(
            "Some articles are not in the index, or their text has changed. "
            "Add your own copies with `triptych import --replace`, or widen --look-ahead-months, and rebuild again."
        )


@click.command("compare")
@scope_options
@click.option("--min-confidence", type=float, metavar="X", help="Only triplets: approved, or undecided from X up.")
@click.option("--approved-only", is_flag=True, help="Only approved triplets.")
@click.option("--whole-events", is_flag=True, help="Whole events again, as at first.")
@with_study("workers")
def compare(study: Study, **options: Any) -> None:
    """Compare what the outlets told of the same events, and in which words.

    Only what has changed is read again. A scope holds until the next compare, report or run. The study remembers a
    choice between triplets and whole events.

    \b
    triptych compare
    triptych compare --about "immigration, daca" --from 2017-01-01 --to 2017-03-31
    """
    compared = study.compare(**options)
    by_event = compared.basis == "events"
    click.echo(f"Scope: {compared.scope}")
    click.echo(f"Articles: {compared.articles:,}")
    if by_event:
        click.echo(f"Events that two panels or more reported: {compared.events:,}")
    click.echo(f"Articles compared: {compared.compared_articles:,}")
    click.echo(f"Approved triplets: {compared.approved:,}")
    if not by_event:
        click.echo(f"Undecided candidates: {compared.undecided:,}")
    click.echo(f"New or changed {compared.basis}: {compared.newly_compared:,}")
    if not by_event:
        say("Only triplets are compared, as was chosen for this study. --whole-events compares every shared event.")
    if compared.compared_articles:
        say('See the results with `triptych report`, or with `triptych sql "from compared_articles"`.')
    elif not by_event:
        say("There is nothing to compare. Approve triplets in `triptych serve`, or lower --min-confidence.")
    elif any(options[name] for name in ("about", "first_day", "last_day", "story", "where")):
        say("No event in this scope has two panels' own reports. Widen the scope.")
    else:
        say("No event has two panels' own reports. Add articles, and run `triptych align`.")


@click.command("report")
@click.option("--output", "-o", default="report.html", metavar="FILE", help="A file, or -. [default: report.html]")
@scope_options
@with_study("workers")
def report(study: Study, output: str, **scope: Any) -> None:
    """Write the comparison of the outlets, and any gold standard's analysis, as one HTML file.

    It first compares what has changed, and leaves the comparison's views holding the report's scope.
    """
    if output == "-":
        click.echo(study.report(**scope))
    else:
        study.report(output, **scope)
        say(f"Wrote the report to {output}.")
