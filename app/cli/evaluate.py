"""triptych evaluate"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from triptych.app.cli.detection_options import checked_gold, training_options
from triptych.app.cli.options import with_settings
from triptych.app.cli.output import table
from triptych.tasks.detection import splits

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.warehouse.session import Row

FIGURES = ("precision", "recall", "f1")


@click.command("evaluate")
@training_options
@click.option(
    "--split",
    type=click.Choice(["story", "sentence"], case_sensitive=False),
    default="story",
    show_default=True,
    help="Keep each triplet within one fold, or split by sentence as the paper does.",
)
@click.option("--folds", type=click.IntRange(1, splits.FOLDS), default=splits.FOLDS, help="Run only the first folds.")
@click.option("--format", "form", type=click.Choice(["table", "json"], case_sensitive=False), default="table")
@with_settings()
def command(
    settings: "Settings",
    model: str,
    encoder: str | None,
    lexicon: Path | None,
    seed: int,
    split: splits.Split,
    folds: int,
    form: str,
) -> None:
    """Cross-validate a bias detector on the gold spans, in ten folds.

    Each fold is stored when it ends, so a rerun does only those that are missing. The view `evaluations` has the
    results.
    """
    from triptych.flows.runtime.launch import Launcher

    splits.folds(checked_gold(settings, model, encoder, lexicon, seed), split)
    with Launcher() as launcher:
        from triptych.flows.detection import evaluate

        results = launcher.run(evaluate, model, split, folds, encoder, lexicon, seed, settings)
    if form == "json":
        _print_json(results)
    else:
        click.echo(f"{model}, split by {split}: the mean of {folds} of {splits.FOLDS} folds, in percent\n")
        _print_table(results)


def _print_json(results: Sequence["Row"]) -> None:
    """As in the paper's table, the pipeline is a model of its own at the token level."""
    from triptych.tasks.export.formats import write_json

    def named(row: "Row") -> tuple[str, str]:
        return (f"{row['model']}-pipeline", "token") if row["level"] == "pipeline" else (row["model"], row["level"])

    rows = (
        [*named(row), row["bias_type"], *(round(row[figure], 2) for figure in FIGURES)]
        for row in results
        if row["unit"] != "span"
    )
    write_json(["model", "level", "bias_type", *FIGURES], rows, sys.stdout)


def _print_table(results: Sequence["Row"]) -> None:
    rows = (
        [row["level"], row["bias_type"], f"{row['unit']}s"]
        + [None if row[figure] is None else round(row[figure], 1) for figure in (*FIGURES, "f1_sd")]
        for row in results
    )
    click.echo(table(["level", "bias", "counting", "precision", "recall", "F1", "SD of F1"], rows))
