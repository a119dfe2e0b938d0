"""The trained models in DATA_DIR/models: for each name, the weights and a card that points to them."""

import logging
import shutil
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from triptych.config.errors import TriptychError
from triptych.tasks.detection.bundled import BUNDLED_FOLDER, BUNDLED_MODEL
from triptych.tasks.detection.detector import Detector, Options, Training
from triptych.tasks.detection.models import model_named
from triptych.tasks.detection.recipe import Recipe, cache_folder
from triptych.warehouse.scratch import replacing, scratch_folder
from triptych.warehouse.store import Store

logger = logging.getLogger(__name__)


class Card(BaseModel):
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


def standing_card(store: Store, name: str) -> Card | None:
    """Return the card of the model that this study has trained, if there is a whole one."""
    try:
        card = Card.model_validate_json((model_folder(store, name) / "card.json").read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
    return card if (model_folder(store, name) / card.model_id).is_dir() else None


def uses_bundled(store: Store, name: str) -> bool:
    """Tell whether the model of this name is the one that comes with Triptych, since the study has trained none."""
    return name == BUNDLED_MODEL and not (model_folder(store, name) / "card.json").exists()


def trained_card(store: Store, name: str) -> Card:
    """Return the card of the model that `detect` uses, or refuse if there is none."""
    model_named(name).check_installed()
    if uses_bundled(store, name):
        return Card.model_validate_json((BUNDLED_FOLDER / "card.json").read_bytes())
    if not (card := standing_card(store, name)):
        raise TriptychError(f"No {name} model has been trained in {store.data_dir}. Run {_train(name)} first.")
    return card


def train_and_keep(store: Store, recipe: Recipe, model_id: str, training: Training) -> Card:
    """Train a model and keep it in the data folder. The earlier model stands until the new one is whole."""
    detector = recipe.make()
    detector.fit(training)
    card = Card(
        model=recipe.model.name,
        model_id=model_id,
        version=detector.version,
        encoder=recipe.options.encoder,
        seed=recipe.options.seed,
        article_ids=[article.article_id for story in training.stories for article in story.articles],
    )
    with scratch_folder(store.folder) as scratch:
        (weights := scratch / model_id).mkdir()
        detector.save(weights)
        with store.lock("models"):
            _put_in_place(store, card, weights)
    return card


def load_trained(store: Store, name: str) -> tuple[Card, Detector]:
    """Load the model that `detect` uses."""
    with store.lock("models"):
        card = trained_card(store, name)
        detector = Recipe(model_named(name), Options(cache_folder(store), card.encoder, seed=card.seed)).make()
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


def _put_in_place(store: Store, card: Card, weights: Path) -> None:
    folder = model_folder(store, card.model)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / card.model_id, ignore_errors=True)
    shutil.move(weights, folder / card.model_id)
    earlier = standing_card(store, card.model)
    with replacing(folder / "card.json", store.folder) as draft:
        draft.write_text(card.model_dump_json())
    if earlier and earlier.model_id != card.model_id:
        shutil.rmtree(folder / earlier.model_id)


def _train(name: str) -> str:
    return f"`triptych train --model {name}`"
