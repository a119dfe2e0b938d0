"""triptych decide"""

from typing import Any

import click

from triptych.app.cli.options import with_study
from triptych.app.cli.output import plain
from triptych.app.study import Study
from triptych.config.errors import UsageError


@click.command("decide")
@click.argument("candidate_id", required=False)
@click.argument("action", type=click.Choice(["approve", "reject", "undo"], case_sensitive=False), required=False)
@click.option("--file", metavar="FILE", help="A table of decisions, which is stored whole or not at all.")
@click.option("--by", metavar="NAME", help="Who decides. With --file, who decided the rows that name nobody.")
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
def command(
    study: Study, candidate_id: str | None, action: Any, file: str | None, by: str | None, **options: Any
) -> None:
    """Approve or reject a candidate, or undo that; or import a table of decisions.

    \b
    triptych decide 3f2a9c1e5b7d4a60 approve --by Ada --event "The Senate passes the budget" \\
        --entity "Maren Voss=liberal" --entity "Dale Okafor=conservative@fox,nyt"
    triptych decide --file decisions.csv --by Ada
    """
    if file and not (candidate_id or any(options.values())):
        click.echo(study.import_decisions(file, by=by))
    elif candidate_id and action and by is not None and not file:
        click.echo(plain(str(study.decide(candidate_id, action, by=by, **options))))
    else:
        raise UsageError("Give a candidate's id, an action and --by; or give --file, with nothing but --by")
