"""Proposes the triplets that are worth weighing, and gathers the evidence on each from its three pairs."""

from dataclasses import dataclass

import numpy as np

from triptych.tasks.alignment.arrays import Flags, Floats, Ints, ranks
from triptych.tasks.alignment.corpus import Corpus
from triptych.tasks.alignment.evidence import Evidence, Pairs, Profiles
from triptych.tasks.alignment.neighbours import distinct_pairs
from triptych.tasks.alignment.same_event import SameEvent

FINALISTS = 4
NOBODY = -1
SIDES = [[0, 0, 1], [1, 2, 2]]


@dataclass(frozen=True)
class Triplets:
    """`members` has a triplet's three rows in the corpus."""

    members: Ints
    is_paper_pick: Flags
    is_wire_copy: Flags
    evidence: Evidence


def propose(profiles: Profiles, same_event: SameEvent, close: Pairs, close_odds: Floats, picks: Ints) -> Triplets:
    """Cross each first article's finalists of the other two panels: the paper's pick, and its likeliest partners."""
    corpus = profiles.corpus
    picks = picks[corpus.in_month[picks[:, 0]]]
    seconds, thirds = (_finalists(corpus, close, close_odds, picks, position) for position in (2, 3))
    crossed = np.broadcast_arrays(picks[:, :1, None], seconds[:, :, None], thirds[:, None, :])
    members = np.stack(crossed, axis=-1).reshape(-1, 3)
    is_paper_pick = np.arange(len(members)) % FINALISTS**2 == 0
    allowed = (members != NOBODY).all(axis=1) & (np.ptp(corpus.days[members], axis=1) <= corpus.rules.window_days)
    members = members[allowed]
    left, right, sides = distinct_pairs(members[:, SIDES[0]].ravel(), members[:, SIDES[1]].ravel(), len(corpus.days))
    pairs, sides = profiles.compare(left, right), sides.reshape(-1, 3)
    weakest, middle, strongest = np.sort(same_event.log_odds(pairs)[sides], axis=1).T
    # As logarithms of chances, so that a side that is certain cannot make up for one that is doubtful.
    evidence: Evidence = {
        "weakest_odds": weakest,
        "weakest": -np.logaddexp(0, -weakest),
        "middle": -np.logaddexp(0, -middle),
        "strongest": -np.logaddexp(0, -strongest),
    }
    return Triplets(members, is_paper_pick[allowed], np.asarray(pairs.is_wire_copy[sides].any(axis=1)), evidence)


def _finalists(corpus: Corpus, close: Pairs, odds: Floats, picks: Ints, position: int) -> Ints:
    """A row for each pick: the paper's article of that position, then the likeliest others, with NOBODY to pad."""
    finalists = np.full((len(corpus.days), FINALISTS), NOBODY)
    finalists[picks[:, 0], 0] = picks[:, position - 1]
    own, other = np.r_[close.left, close.right], np.r_[close.right, close.left]
    wanted = (corpus.positions[own] == 1) & (corpus.positions[other] == position) & (other != finalists[own, 0])
    wanted &= abs(corpus.days[own] - corpus.days[other]) <= corpus.rules.window_days
    own, other = own[wanted], other[wanted]
    # Reprints of the first article are the likeliest of all, and would crowd out a panel's own reports.
    is_reprint, odds = np.tile(close.is_wire_copy, 2)[wanted], np.tile(odds, 2)[wanted]
    places = 1 + ranks(own, np.where(is_reprint & (ranks(2 * own + is_reprint, odds) > 0), -np.inf, odds))
    chosen = places < FINALISTS
    finalists[own[chosen], places[chosen]] = other[chosen]
    return np.asarray(finalists[picks[:, 0]])
