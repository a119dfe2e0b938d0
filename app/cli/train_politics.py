"""triptych train-politics"""

from pathlib import Path

import click


@click.command("train-politics")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="FILE...")
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .npz to write.")
def command(files: tuple[Path, ...], output: Path) -> None:
    """Rebuild the political text model from labelled articles.

    Each has title, text and is_political, in CSV, JSON Lines or Parquet. Unlabelled rows teach it further words.
    """
    from triptych.tasks.filtering.political_training import read_labelled, train_political_model

    titles, texts, labels = read_labelled(files)
    result = train_political_model(titles, texts, labels, output)
    click.echo(
        f"Fitted to {result.articles:,} articles, {result.political:,} of them political. "
        f"In cross-validation: precision {result.precision:.1%}, recall {result.recall:.1%}.\n"
        f"Use it with --politics-model {output}"
    )
