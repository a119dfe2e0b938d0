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


def gold_rows(store: Store, scored_model: str | None) -> tuple[list[Row], list[Row]]:
    """Reads the articles of the gold standard, and their spans but for those that the scored model suggested."""
    with store.reading() as session:
        triplet_panels(session)
        return session.rows("detection/gold_articles"), session.rows("detection/gold_spans", scored_model=scored_model)


def landed_folds(store: Store, evaluation: Evaluation) -> set[int]:
    """Returns the numbers of the folds that an evaluation has finished."""
    with store.reading() as session:
        return {row["fold"] for row in session.rows("detection/landed_folds", **evaluation._asdict())}


def land_fold(store: Store, evaluation: Evaluation, fold: int, counts: list[Row], seconds: float) -> None:
    """Stores the counts of one fold of an evaluation."""
    with store.writing() as session:
        session.execute(
            "detection/land_fold", **evaluation._asdict(), fold=fold, counts=counts, seconds=seconds, now=utc_now()
        )


def results(store: Store, evaluation: Evaluation, folds: int) -> list[Row]:
    """Returns an evaluation's scores over its first folds."""
    with store.reading() as session:
        return session.rows("detection/results", **evaluation._asdict(), folds=folds)


def link_model(store: Store, model_id: str, evaluation_id: str) -> None:
    """Names the cross-validation that measures a trained model."""
    with store.writing() as session:
        session.execute("detection/link_model", model_id=model_id, evaluation_id=evaluation_id)


def stories_to_score(store: Store, model_id: str, article_ids: Sequence[str], all_kept: bool) -> list[Row]:
    """Lists the stories with the named articles, or else the approved triplets and perhaps all kept articles."""
    with store.reading() as session:
        return session.rows("detection/stories", model_id=model_id, article_ids=list(article_ids), all_kept=all_kept)


def story_rows(store: Store, stories: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Reads the stories' articles: those of triplets, and the others with the reports that are their context."""
    triplets = [story["story_id"] for story in stories if story["is_triplet"]]
    alone = {
        each for story in stories if not story["is_triplet"] for each in (story["story_id"], *story["context_ids"])
    }
    with store.reading() as session:
        singles = [row for article_id in alone for row in session.rows("curation/article", article_id=article_id)]
        return session.rows("detection/triplet_articles", candidate_ids=triplets), singles


def land_predictions(store: Store, model: str, model_id: str, rows: Sequence[Mapping[str, object]]) -> None:
    """Stores what a model says of some stories, in place of what it said before."""
    import pyarrow as pa

    if rows:
        with store.writing() as session:
            session.register(scored=pa.Table.from_pylist(rows))
            session.execute("detection/land_predictions", model=model, model_id=model_id, now=utc_now())


def findings(store: Store, model_id: str, stories: Sequence[Row]) -> list[Row]:
    """Counts what a model has found in some stories, by type of bias."""
    with store.reading() as session:
        return session.rows("detection/findings", model_id=model_id, story_ids=[row["story_id"] for row in stories])


def suggested_spans(session: Session, candidate_id: str, decision_id: int) -> list[Row]:
    """Returns the spans that models mark in a triplet. Only adjudicators may see them, or annotators would be led."""
    return session.rows("detection/suggestions", candidate_id=candidate_id, decision_id=decision_id)


def add_origins(session: Session, sheet_id: str, origins: Sequence[tuple[str, str]]) -> None:
    """Records that spans which a sheet is about to get began as suggestions. Each pair is a span's key and a model."""
    if origins:
        span_keys, models = map(list, zip(*origins, strict=True))
        session.execute("detection/add_origins", sheet_id=sheet_id, span_keys=span_keys, models=models)
