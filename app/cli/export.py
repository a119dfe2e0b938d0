"""triptych export"""

import sys
from typing import Any

import click

from triptych.app.cli.options import candidate_filters, with_study
from triptych.app.cli.output import say
from triptych.app.study import Study


def _one_of(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


@click.command("export")
@click.argument("what", type=_one_of("triplets", "candidates", "database"), default="triplets")
@click.option("--format", type=_one_of("csv", "jsonl", "parquet", "basil"), help="[default: by suffix, or csv]")
@click.option("--output", "-o", default="-", metavar="PATH", help="A file, or a new folder/. [default: -]")
@click.option("--no-text", is_flag=True, help="Leave out headlines and bodies. `triptych rebuild` fetches them.")
@click.option("--sample", metavar="NAME", help="Only those of this sample, in its order.")
@candidate_filters("pending", "approved", "rejected", "retired")
@click.option("--limit", type=click.IntRange(1, 10**12), metavar="N", help="Only the best N, or a sample's first N.")
@with_study()
def command(study: Study, what: Any, output: str, no_text: bool, **options: Any) -> None:
    """Write approved triplets, candidates, or the whole database.

    A file or folder comes with a datasheet and with the study's settings.

    \b
    triptych export --output corpus.csv
    triptych export --sample main --output dataset/
    triptych export --no-text --output to-share.jsonl
    triptych export candidates --min-confidence 0.6 --output likely.parquet
    triptych export database --output copy.duckdb
    """
    count = study.export(sys.stdout if output == "-" else output, what, text=not no_text, **options)
    if output != "-":
        unit = "tables" if what == "database" else what
        companions = ", with a datasheet and the study's settings" if count else ""
        say(f"Wrote {count:,} {unit if count != 1 else unit[:-1]} to {output}{companions}.")
