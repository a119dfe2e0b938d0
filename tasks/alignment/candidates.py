"""Gives each proposed triplet its confidence, and keeps the best as candidates."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from triptych.config.fingerprint import candidate_id
from triptych.tasks.alignment.arrays import Flags, Floats, Ints, pair_dots, ranks
from triptych.tasks.alignment.evidence import Profiles
from triptych.tasks.alignment.model import Model, chance, log_odds
from triptych.tasks.alignment.shared_terms import shared_terms
from triptych.tasks.alignment.triplets import SIDES, Triplets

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


def choose_candidates(triplets: Triplets, profiles: Profiles, leads: csr_array, model: Model) -> pa.Table:
    """Return the paper's pick and the most confident triplets of each first article."""
    corpus, confidence = profiles.corpus, chance(log_odds(model.triplet, triplets.evidence))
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
        shared_terms(profiles.stories, members, corpus.words.vocabulary, profiles.telling),
    ]
    return pa.table(columns, schema=CANDIDATES)


def _among_best(firsts: Ints, confidence: Floats, is_wire_copy: Flags) -> Flags:
    """Each first article's best triplet, and its next few if they stand a chance. Wire copy crowds nothing out."""
    plausible = (ranks(2 * firsts + is_wire_copy, confidence) < BEST_KEPT) & (confidence >= LEAST_CONFIDENCE)
    return np.asarray(plausible | (ranks(firsts, confidence) == 0))
