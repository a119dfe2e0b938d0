"""What train, evaluate and detect share: the choice of a model, and the checks that come before Prefect starts."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import Command
from triptych.config.errors import TriptychError
from triptych.tasks.detection.models import DEFAULT_MODEL, MODELS

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.tasks.detection.stories import Gold

model_option = click.option(
    "--model", type=click.Choice(list(MODELS), case_sensitive=False), default=DEFAULT_MODEL, show_default=True
)


def training_options(command: Command) -> Command:
    """Give a command the flags that say how a model is trained."""
    options = (
        model_option,
        click.option("--encoder", metavar="NAME|FOLDER", help="Another encoder, on Hugging Face or on disk."),
        click.option(
            "--lexicon",
            type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
            help="The MPQA file, for polarity and subjectivity.",
        ),
        click.option("--seed", type=click.IntRange(0, 2**31), default=0, metavar="N", help="[default: 0]"),
    )
    for option in reversed(options):
        command = option(command)
    return command


def checked_gold(settings: "Settings", model: str, encoder: str | None, lexicon: Path | None, seed: int) -> "Gold":
    """Return the gold standard, after refusing bad options or a missing warehouse."""
    from triptych.tasks.detection.gold import HOW_TO_GET_GOLD, load_gold
    from triptych.tasks.detection.recipe import recipe_for
    from triptych.warehouse.store import Store

    recipe_for(Store(settings.data_dir), model, encoder, lexicon, seed)
    if not (store := Store(settings.data_dir)).path.exists():
        raise TriptychError(f"There is no warehouse in {store.data_dir}, and so no gold spans. {HOW_TO_GET_GOLD}")
    return load_gold(Store.open(settings.data_dir))
