"""Rebuild the shipped models from the data folder, and record a checksum of the features that each was fitted to.

usage: python benchmarks/rebuild_models.py DATA_FOLDER [MODEL...]

docs/internals/models.md describes the models, and the test that reads the checksums.
"""

import json
from importlib import import_module
from pathlib import Path

import click
import numpy as np

MODELS = ["names", "politics", "lexicon", "alignment", "fetch_priority", "overlap", "matching", "tone", "detector"]
"""In the order of rebuilding. The alignment reads the lexicon, the detector the overlap, and the matching both."""
CHECKSUMS = Path(__file__).parent / "models" / "checksums.json"
INVENTED_ARTICLES = CHECKSUMS.with_name("invented_articles.json")
TOLERANCE = 0.001
"""Processors round differently, which is also why a checksum is a sum and not a hash."""


def checksum(name: str) -> float:
    """Return one number that moves with any of the model's features of the invented articles."""
    features = import_module(f"models.{name}").features(json.loads(INVENTED_ARTICLES.read_bytes()))
    columns = (np.nan_to_num(np.asarray(values, float)).ravel() for values in features)
    # Each place has a weight of its own, so that changes do not cancel out.
    return round(float(sum(column @ np.cos(np.arange(len(column))) for column in columns)), 4)


def is_stale(name: str) -> bool:
    """Tell whether the code gives the model other features than it was fitted to."""
    return abs(checksum(name) - json.loads(CHECKSUMS.read_bytes()).get(name, np.inf)) > TOLERANCE


@click.command(help=f"Rebuild the shipped models, or those named: {', '.join(MODELS)}.")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(MODELS), metavar="[MODEL]...")
@click.option("--keep-weights", is_flag=True, help="Only record the checksums, for a change measured to be harmless.")
def main(data: Path, names: tuple[str, ...], keep_weights: bool) -> None:
    for name in sorted(set(names or MODELS), key=MODELS.index):
        if not keep_weights:
            model = import_module(f"models.{name}")
            try:
                model.rebuild(data, model.SHIPPED)
            except FileNotFoundError as error:
                raise click.ClickException(f"{name} needs {error.filename}. See docs/internals/models.md.") from error
            click.echo(f"Wrote {model.SHIPPED}")
        CHECKSUMS.write_text(json.dumps(json.loads(CHECKSUMS.read_bytes()) | {name: checksum(name)}, indent=1) + "\n")
    if stale := list(filter(is_stale, MODELS)):
        click.echo(f"Still to be rebuilt: {', '.join(stale)}", err=True)


if __name__ == "__main__":
    main()
