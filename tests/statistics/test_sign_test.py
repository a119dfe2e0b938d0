"""The test of terms, on simulated articles."""

import numpy as np
import pytest
from scipy import sparse

from triptych.tasks.statistics.sign_test import TermUses, folded, paired, q_values, tally

EVENTS, REPORTS, TERMS = 150, 4, 300
EVENT = np.arange(EVENTS * REPORTS) // REPORTS


def articles(chance):
    """Returns places and lengths. A term has its usual place, such as the lead, and events favour some terms."""
    lengths = chance.integers(200, 800, len(EVENT))
    places = chance.exponential(np.geomspace(20, 8000, TERMS) * chance.lognormal(0, 1, (EVENTS, TERMS))[EVENT]) + 1
    return np.where(places <= lengths[:, None], places, 0).astype(int), lengths


def standing_out(places, lengths, is_own, names=()):
    uses = TermUses([*names, *map(str, range(len(names), TERMS))], sparse.csr_array(places), lengths)
    sides = (is_own, ~is_own)
    tallies = [tally(uses, *paired(EVENT, side, ~side), EVENT) for side in sides]
    return [
        {uses.terms[found.terms[at]]: similar for at, similar in folded(uses, side, found, q).items()}
        for side, found, q in zip(sides, tallies, q_values(tallies), strict=True)
    ]


@pytest.mark.parametrize("kept_share", [1, 0.5])
def test_articles_dealt_by_lot_have_no_terms_even_if_one_side_is_cut_short(kept_share):
    chance, found = np.random.default_rng(0), []
    for _ in range(20):
        (places, lengths), is_own = articles(chance), chance.random(len(EVENT)) < 0.25
        lengths = np.where(is_own, lengths * kept_share, lengths).astype(int)
        found.append(any(standing_out(places * (places <= lengths[:, None]), lengths, is_own)))
    assert sum(found) <= 1


def test_a_planted_phrase_is_found_once():
    chance = np.random.default_rng(0)
    (places, lengths), is_own = articles(chance), chance.random(len(EVENT)) < 0.5
    places[:, :3] = (chance.integers(1, lengths) * is_own * (chance.random(len(EVENT)) < 0.3))[:, None]
    assert standing_out(places, lengths, is_own, ["death", "tax", "death tax"]) == [{"death tax": ["death", "tax"]}, {}]


def test_one_event_of_many_reports_is_no_evidence():
    uses = TermUses(["veto"], sparse.csr_array((np.arange(200) % 2)[:, None]), np.ones(200, int))
    events, is_own = np.zeros(200, int), np.arange(200) % 2 == 1
    assert len(tally(uses, *paired(events, is_own, ~is_own), events).terms) == 0


def test_about_one_interval_in_twenty_misses_a_terms_true_difference():
    """Whether a side has the term is all but settled by the event, so pairs of one event are far from independent."""
    chance, is_own = np.random.default_rng(3), np.arange(len(EVENT)) % 2 == 0
    has = (chance.random((2 * EVENTS, TERMS))[2 * EVENT + is_own] < np.where(is_own, 0.4, 0.1)[:, None]).astype(int)
    uses = TermUses(list(map(str, range(TERMS))), sparse.csr_array(has), np.ones(len(EVENT), int))
    found = tally(uses, *paired(EVENT, is_own, ~is_own), EVENT)
    assert 0.02 <= np.mean([not each.low < 0.3 < each.high for each in map(found.difference, range(TERMS))]) <= 0.08
