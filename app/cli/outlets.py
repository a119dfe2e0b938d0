"""triptych outlets"""

import sys

import click

from triptych.app.cli.output import table


@click.command("outlets")
@click.option("--format", "form", type=click.Choice(["table", "json"], case_sensitive=False), default="table")
def command(form: str) -> None:
    """List the bundled outlets, whose keys --panels takes."""
    from triptych.config.outlets import bundled_keys, load_outlet
    from triptych.tasks.export.formats import write_json

    outlets = list(map(load_outlet, bundled_keys()))
    columns = ["key", "name", "domains"]
    if form == "json":
        write_json(columns, ([each.key, each.name, each.domains] for each in outlets), sys.stdout)
    else:
        click.echo(table(columns, ([each.key, each.name, " ".join(each.domains)] for each in outlets)))
