"""Saves and loads trained models: a study's own in DATA_DIR/models, and the bundled one that `make models` fits."""

import json
import logging
import shutil
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from triptych.config.errors import TriptychError
from triptych.tasks.detection.configuration import ModelConfig, cache_folder
from triptych.tasks.detection.detector import Detector, DetectorOptions, TrainingData
from triptych.tasks.detection.models import model_named
from triptych.warehouse.detection import Evaluation, finished_folds, link_model, save_fold
from triptych.warehouse.scratch import replacing, scratch_folder
from triptych.warehouse.store import Store

logger = logging.getLogger(__name__)

BUNDLED_MODEL = "context"
BUNDLED_FOLDER = Path(__file__).with_name("context") / "basil"


class ModelCard(BaseModel):
    """What is known of a trained model besides its weights."""

    model: str
    model_id: str = Field(pattern="^[0-9a-f]+$")
    version: str
    encoder: str | None
    seed: int
    article_ids: list[str]
    """What it learned from."""


def model_folder(store: Store, name: str) -> Path:
    """Return where a study keeps its model of this name."""
    return store.data_dir / "models" / name


def own_card(store: Store, name: str) -> ModelCard | None:
    """Return the card of the model that this study has trained, if there is a whole one."""
    try:
        card = ModelCard.model_validate_json((model_folder(store, name) / "card.json").read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
    return card if (model_folder(store, name) / card.model_id).is_dir() else None


def uses_bundled(store: Store, name: str) -> bool:
    """Tell whether the model of this name is the one that comes with Triptych, since the study has trained none."""
    return name == BUNDLED_MODEL and not (model_folder(store, name) / "card.json").exists()


def card_in_use(store: Store, name: str) -> ModelCard:
    """Return the card of the model that `detect` uses, or refuse if there is none."""
    model_named(name).check_installed()
    if uses_bundled(store, name):
        return ModelCard.model_validate_json((BUNDLED_FOLDER / "card.json").read_bytes())
    if not (card := own_card(store, name)):
        raise TriptychError(f"No {name} model has been trained in {store.data_dir}. Run {_train(name)} first.")
    return card


def train_and_save(store: Store, config: ModelConfig, model_id: str, training: TrainingData) -> ModelCard:
    """Train a model and keep it in the data folder. The earlier model is used until the new one is whole."""
    detector = config.make()
    detector.fit(training)
    card = ModelCard(
        model=config.model.name,
        model_id=model_id,
        version=detector.version,
        encoder=config.options.encoder,
        seed=config.options.seed,
        article_ids=[article.article_id for group in training.groups for article in group.articles],
    )
    with scratch_folder(store.folder) as scratch:
        (weights := scratch / model_id).mkdir()
        detector.save(weights)
        with store.lock("models"):
            _put_in_place(store, card, weights)
    return card


def load_trained(store: Store, name: str) -> tuple[ModelCard, Detector]:
    """Load the model that `detect` uses."""
    with store.lock("models"):
        card = card_in_use(store, name)
        detector = ModelConfig(
            model_named(name), DetectorOptions(cache_folder(store), card.encoder, seed=card.seed)
        ).make()
        if detector.version != card.version:
            raise TriptychError(f"The {name} model was trained by another version of Triptych. Run {_train(name)}.")
        if uses_bundled(store, name):
            logger.info("Using the model that comes with Triptych, fitted on BASIL (Fan et al. 2019).")
            detector.load(BUNDLED_FOLDER)
            return card, detector
        try:
            detector.load(model_folder(store, name) / card.model_id)
        except TriptychError:
            raise
        except Exception as error:  # Each file format has errors of its own.
            raise TriptychError(
                f"Cannot load the {name} model ({error}). Delete {model_folder(store, name)}, and run {_train(name)}."
            ) from error
    return card, detector


def _put_in_place(store: Store, card: ModelCard, weights: Path) -> None:
    folder = model_folder(store, card.model)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / card.model_id, ignore_errors=True)
    shutil.move(weights, folder / card.model_id)
    earlier = own_card(store, card.model)
    with replacing(folder / "card.json", store.folder) as draft:
        draft.write_text(card.model_dump_json())
    if earlier and earlier.model_id != card.model_id:
        shutil.rmtree(folder / earlier.model_id)


def _train(name: str) -> str:
    return f"`triptych train --model {name}`"


def save_bundled_folds(store: Store, model_id: str) -> None:
    """Store what the bundled model scored on BASIL, so that a study can show its precision beside its predictions."""
    measured = json.loads((BUNDLED_FOLDER / "folds.json").read_bytes())
    # Under the model's own id, so that an `evaluate` on BASIL never takes these for folds that it has run.
    evaluation = Evaluation(model_id, BUNDLED_MODEL, "story", json.dumps({"bundled": True}))
    finished = finished_folds(store, evaluation)
    for fold, counts in enumerate(measured, 1):
        if fold not in finished:
            save_fold(store, evaluation, fold, counts, 0)
    link_model(store, model_id, evaluation.evaluation_id)
