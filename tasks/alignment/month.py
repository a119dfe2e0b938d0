"""Align one calendar month: articles in, candidate triplets and duplicates out."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from triptych.config.fingerprint import candidate_id
from triptych.config.rules import Rules
from triptych.tasks.alignment.arrays import Flags, Floats, Ints
from triptych.tasks.alignment.corpus import Corpus, read_corpus
from triptych.tasks.alignment.evidence import evidence
from triptych.tasks.alignment.model import Model, shipped_model
from triptych.tasks.alignment.shared_terms import shared_terms
from triptych.tasks.alignment.story import Mentions
from triptych.tasks.alignment.triplets import propose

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
DUPLICATES = pa.schema({"article_id": pa.string(), "duplicate_of": pa.string()})


@dataclass(frozen=True)
class MonthAlignment:
    candidates: pa.Table
    duplicates: pa.Table


def align_month(articles: pa.Table, month: date, rules: Rules, model: Model | None = None) -> MonthAlignment:
    """The candidates of the month's first-outlet articles, and the month's duplicates.

    `articles` covers the month and `margin_days` on each side, in any order. Its columns are article_id,
    position (1, 2 or 3), published_on, title, text, word_count and is_wire.
    """
    if not len(articles):
        return MonthAlignment(CANDIDATES.empty_table(), DUPLICATES.empty_table())
    corpus = read_corpus(articles, month, rules)
    return MonthAlignment(_candidates(corpus, model or shipped_model()), _duplicates(corpus))


def _duplicates(corpus: Corpus) -> pa.Table:
    copies = np.flatnonzero(corpus.in_month & (corpus.best_copies != np.arange(len(corpus.ids))))
    return pa.table([corpus.ids.take(copies), corpus.ids.take(corpus.best_copies[copies])], schema=DUPLICATES)


def _candidates(corpus: Corpus, model: Model) -> pa.Table:
    mentions = Mentions(corpus, model.background)
    stories = mentions.story_vectors(model.trait_weights)
    triplets = propose(corpus, stories)
    confidence = model.confidence(evidence(corpus, triplets))
    is_wire_copy = np.asarray(triplets.pairs.is_wire_copy[triplets.sides].any(axis=1))
    firsts = triplets.members[:, 0]
    kept = corpus.in_month[firsts] & (triplets.is_paper_pick | _among_best(firsts, confidence, is_wire_copy))
    members = triplets.members[kept]
    ids = [corpus.ids.take(rows).to_pylist() for rows in members.T]
    columns = [
        list(map(candidate_id, *ids)),
        *ids,
        triplets.pairs.lead_cosines[triplets.sides[kept]].mean(axis=1).clip(0, 1),
        confidence[kept],
        triplets.is_paper_pick[kept],
        is_wire_copy[kept],
        shared_terms(stories, members, corpus.words.vocabulary, mentions.telling),
    ]
    return pa.table(columns, schema=CANDIDATES)


def _among_best(firsts: Ints, confidence: Floats, is_wire_copy: Flags) -> Flags:
    """Each first article's best triplet, and its next few if they stand a chance. Wire copy crowds nothing out."""
    plausible = (_ranks(2 * firsts + is_wire_copy, confidence) < BEST_KEPT) & (confidence >= LEAST_CONFIDENCE)
    return np.asarray(plausible | (_ranks(firsts, confidence) == 0))


def _ranks(groups: Ints, scores: Floats) -> Ints:
    """Each item's place in its group, from 0 for the highest score."""
    order = np.lexsort((-scores, groups))
    return (np.arange(len(order)) - np.searchsorted(groups[order], groups[order]))[np.argsort(order)]
