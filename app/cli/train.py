"""triptych train"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from triptych.app.cli.detection_options import checked_gold, training_options
from triptych.app.cli.options import with_settings

if TYPE_CHECKING:
    from triptych.config.settings import Settings


@click.command("train")
@training_options
@with_settings()
def command(settings: "Settings", model: str, encoder: str | None, lexicon: Path | None, seed: int) -> None:
    """Train a bias detector on the gold spans, and keep it for `detect`.

    It replaces the earlier model of that name. With the same gold spans and options, a rerun trains nothing.
    """
    from triptych.flows.runtime.launch import Launcher
    from triptych.tasks.detection.splits import whole

    whole(checked_gold(settings, model, encoder, lexicon, seed))
    with Launcher() as launcher:
        from triptych.flows.detection import train

        card = launcher.run(train, model, encoder, lexicon, seed, settings)
    click.echo(f"The {model} model {card.model_id} is trained on {len(card.article_ids):,} articles.")
    click.echo(f"Next: triptych detect --model {model}")
