"""Groups a month's events into running stories. The warehouse links each to its parts in other months."""

from math import ceil

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy
from scipy.sparse import csr_array

from triptych.config.fingerprint import fingerprint
from triptych.tasks.alignment.lexicon import shipped_lexicon
from triptych.tasks.alignment.pairs import ArticleFeatures
from triptych.tasks.alignment.story_names import STEM_LETTERS, story_name
from triptych.tasks.alignment.time_cues import WEEKDAYS
from triptych.tasks.arrays import Floats, Ints, entry_rows, unit_rows

LEAST_MEAN_LIKENESS = 0.25
MEANING_SHARE = 0.25
LEAST_LENGTH = 1e-4
"""An event without a listed word has no meaning of its own, and what rounding leaves of it must stay small."""
LEAST_TERM_WEIGHT = 0.04
LEAST_EVENT_WEIGHT = 0.055
LEAST_STORED_WEIGHT = 0.1
EVENTS_PER_BLOCK = 2000
OPEN_STORIES = 500
"""How many stories of earlier blocks can still take events."""
LEAST_NAMED_EVENTS = 3
"""A smaller story goes by a headline, which says more."""
NAMING_ARTICLES = 32

TERM = pa.struct({"term": pa.string(), "weight": pa.int16()})
STORY_PARTS = pa.schema(
    {"part_id": pa.string(), "name": pa.string(), "event_ids": pa.list_(pa.string()), "terms": pa.list_(TERM)}
)


def group_into_stories(features: ArticleFeatures, earliest: Ints, articles: pa.Table) -> pa.Table:
    """Return a row for each story that has an event which begins in the month. The margins are clustered too.

    `earliest` gives each row the earliest one of its event. The names are read from `articles`.
    """
    corpus = features.corpus
    firsts = np.unique(earliest)
    firsts = firsts[np.argsort(corpus.days[firsts], kind="stable")]
    event_of = np.empty(len(earliest), np.intp)
    event_of[firsts] = np.arange(len(firsts))
    events = event_of[earliest]
    stems, stem_vectors = _stem_vectors(features)
    terms, meanings = _weightiest(_means(events) @ stem_vectors, LEAST_EVENT_WEIGHT), _means(events) @ features.meanings
    common = shipped_lexicon().common_meaning
    meanings -= np.outer(meanings @ common, common / (common @ common))
    stories = cluster_events(terms, meanings / np.linalg.norm(meanings, axis=1, keepdims=True).clip(LEAST_LENGTH))

    # A story is described by the month's own events, and those in the margins are left to their months.
    own = np.flatnonzero(corpus.in_month[firsts])
    if not len(own):
        return STORY_PARTS.empty_table()
    parts = np.unique(stories[own], return_inverse=True)[1]
    event_ids: list[list[str]] = [[] for _ in range(parts.max() + 1)]
    for part, article_id in zip(parts, corpus.ids.take(firsts[own]).to_pylist(), strict=True):
        event_ids[part].append(fingerprint("event", article_id))
    part_terms = _weightiest(_means(parts) @ terms[own], LEAST_STORED_WEIGHT)
    reports = _means(parts) @ _means(events)[own]
    places = np.asarray(pc.index_in(corpus.ids, articles["article_id"]))
    names = _names(part_terms, np.bincount(parts), stems, reports, places, articles)
    # The warehouse adds whole numbers alike in any order.
    weights = [stems.take(part_terms.indices), (1000 * part_terms.data).round().astype(np.int16)]
    stored = pa.ListArray.from_arrays(part_terms.indptr, pa.StructArray.from_arrays(weights, fields=list(TERM)))
    return pa.table([[fingerprint("story", ids[0]) for ids in event_ids], names, event_ids, stored], schema=STORY_PARTS)


