"""The estimators, on simulated articles."""

import numpy as np
import pytest
from scipy import stats

from triptych.tasks.statistics.differences import LEAST_EVENTS, difference, share_difference


def estimated(chance, events, effect=0.0, shortening=1.0):
    """One side has most reports, events differ in size, and a side's reports of one event are alike."""
    sizes = 2 + chance.geometric(0.3, events) ** 2 // 4
    event = np.repeat(np.arange(events), sizes)
    is_own = chance.random(len(event)) < 0.75
    is_own[sizes.cumsum() - 1], is_own[sizes.cumsum() - 2] = True, False
    length = np.log(chance.lognormal(3.3, 0.5, len(event)) * np.where(is_own, shortening, 1))
    alike = chance.normal(0, 0.2, events)[event] + chance.normal(0, 0.1, 2 * events)[2 * event + is_own]
    values = alike + 0.2 * length + effect * is_own + chance.normal(0, 0.05, len(event))
    return difference(values, event, is_own, length[:, None])


@pytest.mark.parametrize(
    ("events", "effect", "shortening"), [(LEAST_EVENTS, 0, 1), (60, 0, 1), (60, 0, 0.5), (60, 0.1, 0.5)]
)
def test_about_one_interval_in_twenty_misses_the_truth(events, effect, shortening):
    chance = np.random.default_rng(1)
    found = [estimated(chance, events, effect, shortening) for _ in range(300)]
    assert 0.02 <= np.mean([not each.low < effect < each.high for each in found]) <= 0.08
    assert not effect or np.mean([each.low > 0 for each in found]) > 0.9


def test_without_a_varying_covariate_it_is_the_paired_t_test():
    own, other = np.random.default_rng(0).random((2, 12))
    values, events = np.r_[own, other, 9], np.r_[:12, :12, 12]
    found = difference(values, events, np.arange(25) < 12, np.ones((25, 1)))
    paired = stats.ttest_rel(own, other)
    assert (found.low, found.high, found.p, found.events) == pytest.approx(
        (*paired.confidence_interval(), paired.pvalue, 12)
    )


def test_too_few_events_give_nothing_and_equal_figures_no_difference():
    assert estimated(np.random.default_rng(0), LEAST_EVENTS - 1) is None
    found = difference(np.full(60, 0.1), np.arange(60) // 3, np.arange(60) % 3 == 0, np.log(np.arange(1, 61))[:, None])
    assert found.low < 0 < found.high


@pytest.mark.parametrize(("own_share", "least_misses"), [(0.7, 0.01), (0.96, 0)])
def test_shares_of_attention_hold_with_unequal_panels(own_share, least_misses):
    chance, misses = np.random.default_rng(2), []
    for _ in range(300):
        sizes = chance.geometric(0.5, 300)
        wholes = np.column_stack([own := chance.binomial(sizes, own_share), sizes - own])
        found = share_difference(wholes * (np.arange(300) < 30)[:, None], wholes)
        misses.append(found.p < 0.05)
    assert least_misses <= np.mean(misses) <= 0.08
    assert share_difference(wholes * (np.arange(300) < 9)[:, None], wholes) is None
