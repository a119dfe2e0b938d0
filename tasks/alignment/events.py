"""Groups a month's articles into events."""

import numpy as np
import pyarrow as pa

from triptych.config.fingerprint import fingerprint
from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.alignment.clustering import cluster
from triptych.tasks.alignment.method import EVENT_DAYS
from triptych.tasks.alignment.pairs import Pairs
from triptych.tasks.arrays import Floats, Ints, ranks

LEAST_MEAN_PROBABILITY = 0.33
BIG_EVENT_REPORTS = 30
LEAST_MEAN_OF_BIG_EVENT = 0.12
"""So many reports take many angles on one happening, and two angles are less alike than two plain reports."""

EVENTS = pa.schema(
    {
        "article_id": pa.string(),
        "published_on": pa.date32(),
        "earliest_id": pa.string(),
        "event_id": pa.string(),
        "event_day": pa.date32(),
        "centrality": pa.float32(),
    }
)


def group_into_events(corpus: MonthArticles, close: Pairs, probabilities: Floats) -> tuple[pa.Table, Ints]:
    """Return a row for each of the month's articles, with its event, and the earliest row of every row's event.

    The margins are clustered too. An event is named after its earliest article, and where that is of the month before,
    the warehouse joins the two months' parts by `earliest_id`.
    """
    size = len(corpus.days)
    clusters = cluster_reports(close.left, close.right, probabilities, close.weights, corpus.days)
    within = probabilities * close.weights * (clusters[close.left] == clusters[close.right])
    # An article that stands alone still comes before its duplicates.
    centrality = corpus.is_original + np.bincount(close.left, within, size) + np.bincount(close.right, within, size)
    clusters = clusters[_originals(corpus)]
    is_earliest, earliest_of_cluster = ranks(clusters, -corpus.days.astype(float)) == 0, np.empty(size, np.intp)
    earliest_of_cluster[clusters[is_earliest]] = np.flatnonzero(is_earliest)
    rows = np.flatnonzero(corpus.in_month)
    earliest = earliest_of_cluster[clusters[rows]]
    earliest_ids = corpus.ids.take(earliest)
    columns = [
        corpus.ids.take(rows),
        corpus.days[rows],
        earliest_ids,
        [fingerprint("event", article_id) for article_id in earliest_ids.to_pylist()],
        corpus.days[earliest],
        centrality[rows].round(3).astype(np.float32),
    ]
    return pa.table(columns, schema=EVENTS), earliest_of_cluster[clusters]


def cluster_reports(left: Ints, right: Ints, probabilities: Floats, weights: Floats, days: Ints) -> Ints:
    """Return the lowest row of each row's event: its loose cluster if that is big, or else the strict one within it."""
    strict, loose = (
        cluster(left, right, probabilities, weights, days, least_mean, EVENT_DAYS)
        for least_mean in (LEAST_MEAN_PROBABILITY, LEAST_MEAN_OF_BIG_EVENT)
    )
    return np.where(np.bincount(loose)[loose] >= BIG_EVENT_REPORTS, loose, strict)


def _originals(corpus: MonthArticles) -> Ints:
    """The article whose event each is in: the one that it is a copy of, unless a chain of copies leads too far."""
    originals = corpus.best_copies
    while not corpus.is_original[originals].all():
        originals = originals[originals]
    return np.where(abs(corpus.days[originals] - corpus.days) <= EVENT_DAYS, originals, np.arange(len(originals)))
