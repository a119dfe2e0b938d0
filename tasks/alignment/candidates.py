"""Proposes triplets, gives each its confidence, and keeps the best as candidates."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from triptych.config.fingerprint import candidate_id
from triptych.tasks.alignment.articles import MonthArticles
from triptych.tasks.alignment.pairs import ArticleFeatures, Features, Pairs
from triptych.tasks.alignment.same_event import AlignmentModel, SameEvent, log_odds, probability
from triptych.tasks.arrays import Flags, Floats, Ints, distinct_pairs, entry_rows, pair_dots, ranks

SHORTLIST_SIZE = 4
NOBODY = -1
SIDES = [[0, 0, 1], [1, 2, 2]]


@dataclass(frozen=True)
class Triplets:
    """Proposed triplets. `members` has each one's three rows in the corpus."""

    members: Ints
    is_paper_pick: Flags
    is_wire_copy: Flags
    features: Features


def propose(
    article_features: ArticleFeatures, same_event: SameEvent, close: Pairs, close_odds: Floats, picks: Ints
) -> Triplets:
    """Cross each first article's shortlists of the other two panels: the paper's pick, and its likeliest partners."""
    corpus = article_features.corpus
    picks = picks[corpus.in_month[picks[:, 0]]]
    seconds, thirds = (_shortlists(corpus, close, close_odds, picks, position) for position in (2, 3))
    crossed = np.broadcast_arrays(picks[:, :1, None], seconds[:, :, None], thirds[:, None, :])
    members = np.stack(crossed, axis=-1).reshape(-1, 3)
    is_paper_pick = np.arange(len(members)) % SHORTLIST_SIZE**2 == 0
    allowed = (members != NOBODY).all(axis=1) & (np.ptp(corpus.days[members], axis=1) <= corpus.rules.window_days)
    members = members[allowed]
    left, right, sides = distinct_pairs(members[:, SIDES[0]].ravel(), members[:, SIDES[1]].ravel(), len(corpus.days))
    pairs, sides = article_features.compare(left, right), sides.reshape(-1, 3)
    # The geometric mean of the three chances, so that a side that is certain cannot make up for one that is doubtful.
    log_mean = -np.logaddexp(0, -same_event.log_odds(pairs))[sides].mean(axis=1).clip(1e-6)
    features: Features = {"mean_odds": log_mean - np.log(-np.expm1(log_mean))}
    return Triplets(members, is_paper_pick[allowed], np.asarray(pairs.is_wire_copy[sides].any(axis=1)), features)


def _shortlists(corpus: MonthArticles, close: Pairs, odds: Floats, picks: Ints, position: int) -> Ints:
    """A row for each pick: the paper's article of that position, then the likeliest others, with NOBODY to pad."""
    shortlists = np.full((len(corpus.days), SHORTLIST_SIZE), NOBODY)
    shortlists[picks[:, 0], 0] = picks[:, position - 1]
    own, other = np.r_[close.left, close.right], np.r_[close.right, close.left]
    wanted = (corpus.positions[own] == 1) & (corpus.positions[other] == position) & (other != shortlists[own, 0])
    wanted &= abs(corpus.days[own] - corpus.days[other]) <= corpus.rules.window_days
    own, other = own[wanted], other[wanted]
    # Reprints of the first article are the likeliest of all, and would crowd out a panel's own reports.
    is_reprint, odds = np.tile(close.is_wire_copy, 2)[wanted], np.tile(odds, 2)[wanted]
    places = 1 + ranks(own, np.where(is_reprint & (ranks(2 * own + is_reprint, odds) > 0), -np.inf, odds))
    chosen = places < SHORTLIST_SIZE
    shortlists[own[chosen], places[chosen]] = other[chosen]
    return np.asarray(shortlists[picks[:, 0]])


BEST_KEPT = 3
LEAST_CONFIDENCE = 0.05

CANDIDATES = pa.schema(
    {
        "candidate_id": pa.string(),
        "first_id": pa.string(),
        "second_id": pa.string(),
        "third_id": pa.string(),
        "similarity": pa.float64(),
        "confidence": pa.float64(),
        "is_paper_pick": pa.bool_(),
        "is_wire_copy": pa.bool_(),
        "shared_terms": pa.list_(pa.string()),
    }
)


def choose_candidates(
    triplets: Triplets, article_features: ArticleFeatures, leads: csr_array, model: AlignmentModel
) -> pa.Table:
    """Return the paper's pick and the most confident triplets of each first article."""
    corpus, confidence = article_features.corpus, probability(log_odds(model.triplet, triplets.features))
    kept = triplets.is_paper_pick | _among_best(triplets.members[:, 0], confidence, triplets.is_wire_copy)
    members = triplets.members[kept]
    ids = [corpus.ids.take(rows).to_pylist() for rows in members.T]
    cosines = pair_dots(leads, members[:, SIDES[0]].ravel(), members[:, SIDES[1]].ravel()).reshape(-1, 3)
    columns = [
        list(map(candidate_id, *ids)),
        *ids,
        cosines.mean(axis=1).clip(0, 1),
        confidence[kept],
        triplets.is_paper_pick[kept],
        triplets.is_wire_copy[kept],
        shared_terms(article_features.term_vectors, members, corpus.words.vocabulary, article_features.is_distinctive),
    ]
    return pa.table(columns, schema=CANDIDATES)


def _among_best(firsts: Ints, confidence: Floats, is_wire_copy: Flags) -> Flags:
    """Each first article's best triplet, and its next few if they stand a chance. Wire copy crowds nothing out."""
    plausible = (ranks(2 * firsts + is_wire_copy, confidence) < BEST_KEPT) & (confidence >= LEAST_CONFIDENCE)
    return np.asarray(plausible | (ranks(firsts, confidence) == 0))


MOST_TERMS = 8
TRIPLETS_PER_BLOCK = 4096


def shared_terms(
    term_vectors: csr_array, members: Ints, vocabulary: pa.Array, is_distinctive: Flags
) -> pa.ChunkedArray:
    """List, for each triplet, the distinctive words that all three articles use, weightiest first."""
    chunks = []
    for start in range(0, len(members), TRIPLETS_PER_BLOCK):
        first, second, third = members[start : start + TRIPLETS_PER_BLOCK].T
        shared = term_vectors[first].multiply(term_vectors[second]).multiply(term_vectors[third])
        shared.data *= is_distinctive[shared.indices]
        shared.eliminate_zeros()
        ranked = vocabulary.take(shared.indices[np.lexsort((-shared.data, entry_rows(shared)))])
        chunks.append(pc.list_slice(pa.ListArray.from_arrays(shared.indptr, ranked), 0, MOST_TERMS))
    return pa.chunked_array(chunks, pa.list_(pa.string()))
