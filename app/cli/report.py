"""triptych report"""

import click

from triptych.app.cli.options import with_study
from triptych.app.cli.output import say
from triptych.app.study import Study


@click.command("report")
@click.option("--output", "-o", default="report.html", metavar="FILE", help="A file, or -. [default: report.html]")
@with_study()
def command(study: Study, output: str) -> None:
    """Write the analysis of the gold standard as one HTML file."""
    if output == "-":
        click.echo(study.report())
    else:
        study.report(output)
        say(f"Wrote the report to {output}.")
