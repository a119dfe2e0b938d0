"""triptych compare"""

import click

from triptych.app.cli.options import with_study
from triptych.app.study import Study


@click.command("compare")
@click.option("--min-confidence", type=float, metavar="X", help="Take undecided candidates from X up. [at first: 0.6]")
@click.option("--approved-only", is_flag=True, help="Take no undecided candidates.")
@with_study("workers")
def command(study: Study, min_confidence: float | None, approved_only: bool) -> None:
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
