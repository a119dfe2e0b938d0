"""triptych schema"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import with_settings

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.warehouse.session import Row

_INTRODUCTION = """# Schema

What `DATA_DIR/triptych.duckdb` and `triptych sql` hold. [Querying](guide/querying.md) has examples.
This page is made from the comments in `sql/views/`, by `triptych schema > docs/schema.md`."""


@click.command("schema")
@with_settings("panels", "outlets")
def command(settings: "Settings") -> None:
    """Describe every table and column, in Markdown."""
    from triptych.config.study import StudySettings
    from triptych.warehouse.study import save_study

    study = StudySettings().changed_by(settings)
    with TemporaryDirectory() as folder, save_study(Path(folder), study).reading() as empty:
        views = empty.rows("store/published_views")
    contents = " · ".join(f"[{view['name']}](#{view['name']})" for view in views)
    click.echo("\n\n".join([_INTRODUCTION, contents, *map(_section, views)]))


def _section(view: "Row") -> str:
    rows = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
        for cells in ((f"`{each['name']}`", each["type"].lower(), each["comment"] or "") for each in view["columns"])
    ]
    return "\n".join(
        [f"## {view['name']}", "", view["comment"], "", "| Column | Type | Meaning |", "|---|---|---|", *rows]
    )
