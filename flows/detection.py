"""The flows that cross-validate a bias detector, train one, and score articles with it."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from time import monotonic
from typing import TypeVar, cast

from humanize import precisedelta
from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import quote

from triptych.config.settings import Settings, load_settings
from triptych.flows.runtime.notices import logging_to_prefect
from triptych.tasks.detection import splits
from triptych.tasks.detection.configuration import ModelConfig, configure_model
from triptych.tasks.detection.detector import Detector, EstimatesTime, TrainingData
from triptych.tasks.detection.gold import load_gold
from triptych.tasks.detection.metrics import all_counts
from triptych.tasks.detection.models import DEFAULT_MODEL
from triptych.tasks.detection.scoring import load_groups, requested_groups, score_stored
from triptych.tasks.detection.texts import ArticleGroup
from triptych.tasks.detection.trained import (
    ModelCard,
    load_trained,
    own_card,
    save_bundled_folds,
    train_and_save,
    uses_bundled,
)
from triptych.tasks.progress import progress_bar
from triptych.warehouse.detection import (
    Evaluation,
    PredictionCount,
    Score,
    finished_folds,
    link_model,
    mean_scores,
    prediction_counts,
    save_fold,
)
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import RunRequest, recorded_run
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store
from triptych.warehouse.study import read_study

T = TypeVar("T")

BATCH_GROUPS = 10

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
) -> list[Score]:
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
    settings = settings or load_settings()
    store = Store(settings.data_dir)
    config, gold = configure_model(store, model, encoder, lexicon, seed), load_gold(store, scored_model=model)
    chosen = splits.folds(gold, split, seed)[:folds]
    with _recorded_run(store, RunRequest("evaluate", choices), settings) as counts:
        evaluation = Evaluation(config.key(gold, split), model, split, config.settings())
        finished = finished_folds(store, evaluation)
        waiting = [fold for fold in chosen if fold.number not in finished]
        _log_training_time(config.make(), gold.groups, [fold.training for fold in waiting])
        # One at a time, because each uses every core or the whole GPU.
        for fold in waiting:
            logger.info("Fold %d of %d", fold.number, folds)
            run_fold(fold.number, store, evaluation, config, _quoted(fold))
            counts["folds_run"] += 1
    return mean_scores(store, evaluation, folds)


@flow(flow_run_name="train {model}", persist_result=False)
def train(
    model: str = DEFAULT_MODEL,
    encoder: str | None = None,
    lexicon: Path | None = None,
    seed: int = 0,
    settings: Settings | None = None,
) -> ModelCard:
    """Train a model on the whole gold standard and keep it for `detect`, unless that very model is kept already.

    Args:
        model: context, bert, tfidf, polarity or subjectivity.
        encoder: A name on Hugging Face or a folder, in place of the model's own.
        lexicon: The MPQA file, for polarity and subjectivity.
        seed: Decides the training.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    choices = {"model": model, "encoder": encoder, "lexicon": lexicon, "seed": seed}
    settings = settings or load_settings()
    store = Store(settings.data_dir)
    config, gold = configure_model(store, model, encoder, lexicon, seed), load_gold(store)
    training = splits.final_training(gold, seed)
    with _recorded_run(store, RunRequest("train", choices), settings) as counts:
        model_id, card = config.key(gold, "train"), own_card(store, model)
        link_model(store, model_id, config.key(load_gold(store, scored_model=model), "story"))
        if not card or card.model_id != model_id:
            _log_training_time(config.make(), gold.groups, [training])
            card = fit(model, model_id, store, config, _quoted(training))
            counts["articles_trained_on"] = len(card.article_ids)
    return card


