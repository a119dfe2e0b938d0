"""Aligns one calendar month: articles in; events, stories, candidate triplets and duplicates out."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.articles import MonthArticles, read_articles
from triptych.tasks.alignment.candidates import CANDIDATES, choose_candidates, propose
from triptych.tasks.alignment.events import EVENTS, group_into_events
from triptych.tasks.alignment.pairs import ArticleFeatures
from triptych.tasks.alignment.paper import lead_vectors, paper_picks
from triptych.tasks.alignment.same_event import AlignmentModel, SameEvent, probability, shipped_model
from triptych.tasks.alignment.stories import STORY_PARTS, group_into_stories

DUPLICATES = pa.schema({"article_id": pa.string(), "duplicate_of": pa.string()})


@dataclass(frozen=True)
class MonthAlignment:
    """The rows that one month gives the warehouse."""

    candidates: pa.Table
    duplicates: pa.Table
    events: pa.Table
    stories: pa.Table


def align_month(
    articles: pa.Table, month: date, rules: AlignmentRules, model: AlignmentModel | None = None
) -> MonthAlignment:
    """Find the events and duplicates of the month's articles, and the candidates of those of the first panel.

    `articles` covers the month and `margin_days` on each side, in any order. Its columns are article_id, outlet,
    position (1, 2 or 3), published_on, title, text, word_count, is_wire and is_alignable.
    """
    if not len(articles):
        return MonthAlignment(*(schema.empty_table() for schema in (CANDIDATES, DUPLICATES, EVENTS, STORY_PARTS)))
    model, corpus = model or shipped_model(), read_articles(articles, month, rules)
    article_features = ArticleFeatures(corpus, model.term_weights)
    close = article_features.close_pairs()
    same_event = SameEvent(article_features, close, model)
    odds = same_event.log_odds(close)
    candidates = CANDIDATES.empty_table()
    if np.isin([1, 2, 3], corpus.positions).all():
        leads = lead_vectors(corpus.words, corpus.positions > 0)
        picks = paper_picks(leads, corpus.positions, corpus.days, rules.window_days)
        candidates = choose_candidates(
            propose(article_features, same_event, close, odds, picks), article_features, leads, model
        )
    events, earliest = group_into_events(corpus, close, probability(odds))
    stories = group_into_stories(article_features, earliest, articles)
    return MonthAlignment(candidates, _duplicates(corpus), events, stories)


def _duplicates(corpus: MonthArticles) -> pa.Table:
    copies = np.flatnonzero(corpus.in_month & corpus.is_alignable & ~corpus.is_original)
    return pa.table([corpus.ids.take(copies), corpus.ids.take(corpus.best_copies[copies])], schema=DUPLICATES)