def cluster_events(terms: csr_array, meanings: Floats) -> Ints:
    """Return a number for the story of each event, by average linkage. The events are in order of time.

    So that a crowded month takes no more than its share of time, they are clustered a block at a time, together with
    the mean vectors of the earlier stories that are largest and most recent.
    """
    stories = np.empty(0, np.intp)
    for block in np.array_split(np.arange(len(meanings)), ceil(len(meanings) / EVENTS_PER_BLOCK)):
        activity = np.bincount(stories, 1 / (block[0] + EVENTS_PER_BLOCK - np.arange(len(stories))))
        still_open = np.argsort(-activity, kind="stable")[:OPEN_STORIES]
        stories = np.r_[stories, len(activity) + np.arange(len(block))]
        chosen = np.r_[still_open, stories[block]]
        if len(chosen) > 1:
            means = _means(stories, len(meanings))[chosen]
            likeness = _products(means @ terms * (1 - MEANING_SHARE) ** 0.5, means @ meanings * MEANING_SHARE**0.5)
            tree = scipy.cluster.hierarchy.linkage(
                2 - scipy.spatial.distance.squareform(likeness, checks=False), "average"
            )
            merged = np.arange(stories[-1] + 1)
            merged[chosen] = len(merged) + scipy.cluster.hierarchy.fcluster(tree, 2 - LEAST_MEAN_LIKENESS, "distance")
            stories = np.unique(merged[stories], return_inverse=True)[1]
    return stories


def _products(sparse: csr_array, dense: Floats) -> Floats:
    """The dot product of every two rows, across both matrices. Columns that many rows use are quicker when dense."""
    is_common = np.bincount(sparse.indices, minlength=sparse.shape[1]) > len(dense) / 15
    rare, dense = sparse[:, ~is_common], np.hstack([dense, sparse[:, is_common].toarray()], dtype=np.float32)
    products = dense @ dense.T
    return np.asarray((rare @ rare.T).toarray() + products)


def _stem_vectors(features: ArticleFeatures) -> tuple[pa.Array, csr_array]:
    """The stems, and each article's weighty words cut to them. A weekday tells events apart, but not stories."""
    words, vectors = features.corpus.words, features.term_vectors
    stems = pc.utf8_slice_codeunits(words.vocabulary, 0, STEM_LETTERS).dictionary_encode()
    kept = np.flatnonzero(vectors.data >= LEAST_TERM_WEIGHT)
    kept = kept[~words.among(WEEKDAYS)[vectors.indices[kept]]]
    entries = vectors.data[kept], stems.indices.to_numpy()[vectors.indices[kept]], np.searchsorted(kept, vectors.indptr)
    return stems.dictionary, csr_array(entries, (vectors.shape[0], len(stems.dictionary)))


def _means(groups: Ints, columns: int | None = None) -> csr_array:
    """The matrix whose product with some vectors is each group's mean of them."""
    shares = 1 / np.bincount(groups).astype(np.float32)
    return csr_array((shares[groups], (groups, np.arange(len(groups)))), (len(shares), columns or len(groups)))


def _weightiest(vectors: csr_array, least_weight: float) -> csr_array:
    """The direction of each row's weightiest terms."""
    vectors = unit_rows(vectors)
    vectors.data *= vectors.data >= least_weight
    vectors.eliminate_zeros()
    return unit_rows(vectors)


def _names(
    terms: csr_array, sizes: Ints, stems: pa.Array, reports: csr_array, places: Ints, articles: pa.Table
) -> list[str]:
    """A name for each story, or "" if it is small. A stem counts for less if the month's other stories have it too."""
    own_weights = terms.data * sizes[entry_rows(terms)]
    weights = terms.data * (own_weights / np.bincount(terms.indices, own_weights)[terms.indices]) ** 0.35
    titles, texts = (articles[name].fill_null("") for name in ("title", "text"))
    names = [""] * len(sizes)
    for part in np.flatnonzero(sizes >= LEAST_NAMED_EVENTS):
        # Rows are in order of id, so the first few are as good as drawn at random.
        rows = np.sort(reports.indices[reports.indptr[part] : reports.indptr[part + 1]])[:NAMING_ARTICLES]
        entries = slice(*terms.indptr[part : part + 2])
        names[part] = story_name(
            [(titles[row].as_py(), texts[row].as_py()) for row in places[rows].tolist()],
            dict(zip(stems.take(terms.indices[entries]).to_pylist(), weights[entries].tolist(), strict=True)),
        )
    return names
