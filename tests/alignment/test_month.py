"""Confidence and explanations, on invented reports."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from support.alignment import align, article, by_members, filler
from triptych.tasks.alignment.candidates import BEST_KEPT, CANDIDATES
from triptych.tasks.alignment.same_event import SHARED_TERM_DISCOUNT, _angles

VETO = [
    article(
        "f-veto",
        "Gov. Marla Quist vetoed a ferry subsidy on Tuesday, calling the $40 million bill a bailout. Lawmakers in "
        "Port Ellery vowed to override the veto. Quist said that the ferry line had lost riders for a decade.",
        title="Quist vetoes $40 million ferry subsidy",
    ),
    article(
        "n-veto",
        "A $40 million subsidy for the Port Ellery ferry died on Tuesday under the veto of Gov. Marla Quist. "
        "Ms. Quist had warned lawmakers against what she calls a bailout. An override vote is likely.",
        title="Ferry Subsidy Falls to Quist Veto",
    ),
    article(
        "h-veto",
        "Island commuters lost their ferry subsidy Tuesday when Gov. Marla Quist vetoed it. The bill set aside "
        "$40 million for boats from Port Ellery. Its sponsors say they have the votes for an override.",
        title="Marla Quist Just Vetoed The Ferry Subsidy",
    ),
]
TEACHERS = article(
    "h-teachers",
    "Teachers marched on the Capitol on Monday to demand a raise from Gov. Marla Quist. Lawmakers have frozen "
    "school pay for three years. The union says that a strike is next.",
    title="Teachers March For Higher Pay",
)


def test_three_reports_of_one_event_are_confident_even_alone():
    (candidate,) = by_members(align(VETO)).values()
    assert candidate["confidence"] > 0.85
    assert {"ferry", "quist", "subsidy"} == set(candidate["shared_terms"][:3])
    assert not {"the", "on", "for"} & set(candidate["shared_terms"])


def test_a_third_on_another_event_is_doubted_even_without_a_rival():
    (candidate,) = by_members(align([*VETO[:2], TEACHERS])).values()
    assert candidate["is_paper_pick"]
    assert candidate["confidence"] < 0.1


def test_a_better_triplet_is_kept_beside_the_papers_pick():
    bare = {**VETO[2], "title": "", "text": "Well.\nSo.\nNow.\nLook.\nHere.\n" + VETO[2]["text"] * 2}
    found = by_members(align([*VETO[:2], bare, TEACHERS]))
    ours, papers = found["f-veto", "n-veto", "h-veto"], found["f-veto", "n-veto", "h-teachers"]
    assert papers["is_paper_pick"]
    assert not ours["is_paper_pick"]
    assert ours["confidence"] > papers["confidence"]


def test_wire_copy_does_not_lower_confidence_in_original_reporting():
    found = by_members(align([*VETO, {**VETO[0], "article_id": "h-wire", "outlet": "h", "position": 3}]))
    assert found["f-veto", "n-veto", "h-wire"]["is_wire_copy"]
    assert not found["f-veto", "n-veto", "h-veto"]["is_wire_copy"]
    assert found["f-veto", "n-veto", "h-veto"]["confidence"] > 0.5


def test_only_a_few_candidates_are_kept_when_many_articles_match():
    rows = [
        article(f"{outlet}{n}", filler(f"{outlet}{n}", 5), title="Quist vetoes Port Ellery ferry subsidy")
        for outlet, count in zip("fnh", (1, 6, 6), strict=True)
        for n in range(count)
    ]
    assert BEST_KEPT <= len(align(rows).candidates) <= BEST_KEPT + 1


@pytest.mark.parametrize("rows", [[], VETO[:2], [article(outlet, "Late news.", day=36) for outlet in "fnh"]])
def test_a_month_without_a_triplet_gives_an_empty_table(rows):
    assert align(rows).candidates == CANDIDATES.empty_table()


def test_articles_without_a_word_still_get_the_papers_pick():
    (candidate,) = by_members(align([article(outlet, "", title=None) for outlet in "fnh"])).values()
    assert (candidate["similarity"], candidate["is_paper_pick"], candidate["shared_terms"]) == (0, True, [])
    assert candidate["confidence"] < 0.01


def test_a_term_that_related_articles_share_counts_for_less_in_an_angle():
    terms = csr_array(np.array([[0.6, 0.8, 0], [0.6, 0, 0.8], [1, 0, 0]], np.float32))
    likeness = csr_array(np.array([[0, 0.95, 0], [0.95, 0, 0], [0, 0, 0]]))
    discounted = 0.6 * (1 - 0.95 * SHARED_TERM_DISCOUNT)
    expected = [[discounted, 0.8, 0], [discounted, 0, 0.8], [1, 0, 0]]
    assert _angles(terms, likeness).toarray() == pytest.approx(np.array(expected), abs=1e-6)
