"""triptych detect"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from triptych.app.cli.detection_options import model_option
from triptych.app.cli.options import with_settings
from triptych.app.cli.output import say, table

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.warehouse.session import Row


@click.command("detect")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@model_option
@click.option("--article", "article_ids", multiple=True, metavar="ID", help="Score this stored article. Repeatable.")
@click.option("--all", "all_kept", is_flag=True, help="Score every kept article as well as the approved triplets.")
@click.option("--format", "form", type=click.Choice(["table", "json"], case_sensitive=False), default="table")
@with_settings()
def command(
    settings: "Settings", file: Path | None, model: str, article_ids: tuple[str, ...], all_kept: bool, form: str
) -> None:
    """Find bias in the approved triplets or in a text FILE.

    Until you train a model of your own, it uses one that was fitted on BASIL. What it finds in stored articles goes
    into the report and the views `predictions` and `predicted_spans`. A file holds one article's body, and nothing of
    it is stored.
    """
    if sum(map(bool, (file, article_ids, all_kept))) > 1:
        raise click.UsageError("Give only one of FILE, --article and --all")
    from triptych.tasks.export.formats import write_json

    rows = _score_file(settings, model, file) if file else _score_stored(settings, model, article_ids, all_kept)
    if form == "json":
        write_json(list(rows[0]) if rows else [], (list(row.values()) for row in rows), sys.stdout)
    elif file:
        _print_biased(rows)
    elif rows:
        click.echo(table(list(rows[0]), (list(row.values()) for row in rows)))
        say('Next: triptych sql "from predicted_spans order by score desc limit 20"')


def _score_stored(settings: "Settings", model: str, article_ids: Sequence[str], all_kept: bool) -> list["Row"]:
    from triptych.flows.runtime.launch import Launcher
    from triptych.tasks.detection.scoring import wanted_stories
    from triptych.tasks.detection.trained import trained_card
    from triptych.warehouse.store import Store

    card = trained_card(Store(settings.data_dir), model)
    wanted_stories(Store.open(settings.data_dir), card, article_ids, all_kept)
    with Launcher() as launcher:
        from triptych.flows.detection import detect

        return launcher.run(detect, model, list(article_ids), all_kept, settings)


def _score_file(settings: "Settings", model: str, file: Path) -> list["Row"]:
    """No flow: there is nothing to store or resume."""
    from triptych.tasks.detection.scoring import predicted_rows, story_in
    from triptych.tasks.detection.trained import load_trained, trained_card
    from triptych.warehouse.store import Store

    trained_card(Store(settings.data_dir), model)
    story = story_in(file)
    _, detector = load_trained(Store.open(settings.data_dir), model)
    shown = ("sentence_index", "sentence", "bias_type", "score", "is_biased", "spans")
    return [{"model": model, **{name: row[name] for name in shown}} for row in predicted_rows(detector, story)]


def _print_biased(rows: Sequence["Row"]) -> None:
    biased = [
        [row["sentence_index"], row["bias_type"], round(row["score"], 2), _bracketed(row["sentence"], row["spans"])]
        for row in rows
        if row["is_biased"]
    ]
    click.echo(table(["sentence", "bias", "score", "text"], biased) if biased else "The model finds no bias.")


def _bracketed(sentence: str, spans: Sequence["Row"]) -> str:
    for span in reversed(spans):
        start, end = span["start_offset"], span["end_offset"]
        sentence = f"{sentence[:start]}[{sentence[start:end]}]{sentence[end:]}"
    return sentence
