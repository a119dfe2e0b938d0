"""Each expected value is worked out by hand beside its case."""

from pytest import approx

from support.product import rows
from support.sheets import mark, write_sheet


def span_scores(store, where):
    return rows(store, f"select precision, recall, f1 from span_agreement where {where} order by matching")


def label_scores(store):
    found = rows(store, "select dimension, span_pairs, agreement, kappa from label_agreement where reference = 'Ben'")
    return {dimension: tuple(scores) for dimension, *scores in found}


def test_spans_match_exactly_or_by_any_character(store, approved):
    members = approved(0)
    ada = [mark(1, 0, 0, 10), mark(1, 1, 0, 30), mark(1, 2, 0, 10), mark(1, None, 0, 6)]
    ben = [
        mark(1, 0, 0, 10),  # the same
        mark(1, 1, 0, 5),  # two within one of Ada's
        mark(1, 1, 29, 40),
        mark(1, 2, 10, 20),  # touches, but shares nothing
        mark(2, 2, 0, 10),  # another article
        mark(1, None, 0, 6),  # the same, in the title
        mark(1, 2, 0, 10, "informational"),  # another type
    ]
    write_sheet(store, members, "Ben", ben)
    write_sheet(store, members, "Ada", ada)
    # Exact: 2 of Ada's 4 and 2 of Ben's 6. Lenient: 3 of 4 and 4 of 6.
    assert span_scores(store, "bias_type = 'lexical'") == [
        approx((1 / 2, 1 / 3, 2 / 5)),
        approx((3 / 4, 2 / 3, 12 / 17)),
    ]
    assert span_scores(store, "bias_type = 'informational'") == [(None, 0, 0)] * 2


def test_only_finished_work_counts_and_each_annotator_meets_the_gold_standard(store, approved):
    done, begun = approved(0), approved(1)
    write_sheet(store, done, "Ada", [mark(1, 0, 0, 10), mark(1, 1, 0, 10)])
    write_sheet(store, done, "Ben", [])
    write_sheet(store, done, "Cy", [mark(1, 0, 0, 10)], kind="adjudicated")
    write_sheet(store, begun, "Ada", [mark(1, 0, 0, 10)])
    write_sheet(store, begun, "Ben", [mark(1, 0, 0, 10)], finish=False)
    write_sheet(store, begun, "Cy", [mark(1, 0, 0, 10)], kind="adjudicated", finish=False)
    query = "select annotator, reference, triplets, f1 from span_agreement where matching = 'exact' and bias_type = "
    assert rows(store, query + "'lexical' order by all") == [
        ("Ada", "Ben", 1, 0),
        ("Ada", None, 1, approx(2 / 3)),
        ("Ben", None, 1, 0),
    ]
    assert {row[-1] for row in rows(store, query + "'informational'")} == {None}


def test_kappa_over_ten_pairs_from_two_triplets(store, approved):
    polarities = "nn nn nn nn nn nn np np pn pp".split()  # noqa: SIM905
    targets = "AA AA AA AA BB BB BB CC AB CB".split()  # noqa: SIM905
    words = {"n": "negative", "p": "positive"}
    for event in range(2):
        members = approved(event)
        for side, name in enumerate(("Ada", "Ben")):
            marks = [
                mark(1, n, side, 10, target=targets[n][side], polarity=words[polarities[n][side]])
                for n in range(event, 10, 2)
            ]
            write_sheet(store, members, name, marks)
    assert label_scores(store) == {
        # By chance 0.8 × 0.7 + 0.2 × 0.3 = 0.62.
        "polarity": approx((10, 0.7, (0.7 - 0.62) / 0.38)),
        # By chance 0.5 × 0.4 + 0.3 × 0.5 + 0.2 × 0.1 = 0.37.
        "target": approx((10, 0.8, (0.8 - 0.37) / 0.63)),
        # By chance 1.
        "aim": (10, 1, None),
    }


def test_kappa_can_be_zero_or_negative(store, approved):
    members = approved(0)
    write_sheet(store, members, "Ada", [mark(1, 0, 0, 9, target="A"), mark(1, 1, 0, 9, target="B")])
    write_sheet(
        store, members, "Ben", [mark(1, 0, 0, 9, target="B", aim="indirect_ally"), mark(1, 1, 0, 9, target="A")]
    )
    assert label_scores(store) == {"target": (2, 0, -1), "aim": (2, 0.5, 0), "polarity": (2, 1, None)}


def test_a_span_that_was_stored_twice_counts_once(store, approved):
    members = approved(0)
    write_sheet(store, members, "Ada", [mark(1, 0, 0, 10), mark(1, 0, 0, 10), mark(1, 1, 0, 10)])
    write_sheet(store, members, "Ben", [mark(1, 0, 0, 10)])
    assert span_scores(store, "bias_type = 'lexical'") == [approx((1 / 2, 1, 2 / 3))] * 2


def test_no_span_is_paired_twice(store, approved):
    members = approved(0)
    ada = [mark(1, 0, 0, 40, target="A"), mark(1, 0, 0, 40, target="B"), mark(1, 1, 0, 40, target="A")]
    ben = [
        mark(1, 0, 0, 40, target="C"),  # left for Ada's B, once the two As are paired
        mark(1, 0, 0, 40, target="A"),
        mark(1, 1, 0, 5, target="A"),  # the next overlaps more
        mark(1, 1, 5, 40, target="B"),
    ]
    write_sheet(store, members, "Ada", ada)
    write_sheet(store, members, "Ben", ben)
    assert rows(store, "select target, reference_target from paired_spans order by all") == [
        ("A", "A"),
        ("A", "B"),
        ("B", "C"),
    ]
