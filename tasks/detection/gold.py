"""The warehouse's gold standard, as groups and labels."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from triptych.config.errors import TriptychError
from triptych.tasks.detection.texts import BIAS_TYPES, Article, ArticleGroup, Gold, Offsets, article_of
from triptych.warehouse.detection import gold_rows
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store


def load_gold(store: Store, scored_model: str | None = None) -> Gold:
    """Read the gold standard. To score a model on it, name the model, and the spans that it suggested are left out."""
    articles, spans = gold_rows(store, scored_model) if store.path.exists() else ([], [])
    if not spans:
        raise TriptychError(
            f"There are no gold spans to learn from in {store.data_dir}. "
            "Import a BASIL release (`triptych import RELEASE.zip`), or adjudicate triplets in `triptych serve`."
        )
    marked = defaultdict(list)
    for row in spans:
        place = row["candidate_id"], row["article_id"], row["sentence_index"], row["bias_type"]
        marked[place].append(Offsets(row["start_offset"], row["end_offset"]))
    # An article of two triplets counts in one only, or a fold could train on it and test it too.
    owners = {row["article_id"]: row["candidate_id"] for row in articles}
    groups = triplets_of(row for row in articles if owners[row["article_id"]] == row["candidate_id"])
    labels = {
        sentence: {
            kind: tuple(marked[group.group_id, sentence.article_id, sentence.index, kind]) for kind in BIAS_TYPES
        }
        for group in groups
        for sentence in group.sentences
    }
    return Gold(groups, labels)


def triplets_of(articles: Iterable[Row]) -> tuple[ArticleGroup, ...]:
    """Make a group of each triplet, from rows of approved articles that are in order of triplet."""
    triplets = groupby(articles, itemgetter("candidate_id"))
    return tuple(ArticleGroup(candidate_id, tuple(map(_approved_article, rows))) for candidate_id, rows in triplets)


def _approved_article(row: Row) -> Article:
    bounds = zip(row["sentence_starts"], row["sentence_ends"], strict=True)
    return article_of(row["article_id"], row["outlet"], row["title"], row["text"], bounds)
