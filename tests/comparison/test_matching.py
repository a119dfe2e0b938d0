"""The reports here are invented."""

import random

import numpy as np
import pytest

from support.reports import REPORTS
from triptych.tasks.comparison.matching import match
from triptych.tasks.comparison.reading import read


def told_by(texts):
    matches = match([read(text) for text in texts])
    return {pair: list(np.flatnonzero(found.is_told)) for pair, found in matches.items()}


def test_a_sentence_is_told_by_the_reports_that_give_its_point():
    told = told_by(REPORTS)
    assert told[0, 1] == [0, 1, 2]
    assert told[0, 2] == [0, 1]


def test_the_nearest_sentence_is_the_one_that_tells_it():
    assert list(match([read(text) for text in REPORTS])[0, 1].nearest[:3]) == [0, 2, 1]


def test_the_order_of_the_articles_changes_no_match():
    told, order = told_by(REPORTS), [2, 0, 1]
    shuffled = told_by([REPORTS[place] for place in order])
    assert {(order[own], order[other]): found for (own, other), found in shuffled.items()} == told


@pytest.mark.parametrize("seed", range(5))
def test_a_copy_tells_every_sentence_and_a_stranger_none(seed):
    chance = random.Random(seed)

    def report():
        words = ("".join(chance.choices("abcdefghij", k=6)) for _ in range(10**6))
        return "\n".join(" ".join(next(words) for _ in range(chance.randint(6, 30))) + "." for _ in range(20))

    original = report()
    told = told_by([original, original, report()])
    assert (told[0, 1], told[0, 2]) == (list(range(20)), [])


@pytest.mark.parametrize("text", ["", "...", "The."])
def test_an_article_without_words_tells_nothing(text):
    assert told_by([REPORTS[0], REPORTS[1], text]).get((0, 2), []) == []
