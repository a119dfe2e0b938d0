"""The panels' tones within events, on simulated counts whose truth is known."""

import numpy as np
import pytest

from triptych.tasks.tone.panel_means import panel_means


def simulated(lot, events, leans=(0, 0, 0)):
    """Return sums of tones and counts of sentences. The first panel skips the events that are good news."""
    news = lot.uniform(-0.4, 0.4, (events, 1))
    sentences = lot.geometric((0.3, 0.1, 0.2), (events, 3)) * (lot.random((events, 3)) < 0.8)
    sentences[news[:, 0] > 0.15, 0] = 0
    means = news + leans + lot.uniform(-0.2, 0.2, (events, 3))
    return 2 * lot.binomial(sentences, (means + 1) / 2) - sentences, sentences


@pytest.mark.parametrize("events", [25, 150])
@pytest.mark.parametrize("lean", [0, 0.1])
def test_intervals_of_slant_hold_the_truth(events, lean):
    lot, held = np.random.default_rng(events), []
    for _ in range(200):
        one_side, other_side = (panel_means(*simulated(lot, events, (sign * lean, 0, 0))) for sign in (1, -1))
        if found := one_side.less(other_side).of(0, 2):
            held.append(found.low < 2 * lean < found.high)
    assert len(held) > 100
    assert 0.92 <= np.mean(held) <= 0.99


def test_a_panel_is_not_harsher_for_reporting_worse_news():
    sums, sentences = simulated(np.random.default_rng(0), 5000)
    plain = sums.sum(0) / sentences.sum(0)
    assert plain[0] < plain[1] - 0.1
    assert np.ptp(panel_means(sums, sentences).estimates) < 0.03


def test_leaving_out_an_event_gives_the_fit_without_it():
    sums, sentences = simulated(np.random.default_rng(1), 40)
    for event in range(5):
        without = panel_means(np.delete(sums, event, 0), np.delete(sentences, event, 0))
        assert panel_means(sums, sentences).without_each[event] == pytest.approx(without.estimates)


def test_too_few_shared_events_give_no_figure_and_unanimous_ones_no_certainty():
    sentences = np.array([[1, 1, 0]] * 10 + [[1, 0, 1]] * 9 + [[0, 0, 1]] * 30)
    found = panel_means(-sentences, sentences)
    assert found.of(2) is found.of(0, 2) is None
    assert (found.of(0).estimate, found.of(0).events) == (pytest.approx(-1), 10)
    assert found.of(0).high > -0.9
    assert panel_means(sentences[1:], sentences[1:]).of(0) is None
