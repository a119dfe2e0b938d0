"""The reports here are invented."""

import random

import numpy as np
import pytest

from support.reports import REPORTS
from triptych.tasks.comparison.matching import Matches, match
from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.shared_reporting import compare_reports


def told_by(texts):
    return {
        (own, other): list(np.flatnonzero(is_told))
        for own, matches in enumerate(match([read(text) for text in texts]))
        for other, is_told in zip(matches.others, matches.is_told.T, strict=True)
    }


def test_a_sentence_is_told_by_the_reports_that_give_its_point():
    told = told_by(REPORTS)
    assert told[0, 1] == [0, 1, 2]
    assert told[0, 2] == [0, 1]


def test_the_nearest_sentence_is_the_one_that_tells_it():
    assert list(next(match([read(text) for text in REPORTS])).nearest[:3, 0]) == [0, 2, 1]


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


def compared(texts, outlets=None):
    return list(compare_reports([read(text) for text in texts], outlets))


@pytest.mark.parametrize(("texts", "outlets"), [([], ""), (["", ""], "ab"), (REPORTS[:1], "a"), (REPORTS, "aaa")])
def test_nothing_is_shared_without_another_outlet(texts, outlets):
    reports = compared(texts, outlets)
    assert [len(report.sentences) for report in reports] == [len(read(text).sentences) for text in texts]
    assert not any(each.also_in for report in reports for each in report.sentences + report.quotations)


def test_an_outlet_is_named_once_with_the_report_that_tells_it_best():
    first = compared([REPORTS[0], REPORTS[2], REPORTS[1], REPORTS[0]], "abba")[0]
    assert [len(each.also_in) for each in first.sentences] == [1, 1, 1, 0, 0]
    assert (first.sentences[2].also_in, first.sentences[2].matching_sentences) == ([2], [1])
    assert first.quotations[0].also_in == [1]


def test_a_large_event_is_searched_in_part_but_in_every_outlet(monkeypatch):
    monkeypatch.setattr("triptych.tasks.comparison.overlap.MOST_SEARCHED", 20)
    readings, outlets = [read(REPORTS[0])] * 40, "a" * 30 + "b" * 9 + "c"
    searched = {outlet: list(each.others) for outlet, each in zip(outlets, match(readings, outlets), strict=True)}
    assert searched == {"a": [30, 39], "b": [0, 1, 39], "c": [0, 1, 30]}


def printed(own, other):
    return [each.also_in == [1] for each in compared([own, other])[0].quotations]


def test_a_quotation_is_printed_where_another_has_a_run_of_its_words():
    own = "“Frankly, we cannot pay for this now.” “It is too late.” “Nobody asked the fishermen.”"
    other = '"We cannot pay for this," she said. "I fear it is too late for us." Nobody asked the fishermen.'
    assert (printed(own, other), printed(other, own)) == ([True, True, False], [True, True])


def test_a_post_that_is_embedded_without_marks_is_printed_too():
    post = "I will veto the harbor bill first thing tomorrow"
    own = f"“{post},” Voss wrote. “The harbor bill is dead,” she said."
    assert printed(own, f"The harbor bill is dead.\n{post}!") == [True, False]


@pytest.mark.parametrize("seed", range(3))
def test_quotations_are_matched_by_their_rule(seed):
    chance = random.Random(seed)
    quoted = [[" ".join(chance.choices("abc", k=chance.randint(4, 10))) for _ in range(4)] for _ in range(6)]
    unmarked = [" ".join(chance.choices("abc", k=300)) for _ in quoted]
    texts = ["".join(f"X “{each}” X.\n" for each in own) + rest for own, rest in zip(quoted, unmarked, strict=True)]

    def prints(place, own):
        runs = {size: [own[at : at + 2 * size - 1] for at in range(0, len(own) - 2 * size + 2, 2)] for size in (6, 8)}
        marked = (own in other or other in own or any(run in other for run in runs[6]) for other in quoted[place])
        return any(marked) or any(run in unmarked[place] for run in runs[8])

    for place, report in enumerate(compared(texts)):
        expected = [[other for other in range(6) if other != place and prints(other, own)] for own in quoted[place]]
        assert [each.also_in for each in report.quotations] == expected


def test_a_stock_phrase_does_not_make_two_quotations_one():
    own = "“The situation on the ground worries our drivers.”"
    assert printed(own, "“Nobody knows the situation on the ground better.”") == [False]


@pytest.mark.parametrize(
    ("chances", "told"),
    [
        ([0.41, 0.39], 1),
        ([0.7] + [0.45] * 3 + [0.1] * 96, 0),
        ([0.99] + [0.45] * 3 + [0.1] * 96, 1),
        ([0.45] * 50 + [0.1] * 50, 50),
    ],
)
def test_among_many_reports_a_few_doubtful_matches_are_luck(chances, told):
    matches = Matches(np.arange(len(chances)), np.array([chances]), np.zeros((1, len(chances)), int))
    assert list(np.flatnonzero(matches.is_told)) == list(range(told))


@pytest.mark.parametrize(
    "exclusive",
    [
        "Voss discussed the harbor dredging bill over dinner with Lea Okoro in Tarn Bay.",
        "The harbor bill would have cost taxpayers $412 million by 2031, in 14 counties.",
    ],
)
def test_a_name_or_number_that_the_others_lack_is_not_told_in_familiar_words(exclusive):
    report = compared([f"{REPORTS[0]}\n{exclusive}", *REPORTS[1:]])[0]
    assert report.sentences[-1].also_in == []


@pytest.mark.parametrize(
    ("plain", "marked"),
    [
        ("The harbor bill angered the pilots.", "The harbor bill angered the Pilots."),
        ("Taxpayers never wanted this harbor, Voss said.", "“Taxpayers never wanted this harbor,” Voss said."),
    ],
)
def test_lacking_words_tell_more_as_a_name_or_a_quotation(plain, marked):
    before, after = (next(match(list(map(read, [f"{REPORTS[0]}\n{last}", *REPORTS[1:]])))) for last in (plain, marked))
    assert (after.chances[-1] < before.chances[-1]).all()
