"""triptych report"""

import click

from triptych.app.cli.options import with_study
from triptych.app.cli.output import say
from triptych.app.study import Study


@click.command("report")
@click.option("--output", "-o", default="report.html", metavar="FILE", help="A file, or -. [default: report.html]")
@with_study("workers")
def command(study: Study, output: str) -> None:
    """Write the comparison of the outlets, and any gold standard's analysis, as one HTML file.

    `triptych compare` chooses the triplets that the comparison rests on.
    """
    if output == "-":
        click.echo(study.report())
    else:
        study.report(output)
        say(f"Wrote the report to {output}.")
