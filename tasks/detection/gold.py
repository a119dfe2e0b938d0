"""The warehouse's gold standard, as stories and labels."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from triptych.config.errors import TriptychError
from triptych.tasks.detection.stories import BIAS_TYPES, Article, Gold, Offsets, Story, article_of
from triptych.warehouse.detection import gold_rows
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store

HOW_TO_GET_GOLD = "Import a BASIL release (`triptych import RELEASE.zip`), or adjudicate triplets in `triptych serve`."


def load_gold(store: Store, scored_model: str | None = None) -> Gold:
    """Read the gold standard. To score a model on it, name the model, and the spans that it suggested are left out."""
    articles, spans = gold_rows(store, scored_model)
    if not spans:
        raise TriptychError(f"There are no gold spans to learn from in {store.data_dir}. {HOW_TO_GET_GOLD}")
    marked = defaultdict(list)
    for row in spans:
        place = row["candidate_id"], row["article_id"], row["sentence_index"], row["bias_type"]
        marked[place].append(Offsets(row["start_offset"], row["end_offset"]))
    # An article of two triplets counts in one only, or a fold could train on it and test it too.
    owners = {row["article_id"]: row["candidate_id"] for row in articles}
    stories = triplets_of(row for row in articles if owners[row["article_id"]] == row["candidate_id"])
    labels = {
        sentence: {
            kind: tuple(marked[story.story_id, sentence.article_id, sentence.index, kind]) for kind in BIAS_TYPES
        }
        for story in stories
        for sentence in story.sentences
    }
    return Gold(stories, labels)


def triplets_of(articles: Iterable[Row]) -> tuple[Story, ...]:
    """Make a story of each triplet, from rows of approved articles that are in order of triplet."""
    triplets = groupby(articles, itemgetter("candidate_id"))
    return tuple(Story(candidate_id, tuple(map(_frozen_article, rows))) for candidate_id, rows in triplets)


def _frozen_article(row: Row) -> Article:
    bounds = zip(row["sentence_starts"], row["sentence_ends"], strict=True)
    return article_of(row["article_id"], row["outlet"], row["title"], row["text"], bounds)
