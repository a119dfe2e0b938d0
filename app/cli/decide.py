"""triptych decide"""

from typing import Any

import click

from triptych.app.cli.options import with_study
from triptych.app.cli.output import plain
from triptych.app.study import Study


@click.command("decide")
@click.argument("candidate_id")
@click.argument("action", type=click.Choice(["approve", "reject", "undo"], case_sensitive=False))
@click.option("--by", required=True, metavar="NAME", help="Who decides.")
@click.option("--reason", metavar="TEXT", help="Why.")
@click.option("--event", metavar="TEXT", help="The main event of an approved triplet.")
@click.option(
    "--entity",
    "entities",
    multiple=True,
    metavar="NAME[=LEANING][@OUTLET,...]",
    help="A main entity of an approved triplet: of all its articles, unless you name outlets or panels. Repeatable.",
)
@with_study()
def command(study: Study, candidate_id: str, action: Any, **options: Any) -> None:
    """Approve or reject a candidate, or undo that.

    \b
    triptych decide 3f2a9c1e5b7d4a60 approve --by Ada --event "The Senate passes the budget" \\
        --entity "Maren Voss=liberal" --entity "Dale Okafor=conservative@fox,nyt"
    """
    click.echo(plain(str(study.decide(candidate_id, action, **options))))
