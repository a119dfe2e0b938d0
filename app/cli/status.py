"""triptych status"""

from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import with_settings
from triptych.app.cli.output import plain, section

if TYPE_CHECKING:
    from triptych.config.settings import Settings


@click.command("status")
@with_settings()
def command(settings: "Settings") -> None:
    """Show what the warehouse holds, and what failed."""
    from triptych.warehouse.overview import overview
    from triptych.warehouse.publishing import publish_or_warn, published_path
    from triptych.warehouse.store import Store

    store = Store(settings.data_dir)
    if not store.path.exists():
        click.echo(f"There is no warehouse in {store.data_dir} yet. Try `triptych demo`, `run` or `import`.")
        return
    held = overview(store)
    if store.is_writable:  # It mends the views of a data folder that has been moved.
        publish_or_warn(store)
    click.echo(f"Warehouse: {published_path(store)}")
    click.echo(f"Settings:  {', '.join(f'{name} {value}' for name, value in held.settings.items())}")
    section("Outlets", held.outlets)
    section("Funnel", held.funnel)
    section("Pages that no layout fitted (a rise can mean a redesign)", held.pages_without_layout)
    section("Latest runs", held.latest_runs)
    if held.failures:
        click.secho("\nFailed work, which the same run retries", bold=True)
    for failure in held.failures:
        click.echo(f"{plain(failure['work'])} ({failure['run']})\n  {plain(failure['error'])}")
