"""Scores stored articles, or a text file, with a trained model."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.detection.detector import Detector
from triptych.tasks.detection.gold import triplets_of
from triptych.tasks.detection.stories import Article, Story, article_of
from triptych.tasks.detection.text_files import read_text
from triptych.tasks.detection.trained import Card
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.detection import land_predictions, stories_to_score, story_rows
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store

MOST_FILE_BYTES = 200_000

_BREAK_IN_MID_SENTENCE = re.compile(r"[\w,] *\n *[a-z]")
_BREAK_IN_PARAGRAPH = re.compile(r"(?<=\S) *\n *(?=\S)")


def wanted_stories(store: Store, card: Card, article_ids: Sequence[str], all_kept: bool) -> list[Row]:
    """List the stories that `detect` is asked for, or refuse if there are none or an article is unknown."""
    stories = stories_to_score(store, card.model_id, article_ids, all_kept)
    if unknown := set(article_ids).difference(*(story["article_ids"] for story in stories)):
        raise TriptychError(f"There is no article {min(unknown)}. Take an article_id from the view `articles`.")
    if not stories:
        raise TriptychError("There is nothing to score. Approve triplets, or give a text file, --article or --all.")
    return stories


def load_stories(store: Store, wanted: Sequence[Row]) -> list[Story]:
    """Read the texts of the wanted stories. An article outside a triplet comes with other reports of its event."""
    in_triplets, singles = story_rows(store, wanted)
    articles = {
        row["article_id"]: _article(row["article_id"], row["outlet"], row["title"] or "", row["text"] or "")
        for row in singles
    }
    alone = (
        Story(row["story_id"], (articles[row["story_id"]],), tuple(articles[each] for each in row["context_ids"]))
        for row in wanted
        if not row["is_triplet"]
    )
    return [*triplets_of(in_triplets), *alone]


def score_stored(store: Store, card: Card, detector: Detector, wanted: Sequence[Row]) -> None:
    """Score the wanted stories, and store the predictions."""
    editions, learned_from = {row["story_id"]: row["edition"] for row in wanted}, set(card.article_ids)
    rows = [
        {**row, "edition": editions[story.story_id], "was_trained_on": row["article_id"] in learned_from}
        for story in load_stories(store, wanted)
        for row in predicted_rows(detector, story)
    ]
    land_predictions(store, card.model, card.model_id, rows)


def story_in(file: Path) -> Story:
    """Read one article that has a paragraph a line, or wrapped lines with blank ones between the paragraphs."""
    text = read_text(file, MOST_FILE_BYTES)
    is_wrapped = _BREAK_IN_MID_SENTENCE.search(text)
    body = _BREAK_IN_PARAGRAPH.sub(" ", text) if is_wrapped else text
    story = Story(file.name, (_article(file.name, "", "", body),))
    if not story.sentences:
        raise TriptychError(f"{file} is empty. Give a text file with the body of one article.")
    return story


def predicted_rows(detector: Detector, story: Story) -> Iterator[Row]:
    """Score a story, and yield a row for each sentence and type of bias."""
    predictions = detector.predict([story], story.sentences) if story.sentences else {}
    for article in story.articles:
        for sentence in article.sentences:
            for bias_type, predicted in predictions[sentence].items():
                spans = predicted.spans if predicted.is_biased else ()
                yield {
                    "story_id": story.story_id,
                    "article_id": article.article_id,
                    "outlet": article.outlet,
                    "sentence_index": sentence.index,
                    "sentence": sentence.text,
                    "bias_type": bias_type,
                    "score": float(predicted.score),
                    "is_biased": bool(predicted.is_biased),
                    "spans": [{"start_offset": start, "end_offset": end} for start, end in spans],
                }


def _article(article_id: str, outlet: str, title: str, text: str) -> Article:
    return article_of(article_id, outlet, title, text, sentence_spans(text))
