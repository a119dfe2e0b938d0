"""The commands that give a study's results: export, rebuild, compare and report."""

import sys
from pathlib import Path
from typing import Any

import click

from triptych.app.cli.options import CRAWL_FLAGS, candidate_filters, one_of, with_study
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
    """Write approved triplets, candidates, events, or the whole database.

    A file or folder comes with a datasheet and with the study's settings.

    \b
    triptych export --output corpus.csv
    triptych export --sample main --output dataset/
    triptych export --no-text --output to-share.jsonl
    triptych export candidates --min-confidence 0.6 --output likely.parquet
    triptych export events --from 2019-03-01 --output events.jsonl
    triptych export database --output copy.duckdb
    """
    count = study.export(sys.stdout if output == "-" else output, what, text=not no_text, **options)
    if output != "-":
        unit = "tables" if what == "database" else what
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
@click.option("--min-confidence", type=float, metavar="X", help="Take undecided candidates from X up. [at first: 0.6]")
@click.option("--approved-only", is_flag=True, help="Take no undecided candidates.")
@with_study("workers")
def compare(study: Study, min_confidence: float | None, approved_only: bool) -> None:
    """Compare what the outlets told of the same events, and in which words.

    Only the triplets that have changed are read again. The study remembers the choice of triplets for later runs and
    reports.
    """
    compared = study.compare(min_confidence=min_confidence, approved_only=approved_only)
    click.echo(f"Approved triplets: {compared.approved:,}")
    click.echo(f"Undecided candidates: {compared.undecided:,}")
    click.echo(f"New or changed among them: {compared.newly_compared:,}")
    if compared.approved or compared.undecided:
        click.echo('See them with `triptych report`, or with `triptych sql "from distinctive_terms"`.')
    else:
        click.echo("There is nothing to compare. Approve triplets in `triptych serve`, or lower --min-confidence.")


@click.command("report")
@click.option("--output", "-o", default="report.html", metavar="FILE", help="A file, or -. [default: report.html]")
@with_study("workers")
def report(study: Study, output: str) -> None:
    """Write the comparison of the outlets, and any gold standard's analysis, as one HTML file.

    `triptych compare` chooses the triplets that the comparison rests on.
    """
    if output == "-":
        click.echo(study.report())
    else:
        study.report(output)
        say(f"Wrote the report to {output}.")
