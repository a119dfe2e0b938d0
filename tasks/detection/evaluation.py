"""One fold of a cross-validation, from fitting to the stored counts."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import product
from time import monotonic

from triptych.tasks.detection.detector import Predictions
from triptych.tasks.detection.metrics import score, score_spans
from triptych.tasks.detection.models import Model
from triptych.tasks.detection.recipe import Recipe
from triptych.tasks.detection.splits import Fold
from triptych.tasks.detection.stories import Labels
from triptych.warehouse.detection import Evaluation, land_fold
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store


def evaluate_fold(store: Store, evaluation: Evaluation, recipe: Recipe, fold: Fold) -> None:
    """Train on a fold's training part, score its test part, and store the counts."""
    started = monotonic()
    detector = recipe.make()
    detector.fit(fold.training)
    predictions = detector.predict(fold.test_stories, list(fold.test))
    land_fold(
        store, evaluation, fold.number, list(_counts(recipe.model, fold.test, predictions)), monotonic() - started
    )


def _counts(model: Model, labels: Labels, predictions: Predictions) -> Iterator[Row]:
    for level, bias_type in product(model.levels, model.bias_types):
        measures = {"sentence": score} if level == "sentence" else {"word": score, "span": score_spans}
        for unit, measure in measures.items():
            counts = measure(labels, predictions, level, bias_type)
            yield {"level": level, "bias_type": bias_type, "unit": unit, **asdict(counts)}
