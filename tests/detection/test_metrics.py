import random
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score, precision_recall_fscore_support

from support.product import rows
from triptych.tasks.detection.detector import Prediction
from triptych.tasks.detection.metrics import ConfusionCounts, best_threshold, score, score_spans
from triptych.tasks.detection.texts import Offsets, Sentence, covered, joined, tokens_in
from triptych.warehouse.detection import Evaluation, save_fold

# The gold spans, then the decision and the spans of a model, in "aa bb cc dd".
CASES = [
    ([Offsets(0, 5)], True, [Offsets(3, 8)]),
    ([Offsets(9, 11)], False, [Offsets(9, 11)]),
    ([], True, [Offsets(0, 2)]),
    ([], False, [Offsets(0, 11)]),
]
SENTENCES = [Sentence("a", number, 0, "aa bb cc dd") for number in range(len(CASES))]
LABELS = {sentence: {"lexical": case[0]} for sentence, case in zip(SENTENCES, CASES, strict=True)}
PREDICTED = {sentence: {"lexical": Prediction(0, *case[1:])} for sentence, case in zip(SENTENCES, CASES, strict=True)}


@pytest.mark.parametrize(
    ("measure", "level", "expected"),
    [
        (score, "sentence", ConfusionCounts(1, 1, 1)),
        (score, "token", ConfusionCounts(2, 1, 1)),
        (score, "pipeline", ConfusionCounts(1, 2, 2)),
        (score_spans, "token", ConfusionCounts(1, 1, 1)),
        (score_spans, "pipeline", ConfusionCounts(0, 2, 2)),
    ],
)
def test_each_level_counts_what_it_says(measure, level, expected):
    assert measure(LABELS, PREDICTED, level, "lexical") == expected


def test_the_stored_figures_are_scikit_learns(store):
    chance = random.Random(0)
    folds = [[(chance.random() < 0.4, chance.random() < 0.5) for _ in range(size)] for size in (1, 1, 2, 3, 9, 50)]
    for number, pairs in enumerate(folds):
        counts = {"level": "sentence", "bias_type": "lexical", "unit": "sentence", **asdict(ConfusionCounts.of(pairs))}
        save_fold(store, Evaluation("0", "tfidf", "story", "{}"), number, [counts], 0)
    stored = rows(store, "select precision, recall, f1 from evaluation_folds order by fold")
    for pairs, figures in zip(folds, stored, strict=True):
        expected = precision_recall_fscore_support(*zip(*pairs, strict=True), average="binary", zero_division=0)
        assert figures == pytest.approx([100 * each for each in expected[:3]])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0.1, 0.2, 0.5, 0.9]), st.booleans()), min_size=1))
def test_no_threshold_is_better_than_the_best(pairs):
    scores, truths = zip(*pairs, strict=True)

    def f1_above(threshold):
        return f1_score(truths, [each > threshold for each in scores], zero_division=0)

    threshold, f1 = best_threshold(scores, truths)
    assert [f1, f1_above(threshold)] == pytest.approx([max(map(f1_above, [0, 0.1, 0.2, 0.5]))] * 2)


def test_tokens_keep_inner_marks_and_part_from_punctuation():
    text = "“Ham-handed,” O’Dell said."
    assert [text[slice(*word)] for word in tokens_in(text)] == ["“", "Ham-handed", ",", "”", "O’Dell", "said", "."]


@settings(derandomize=True)
@given(st.text("ab -’.\n🙂"), st.randoms(use_true_random=False))
def test_marked_tokens_survive_being_joined_into_spans(text, chance):
    tokens = tokens_in(text)
    marked = [chance.random() < 0.5 for _ in tokens]
    assert covered(tokens, joined(tokens, marked)) == marked
