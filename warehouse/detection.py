"""What detectors learn from, and where their scores and predictions are kept."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store


class Evaluation(NamedTuple):
    evaluation_id: str
    model: str
    split: str
    settings: str
    """JSON."""


class Score(NamedTuple):
    """A model's result at one level and for one type of bias: the mean of the folds, in percent."""

    level: str
    """sentence, token or pipeline."""
    bias_type: str
    unit: str
    """What is counted: sentence, word or span."""
    precision: float
    recall: float
    f1: float
    f1_sd: float | None
    """None for a single fold."""


class PredictionCount(NamedTuple):
    """How many articles and sentences a model has scored for one type of bias, and how many sentences are biased."""

    bias_type: str
    articles: int
    sentences: int
    biased: int


def gold_rows(store: Store, scored_model: str | None) -> tuple[list[Row], list[Row]]:
    """Read the articles of the gold standard, and their spans but for those that the scored model suggested."""
    with store.reading_migrated() as session:
        triplet_panels(session)
        return session.rows("detection/gold_articles"), session.rows("detection/gold_spans", scored_model=scored_model)


def finished_folds(store: Store, evaluation: Evaluation) -> set[int]:
    """Return the numbers of the folds that an evaluation has finished."""
    with store.reading() as session:
        return {row["fold"] for row in session.rows("detection/finished_folds", **evaluation._asdict())}


def save_fold(store: Store, evaluation: Evaluation, fold: int, counts: list[Row], seconds: float) -> None:
    """Store the counts of one fold of an evaluation."""
    with store.writing() as session:
        session.execute(
            "detection/save_fold", **evaluation._asdict(), fold=fold, counts=counts, seconds=seconds, now=utc_now()
        )


def mean_scores(store: Store, evaluation: Evaluation, folds: int) -> list[Score]:
    """Return an evaluation's scores over its first folds."""
    with store.reading() as session:
        return [Score(**row) for row in session.rows("detection/scores", **evaluation._asdict(), folds=folds)]


def link_model(store: Store, model_id: str, evaluation_id: str) -> None:
    """Name the cross-validation that measures a trained model."""
    with store.writing() as session:
        session.execute("detection/link_model", model_id=model_id, evaluation_id=evaluation_id)


def groups_to_score(store: Store, model_id: str, article_ids: Sequence[str], all_kept: bool) -> list[Row]:
    """List the groups with the named articles, or else the approved triplets and perhaps all kept articles."""
    with store.reading() as session:
        return session.rows(
            "detection/groups_to_score", model_id=model_id, article_ids=list(article_ids), all_kept=all_kept
        )


def group_rows(store: Store, groups: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Read the groups' articles: those of triplets, and the others with the reports that are their context."""
    triplets = [group["group_id"] for group in groups if group["is_triplet"]]
    alone = {each for group in groups if not group["is_triplet"] for each in (group["group_id"], *group["context_ids"])}
    with store.reading() as session:
        singles = [row for article_id in alone for row in session.rows("curation/article", article_id=article_id)]
        return session.rows("detection/triplet_articles", candidate_ids=triplets), singles


def save_predictions(store: Store, model: str, model_id: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Store what a model says of some groups, in place of what it said before."""
    import pyarrow as pa

    if rows:
        with store.writing() as session:
            session.register(scored=pa.Table.from_pylist(rows))
            session.execute("detection/save_predictions", model=model, model_id=model_id, now=utc_now())


def prediction_counts(store: Store, model_id: str, groups: Sequence[Row]) -> list[PredictionCount]:
    """Count what a model has found in some groups, by type of bias."""
    with store.reading() as session:
        rows = session.rows("detection/prediction_counts", model_id=model_id, group_ids=[g["group_id"] for g in groups])
    return [PredictionCount(**row) for row in rows]


def suggested_spans(session: Session, candidate_id: str, decision_id: int) -> list[Row]:
    """Return the spans that models mark in a triplet. Only adjudicators may see them, or annotators would be led."""
    return session.rows("detection/suggestions", candidate_id=candidate_id, decision_id=decision_id)


def add_origins(session: Session, sheet_id: str, origins: Sequence[tuple[str, str]]) -> None:
    """Record that spans which a sheet is about to get began as suggestions. Each pair is a span's key and a model."""
    if origins:
        span_keys, models = map(list, zip(*origins, strict=True))
        session.execute("detection/add_origins", sheet_id=sheet_id, span_keys=span_keys, models=models)


def outlet_shares(session: Session) -> list[Row]:
    """Return the share of each outlet's sentences that each model finds biased, with the model's measured precision."""
    return session.rows("detection/outlet_shares")
