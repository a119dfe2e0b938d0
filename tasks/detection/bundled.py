"""The context model that comes with Triptych, fitted on BASIL. `make models` makes its files."""

import json
from pathlib import Path

from triptych.warehouse.detection import Evaluation, land_fold, landed_folds, link_model
from triptych.warehouse.store import Store

BUNDLED_MODEL = "context"
BUNDLED_FOLDER = Path(__file__).with_name("context") / "basil"


def land_bundled_folds(store: Store, model_id: str) -> None:
    """Store what the bundled model scored on BASIL, so that a study can show its precision beside its predictions."""
    measured = json.loads((BUNDLED_FOLDER / "folds.json").read_bytes())
    # Under the model's own id, so that an `evaluate` on BASIL never takes these for folds that it has run.
    evaluation = Evaluation(model_id, BUNDLED_MODEL, "story", json.dumps({"bundled": True}))
    landed = landed_folds(store, evaluation)
    for fold, counts in enumerate(measured, 1):
        if fold not in landed:
            land_fold(store, evaluation, fold, counts, 0)
    link_model(store, model_id, evaluation.evaluation_id)
