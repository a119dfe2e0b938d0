"""Scores stored articles, or a text file, with a trained model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.detection.detector import Detector
from triptych.tasks.detection.gold import triplets_of
from triptych.tasks.detection.text_files import read_article
from triptych.tasks.detection.texts import Article, ArticleGroup, Offsets, article_of
from triptych.tasks.detection.trained import ModelCard
from triptych.warehouse.detection import group_rows, groups_to_score, save_predictions
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store


@dataclass(frozen=True)
class SentencePrediction:
    """What a model says of one type of bias in one sentence of a text file."""

    sentence_index: int
    sentence: str
    bias_type: str
    score: float
    is_biased: bool
    spans: tuple[Offsets, ...]
    """Empty unless the sentence is biased."""


def requested_groups(store: Store, card: ModelCard, article_ids: Sequence[str], all_kept: bool) -> list[Row]:
    """List the groups that `detect` is asked for, or refuse if there are none or an article is unknown."""
    groups = groups_to_score(store, card.model_id, article_ids, all_kept)
    if unknown := set(article_ids).difference(*(group["article_ids"] for group in groups)):
        raise TriptychError(f"There is no article {min(unknown)}. Take an article_id from the view `articles`.")
    if not groups:
        raise TriptychError("There is nothing to score. Approve triplets, or give a text file, --article or --all.")
    return groups


def load_groups(store: Store, requested: Sequence[Row]) -> list[ArticleGroup]:
    """Read the texts of the requested groups. An article outside a triplet comes with other reports of its event."""
    in_triplets, singles = group_rows(store, requested)
    articles = {
        row["article_id"]: article_of(row["article_id"], row["outlet"], row["title"] or "", row["text"] or "")
        for row in singles
    }
    alone = (
        ArticleGroup(
            row["group_id"], (articles[row["group_id"]],), tuple(articles[each] for each in row["context_ids"])
        )
        for row in requested
        if not row["is_triplet"]
    )
    return [*triplets_of(in_triplets), *alone]


def score_stored(store: Store, card: ModelCard, detector: Detector, requested: Sequence[Row]) -> None:
    """Score the requested groups, and store the predictions."""
    hashes, learned_from = {row["group_id"]: row["texts_hash"] for row in requested}, set(card.article_ids)
    rows = [
        {
            **vars(prediction),
            "spans": [{"start_offset": start, "end_offset": end} for start, end in prediction.spans],
            "group_id": group.group_id,
            "texts_hash": hashes[group.group_id],
            "article_id": article.article_id,
            "outlet": article.outlet,
            "was_trained_on": article.article_id in learned_from,
        }
        for group in load_groups(store, requested)
        for article, prediction in _predictions(detector, group)
    ]
    save_predictions(store, card.model, card.model_id, rows)


def score_file(detector: Detector, file: Path) -> list[SentencePrediction]:
    """Score the article in a text file, and store nothing."""
    return [prediction for _, prediction in _predictions(detector, read_article(file))]


def _predictions(detector: Detector, group: ArticleGroup) -> Iterator[tuple[Article, SentencePrediction]]:
    predictions = detector.predict([group], group.sentences) if group.sentences else {}
    for article in group.articles:
        for sentence in article.sentences:
            for bias_type, each in predictions[sentence].items():
                decision = float(each.score), bool(each.is_biased), each.spans if each.is_biased else ()
                yield article, SentencePrediction(sentence.index, sentence.text, bias_type, *decision)