@flow(flow_run_name="detect with {model}", persist_result=False)
def detect(
    model: str = DEFAULT_MODEL,
    article_ids: list[str] | None = None,
    all_kept: bool = False,
    settings: Settings | None = None,
) -> list[PredictionCount]:
    """Score the approved triplets, and store the predictions. Texts that this model has scored are passed over.

    Args:
        model: The name of a trained model. Until context is trained, it is the one that comes with Triptych.
        article_ids: Score these articles instead, each with its approved triplet or else with its event.
        all_kept: Score every other kept article too.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    choices = {"model": model, "article_ids": article_ids, "all_kept": all_kept}
    settings = settings or load_settings()
    store = Store.open(settings.data_dir)
    card, detector = load_trained(store, model)
    groups = requested_groups(store, card, article_ids or [], all_kept)
    with _recorded_run(store, RunRequest("detect", choices), settings) as counts:
        if uses_bundled(store, model):
            save_bundled_folds(store, card.model_id)
        waiting = [group for group in groups if not group["is_scored"]]
        articles = _article_count(waiting)
        _log_scoring_time(detector, load_groups(store, waiting[:BATCH_GROUPS]), articles)
        with progress_bar("Detect", "articles", articles) as bar:
            for start in range(0, len(waiting), BATCH_GROUPS):
                batch = waiting[start : start + BATCH_GROUPS]
                score(batch[0]["group_id"], store, card, _quoted(detector), batch)
                counts["articles_scored"] += _article_count(batch)
                bar.update(_article_count(batch))
    return prediction_counts(store, card.model_id, groups)


@task(name="evaluate", task_run_name="evaluate fold {number}", cache_policy=NO_CACHE, persist_result=False)
def run_fold(number: int, store: Store, evaluation: Evaluation, config: ModelConfig, fold: splits.Fold) -> None:
    """Train on one fold's training part, score its test part, and store the counts."""
    started, detector = monotonic(), config.make()
    detector.fit(fold.training)
    predictions = detector.predict(fold.test_groups, list(fold.test))
    save_fold(store, evaluation, number, list(all_counts(config.model, fold.test, predictions)), monotonic() - started)


@task(name="train", task_run_name="train {model}", cache_policy=NO_CACHE, persist_result=False)
def fit(model: str, model_id: str, store: Store, config: ModelConfig, training: TrainingData) -> ModelCard:
    """Train a model on the whole gold standard, and keep it in the data folder."""
    return train_and_save(store, config, model_id, training)


@task(name="detect", task_run_name="detect from {first_group}", cache_policy=NO_CACHE, persist_result=False)
def score(first_group: str, store: Store, card: ModelCard, detector: Detector, groups: list[Row]) -> None:
    """Score a few groups of articles, and store the predictions."""
    score_stored(store, card, detector, groups)


def _quoted(value: T) -> T:
    """Keep Prefect from searching a large argument for futures. The task gets the value itself."""
    return cast(T, quote(value))


@contextmanager
def _recorded_run(store: Store, request: RunRequest, settings: Settings) -> Iterator[Counter[str]]:
    """Give a flow its row in `runs`, whose counts it yields, and publish when the flow has ended."""
    with store.reading() as session:
        study = read_study(session)
    with logging_to_prefect(), recorded_run(store, request, settings, study, {"triptych": version("triptych")}) as run:
        yield run.counts
    publish(store)


def _article_count(groups: Sequence[Row]) -> int:
    return sum(len(group["article_ids"]) for group in groups)


def _log_training_time(detector: Detector, groups: Sequence[ArticleGroup], trainings: Sequence[TrainingData]) -> None:
    if isinstance(detector, EstimatesTime) and trainings:
        _log_time(detector.seconds_to_encode(groups) + detector.seconds_to_fit(trainings))


def _log_scoring_time(detector: Detector, sample: Sequence[ArticleGroup], articles: int) -> None:
    if isinstance(detector, EstimatesTime) and sample:
        _log_time(detector.seconds_to_encode(sample) * articles / sum(len(group.articles) for group in sample))


def _log_time(seconds: float) -> None:
    expected = "under a minute" if seconds < 60 else f"about {precisedelta(60 * round(seconds / 60), 'minutes')}"
    logger.info("This should take %s on this machine.", expected)
