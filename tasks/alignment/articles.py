"""One month's articles and their margins, read once into the arrays that every later step uses."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.copies import Phrases, best_copies
from triptych.tasks.alignment.words import Words, split_words
from triptych.tasks.arrays import Flags, Ints


@dataclass(frozen=True)
class MonthArticles:
    """The articles of one month and its margins. Each array has a row for each article, in order of id."""

    rules: AlignmentRules
    ids: pa.ChunkedArray
    outlets: Ints
    days: Ints
    """Counted from 1 January 1970."""
    in_month: Flags
    is_wire: Flags
    is_alignable: Flags
    """Its length allows it in a triplet. Every article is in an event."""
    best_copies: Ints
    is_original: Flags
    """It is no duplicate."""
    positions: Ints
    """1, 2 or 3 for an article that may be in one of this month's triplets, and otherwise 0."""
    words: Words
    phrases: Phrases


def read_articles(articles: pa.Table, month: date, rules: AlignmentRules) -> MonthArticles:
    """Split the articles into words, and find their duplicates."""
    order = pc.sort_indices(articles["article_id"]).to_numpy().astype(np.intp)
    words = split_words(articles, order, rules.lead_sentences)
    # Sorting the text too would copy it all.
    articles = articles.drop_columns(["title", "text"]).take(order)
    days, is_alignable = articles["published_on"].cast(pa.int32()).to_numpy(), articles["is_alignable"].to_numpy()
    outlets = articles["outlet"].combine_chunks().dictionary_encode().indices.to_numpy()
    start, end = (np.datetime64(month, "M") + np.arange(2)).astype("datetime64[D]").astype(int)
    phrases = Phrases(words)
    # A copy that is too long for a triplet must not take the place of one that fits.
    by_merit = np.lexsort((days, -articles["word_count"].to_numpy(), ~is_alignable))
    best = best_copies(phrases, outlets, days, by_merit, rules.window_days)
    is_original = best == np.arange(len(best))
    in_window = (start - rules.window_days <= days) & (days < end + rules.window_days)
    return MonthArticles(
        rules=rules,
        ids=articles["article_id"],
        outlets=outlets,
        days=days,
        in_month=(start <= days) & (days < end),
        is_wire=articles["is_wire"].fill_null(False).to_numpy(),
        is_alignable=is_alignable,
        best_copies=best,
        is_original=is_original,
        positions=np.where(is_alignable & is_original & in_window, articles["position"].to_numpy(), 0),
        words=words,
        phrases=phrases,
    )
