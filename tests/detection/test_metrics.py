import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from triptych.tasks.detection.detector import Prediction
from triptych.tasks.detection.metrics import Counts, best_threshold, score, score_spans
from triptych.tasks.detection.stories import Sentence, Span
from triptych.tasks.detection.tokens import covered, joined, tokens_in

# The gold spans, then the decision and the spans of a model, in "aa bb cc dd".
CASES = [
    ([Span(0, 5)], True, [Span(3, 8)]),
    ([Span(9, 11)], False, [Span(9, 11)]),
    ([], True, [Span(0, 2)]),
    ([], False, [Span(0, 11)]),
]
SENTENCES = [Sentence("a", number, 0, "aa bb cc dd") for number in range(len(CASES))]
LABELS = {sentence: {"lexical": case[0]} for sentence, case in zip(SENTENCES, CASES, strict=True)}
PREDICTED = {sentence: {"lexical": Prediction(0, *case[1:])} for sentence, case in zip(SENTENCES, CASES, strict=True)}


@pytest.mark.parametrize(
    ("measure", "level", "expected"),
    [
        (score, "sentence", Counts(1, 1, 1)),
        (score, "token", Counts(2, 1, 1)),
        (score, "pipeline", Counts(1, 2, 2)),
        (score_spans, "token", Counts(1, 1, 1)),
        (score_spans, "pipeline", Counts(0, 2, 2)),
    ],
)
def test_each_level_counts_what_it_says(measure, level, expected):
    assert measure(LABELS, PREDICTED, level, "lexical") == expected


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_the_figures_are_scikit_learns(pairs):
    counts = Counts.of(pairs)
    expected = precision_recall_fscore_support(*zip(*pairs, strict=True), average="binary", zero_division=0)
    assert [counts.precision, counts.recall, counts.f1] == pytest.approx([100 * each for each in expected[:3]])


@settings(derandomize=True)
@given(st.lists(st.tuples(st.sampled_from([0.1, 0.2, 0.5, 0.9]), st.booleans()), min_size=1))
def test_no_threshold_is_better_than_the_best(pairs):
    def f1_above(threshold):
        return Counts.of((truth, each > threshold) for each, truth in pairs).f1

    threshold, f1 = best_threshold(*zip(*pairs, strict=True))
    assert f1 == f1_above(threshold) == max(map(f1_above, [0, 0.1, 0.2, 0.5]))


def test_tokens_keep_inner_marks_and_part_from_punctuation():
    text = "“Ham-handed,” O’Dell said."
    assert [text[slice(*word)] for word in tokens_in(text)] == ["“", "Ham-handed", ",", "”", "O’Dell", "said", "."]


@settings(derandomize=True)
@given(st.text("ab -’.\n🙂"), st.randoms(use_true_random=False))
def test_marked_tokens_survive_being_joined_into_spans(text, chance):
    tokens = tokens_in(text)
    marked = [chance.random() < 0.5 for _ in tokens]
    assert covered(tokens, joined(tokens, marked)) == marked
