"""Groups a month's events into running stories. The warehouse links each to its parts in other months."""

import numpy as np
import pyarrow as pa
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from triptych.config.fingerprint import fingerprint
from triptych.tasks.alignment.arrays import Ints, entry_rows, ranks, unit_rows
from triptych.tasks.alignment.articles import MonthArticles

LEAST_MEAN_COSINE = 0.2
STORED_TERMS = 20

TERM = pa.struct({"term": pa.string(), "weight": pa.int16()})
STORY_PARTS = pa.schema(
    {"part_id": pa.string(), "name": pa.string(), "event_ids": pa.list_(pa.string()), "terms": pa.list_(TERM)}
)


def group_into_stories(corpus: MonthArticles, term_vectors: csr_array, earliest: Ints, articles: pa.Table) -> pa.Table:
    """Return a row for each story that has an event which begins in the month.

    `earliest` gives each article the earliest one of its event.
    """
    firsts, events = np.unique(earliest, return_inverse=True)
    vectors = _sums(events, term_vectors)
    stories = np.zeros(1, np.intp)
    if len(firsts) > 1:
        distances = squareform(2 - (vectors @ vectors.T).toarray(), checks=False)
        stories = fcluster(linkage(distances, "average"), 2 - LEAST_MEAN_COSINE, "distance") - 1
    terms, ids = _sums(stories, vectors), corpus.ids.take(firsts).to_pylist()
    terms.data *= ranks(entry_rows(terms), terms.data) < STORED_TERMS
    terms.eliminate_zeros()
    terms = unit_rows(terms)
    titles = dict(zip(articles["article_id"].to_pylist(), articles["title"].to_pylist(), strict=True))
    members: dict[int, list[str]] = {}
    for event in np.argsort(corpus.days[firsts], kind="stable"):
        if corpus.in_month[firsts[event]]:
            members.setdefault(stories[event], []).append(ids[event])
    weights = [corpus.words.vocabulary.take(terms.indices), (1000 * terms.data).round().astype(np.int16)]
    columns = [
        [fingerprint("story", own[0]) for own in members.values()],
        [titles[own[0]] or "" for own in members.values()],
        [[fingerprint("event", article_id) for article_id in own] for own in members.values()],
        pa.ListArray.from_arrays(terms.indptr, pa.StructArray.from_arrays(weights, fields=list(TERM))).take(
            pa.array(list(members), pa.int64())
        ),
    ]
    return pa.table(columns, schema=STORY_PARTS)


def _sums(groups: Ints, vectors: csr_array) -> csr_array:
    """The direction of each group's rows."""
    return unit_rows(csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups))))) @ vectors)
