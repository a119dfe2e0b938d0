"""The commands that train and apply models: train, evaluate, detect and train-politics."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from triptych.app.cli.options import Command, format_option, one_of, with_study
from triptych.app.cli.output import print_json, say, table
from triptych.app.study import Study
from triptych.tasks.detection.models import DEFAULT_MODEL, MODELS

if TYPE_CHECKING:
    from triptych.tasks.detection.scoring import SentencePrediction
    from triptych.warehouse.detection import Score

model_option = click.option(
    "--model", type=one_of(*MODELS), default=DEFAULT_MODEL, show_default=True, help="The kind of detector."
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
        click.option(
            "--seed",
            type=click.IntRange(0, 2**31),
            default=0,
            metavar="N",
            help="Decides the folds and the training. [default: 0]",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command("train")
@training_options
@with_study()
def train(study: Study, model: str, **options: Any) -> None:
    """Train a bias detector on the gold spans, and keep it for `detect`.

    It replaces the earlier model of that name. With the same gold spans and options, a rerun trains nothing.
    """
    card = study.train(model, **options)
    click.echo(f"The {model} model {card.model_id} is trained on {len(card.article_ids):,} articles.")
    click.echo(f"Next: triptych detect --model {model}")


@click.command("evaluate")
@training_options
@click.option(
    "--split",
    type=one_of("story", "sentence"),
    default="story",
    show_default=True,
    help="Keep each triplet within one fold, or split by sentence as the paper does.",
)
@click.option("--folds", type=click.IntRange(1, 10), default=10, metavar="N", help="Run only the first N folds.")
@format_option("json")
@with_study()
def evaluate(study: Study, model: str, form: str, **options: Any) -> None:
    """Cross-validate a bias detector on the gold spans, in ten folds.

    Each fold is stored when it ends, so a rerun does only those that are missing. The view `evaluations` has the
    results.
    """
    scores = study.evaluate(model, **options)
    if form == "json":
        print_json(["model", "level", "bias_type", "precision", "recall", "f1"], _as_in_the_paper(model, scores))
        return
    click.echo(f"{model}, split by {options['split']}: the mean of {options['folds']} of 10 folds, in percent\n")
    rows = (
        [level, bias_type, f"{unit}s", *(None if figure is None else round(figure, 1) for figure in figures)]
        for level, bias_type, unit, *figures in scores
    )
    click.echo(table(["level", "bias", "counting", "precision", "recall", "F1", "SD of F1"], rows))


def _as_in_the_paper(model: str, scores: Sequence["Score"]) -> Iterator[list[object]]:
    """Yield the rows of the paper's table, in which the pipeline is a model of its own at the token level."""
    for score in scores:
        if score.unit != "span":
            named = (f"{model}-pipeline", "token") if score.level == "pipeline" else (model, score.level)
            yield [*named, score.bias_type, *(round(each, 2) for each in (score.precision, score.recall, score.f1))]


@click.command("detect")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@model_option
@click.option("--article", "article_ids", multiple=True, metavar="ID", help="Score this stored article. Repeatable.")
@click.option("--all", "all_kept", is_flag=True, help="Score every kept article as well as the approved triplets.")
@format_option("json")
@with_study()
def detect(
    study: Study, file: Path | None, model: str, article_ids: tuple[str, ...], all_kept: bool, form: str
) -> None:
    """Find bias in the approved triplets or in a text FILE.

    Until you train a model of your own, it uses one that was fitted on BASIL. What it finds in stored articles goes
    into the report and the views `predictions` and `predicted_spans`. A file holds one article's body, and nothing of
    it is stored.
    """
    if sum(map(bool, (file, article_ids, all_kept))) > 1:
        raise click.UsageError("Give only one of FILE, --article and --all")
    if file:
        _print_predictions(study.detect_file(file, model), model, form)
        return
    counts = study.detect(model, article_ids=article_ids, all_kept=all_kept)
    columns = ["bias_type", "articles", "sentences", "biased"]
    if form == "json":
        print_json(columns, counts)
    elif counts:
        click.echo(table(columns, counts))
        say('Next: triptych sql "from predicted_spans order by score desc limit 20"')


def _print_predictions(predictions: Sequence["SentencePrediction"], model: str, form: str) -> None:
    if form == "json":
        rows = [
            {
                "model": model,
                **vars(each),
                "spans": [{"start_offset": start, "end_offset": end} for start, end in each.spans],
            }
            for each in predictions
        ]
        print_json(list(rows[0]), (list(row.values()) for row in rows))
        return
    biased = [
        [each.sentence_index, each.bias_type, round(each.score, 2), _bracketed(each)]
        for each in predictions
        if each.is_biased
    ]
    click.echo(table(["sentence", "bias", "score", "text"], biased) if biased else "The model finds no bias.")


def _bracketed(prediction: "SentencePrediction") -> str:
    sentence = prediction.sentence
    for start, end in reversed(prediction.spans):
        sentence = f"{sentence[:start]}[{sentence[start:end]}]{sentence[end:]}"
    return sentence


@click.command("train-politics")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="FILE...")
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .npz to write.")
def train_politics(files: tuple[Path, ...], output: Path) -> None:
    """Rebuild the political text model from labelled articles.

    Each has title, text and is_political, in CSV, JSON Lines or Parquet. Unlabelled rows teach it further words.
    """
    result = Study.train_politics(*files, output=output)
    click.echo(
        f"Fitted to {result.articles:,} articles, {result.political:,} of them political. "
        f"In cross-validation: precision {result.precision:.1%}, recall {result.recall:.1%}.\n"
        f"Use it with --politics-model {output}"
    )
