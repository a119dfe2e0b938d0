"""The flows that cross-validate a bias detector, train one, and score articles with it."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar, cast

from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from triptych.config.settings import Settings, load_settings
from triptych.flows.runtime.notices import logging_to_prefect
from triptych.tasks.detection import splits
from triptych.tasks.detection.bundled import land_bundled_folds
from triptych.tasks.detection.detector import Detector, Training
from triptych.tasks.detection.evaluation import evaluate_fold
from triptych.tasks.detection.forecast import announce_scoring, announce_training
from triptych.tasks.detection.gold import load_gold
from triptych.tasks.detection.models import DEFAULT_MODEL
from triptych.tasks.detection.recipe import Recipe, recipe_for
from triptych.tasks.detection.scoring import load_stories, score_stored, wanted_stories
from triptych.tasks.detection.trained import Card, load_trained, standing_card, train_and_keep, uses_bundled
from triptych.tasks.progress import progress_bar
from triptych.warehouse.detection import Evaluation, findings, landed_folds, link_model, results
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import Request, recorded_run
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store
from triptych.warehouse.study import read_study

T = TypeVar("T")

BATCH_STORIES = 10

logger = logging.getLogger(__name__)


@flow(flow_run_name="evaluate {model} by {split}", persist_result=False)
def evaluate(
    model: str = DEFAULT_MODEL,
    split: splits.Split = "story",
    folds: int = splits.FOLDS,
    encoder: str | None = None,
    lexicon: Path | None = None,
    seed: int = 0,
    settings: Settings | None = None,
) -> list[dict[str, Any]]:
    """Cross-validate a model on the gold standard. A fold that an earlier run finished is not run again.

    Args:
        model: context, bert, tfidf, polarity or subjectivity.
        split: story keeps each triplet within one fold; sentence is the paper's split.
        folds: How many of the ten folds to run.
        encoder: A name on Hugging Face or a folder, in place of the model's own.
        lexicon: The MPQA file, for polarity and subjectivity.
        seed: Decides the folds and the training.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    choices = {"model": model, "split": split, "folds": folds, "encoder": encoder, "lexicon": lexicon, "seed": seed}
    with _recorded("evaluate", choices, settings) as (store, counts):
        recipe, gold = recipe_for(store, model, encoder, lexicon, seed), load_gold(store, scored_model=model)
        evaluation = Evaluation(recipe.key(gold, split), model, split, recipe.settings())
        landed = landed_folds(store, evaluation)
        waiting = [fold for fold in splits.folds(gold, split, seed)[:folds] if fold.number not in landed]
        announce_training(recipe.make(), gold.stories, [fold.training for fold in waiting])
        # One at a time, because each uses every core or the whole GPU.
        for fold in waiting:
            logger.info("Fold %d of %d", fold.number, folds)
            run_fold(fold.number, store, evaluation, recipe, _unsearched(fold))
            counts["folds_run"] += 1
    return results(store, evaluation, folds)


@flow(flow_run_name="train {model}", persist_result=False)
def train(
    model: str = DEFAULT_MODEL,
    encoder: str | None = None,
    lexicon: Path | None = None,
    seed: int = 0,
    settings: Settings | None = None,
) -> Card:
    """Train a model on the whole gold standard and keep it for `detect`, unless that very model is kept already.

    Args:
        model: context, bert, tfidf, polarity or subjectivity.
        encoder: A name on Hugging Face or a folder, in place of the model's own.
        lexicon: The MPQA file, for polarity and subjectivity.
        seed: Decides the training.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    choices = {"model": model, "encoder": encoder, "lexicon": lexicon, "seed": seed}
    with _recorded("train", choices, settings) as (store, counts):
        recipe, gold = recipe_for(store, model, encoder, lexicon, seed), load_gold(store)
        model_id, card = recipe.key(gold, "train"), standing_card(store, model)
        link_model(store, model_id, recipe.key(load_gold(store, scored_model=model), "story"))
        if not card or card.model_id != model_id:
            whole = splits.whole(gold, seed)
            announce_training(recipe.make(), gold.stories, [whole])
            card = fit(model, model_id, store, recipe, _unsearched(whole))
            counts["articles_trained_on"] = len(card.article_ids)
    return card


@flow(flow_run_name="detect with {model}", persist_result=False)
def detect(
    model: str = DEFAULT_MODEL,
    article_ids: list[str] | None = None,
    all_kept: bool = False,
    settings: Settings | None = None,
) -> list[dict[str, Any]]:
    """Score the approved triplets, and store the predictions. Texts that this model has scored are passed over.

    Args:
        model: The name of a trained model. Until context is trained, it is the one that comes with Triptych.
        article_ids: Score these articles instead, each with its approved triplet or else with its event.
        all_kept: Score every other kept article too.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    choices = {"model": model, "article_ids": article_ids, "all_kept": all_kept}
    with _recorded("detect", choices, settings) as (store, counts):
        card, detector = load_trained(store, model)
        stories = wanted_stories(store, card, article_ids or [], all_kept)
        if uses_bundled(store, model):
            land_bundled_folds(store, card.model_id)
        waiting = [story for story in stories if not story["is_scored"]]
        articles = sum(len(story["article_ids"]) for story in waiting)
        announce_scoring(detector, load_stories(store, waiting[:BATCH_STORIES]), articles)
        with progress_bar("Detect", "stories", len(waiting)) as bar:
            for start in range(0, len(waiting), BATCH_STORIES):
                batch = waiting[start : start + BATCH_STORIES]
                score(batch[0]["story_id"], store, card, _unsearched(detector), batch)
                counts["stories_scored"] += len(batch)
                bar.update(len(batch))
    return findings(store, card.model_id, stories)


@task(name="evaluate", task_run_name="evaluate fold {number}", cache_policy=NO_CACHE, persist_result=False)
def run_fold(number: int, store: Store, evaluation: Evaluation, recipe: Recipe, fold: splits.Fold) -> None:
    """Train on one fold's training part, score its test part, and store the counts."""
    evaluate_fold(store, evaluation, recipe, fold)


@task(name="train", task_run_name="train {model}", cache_policy=NO_CACHE, persist_result=False)
def fit(model: str, model_id: str, store: Store, recipe: Recipe, whole: Training) -> Card:
    """Train a model on the whole gold standard, and keep it in the data folder."""
    return train_and_keep(store, recipe, model_id, whole)


@task(name="detect", task_run_name="detect from {first_story}", cache_policy=NO_CACHE, persist_result=False)
def score(first_story: str, store: Store, card: Card, detector: Detector, stories: list[Row]) -> None:
    """Score a few stories, and store the predictions."""
    score_stored(store, card, detector, stories)


def _unsearched(value: T) -> T:
    """Keeps Prefect from searching a large argument for futures. The task gets the value itself."""
    return cast(T, quote(value))


@contextmanager
def _recorded(
    command: str, choices: Mapping[str, object], settings: Settings | None
) -> Iterator[tuple[Store, Counter[str]]]:
    """Give a flow its store and its row in `runs`, and publish when it has ended."""
    settings = settings or load_settings()
    store = Store.open(settings.data_dir)
    with store.reading() as session:
        study = read_study(session)
    request, versions = Request(command, choices), {"triptych": version("triptych")}
    with logging_to_prefect(), recorded_run(store, request, settings, study, versions) as record:
        yield store, record.counts
    publish(store)
