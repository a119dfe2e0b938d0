"""Predictions by outlet, in SQL and in the report."""

import pytest
from scipy.stats import binomtest

from support.product import rows
from triptych.app.web.analysis.report import report_document
from triptych.warehouse.detection import Evaluation, link_model, save_fold, save_predictions

SHARES = "select outlet, articles, sentences, share, share_low, share_high from predictions_by_outlet order by outlet"


def predict(store, outlet, found, model_id="1", was_trained_on=False):
    """An article of ten sentences for each number in `found`, which is how many of them are biased."""
    same = {"texts_hash": "", "outlet": outlet, "was_trained_on": was_trained_on, "sentence": "Yes.", "spans": []}
    names = [f"{outlet}{model_id}{was_trained_on}{number}" for number in range(len(found))]
    predicted = [
        same
        | {"group_id": name, "article_id": name, "sentence_index": index}
        | {"bias_type": "lexical", "score": 0.5, "is_biased": index < biased}
        for name, biased in zip(names, found, strict=True)
        for index in range(10)
    ]
    save_predictions(store, "context", model_id, predicted)


def wilson(hits, total):
    return pytest.approx(tuple(binomtest(hits, total).proportion_ci(method="wilson")), abs=1e-4)


def test_an_interval_widens_as_biased_sentences_gather_in_few_articles(store):
    predict(store, "fox", [2, 3] * 4)
    predict(store, "hpo", [10, 10, 0, 0, 0, 0, 0, 0])
    predict(store, "nyt", [0])
    even, gathered, single = rows(store, SHARES)
    assert (even[:4], gathered[:4], single[:4]) == (("fox", 8, 80, 0.25), ("hpo", 8, 80, 0.25), ("nyt", 1, 10, 0))
    assert even[4:] == wilson(20, 80)
    assert gathered[5] - gathered[4] > 0.5
    assert single[4:] == wilson(0, 1)


def test_articles_learned_from_and_an_earlier_models_predictions_are_left_out(store):
    predict(store, "fox", [9], model_id="0")
    predict(store, "fox", [9], was_trained_on=True)
    predict(store, "fox", [1])
    assert [row[:4] for row in rows(store, SHARES)] == [("fox", 1, 10, 0.1)]


def test_the_report_gives_the_precision_of_that_very_model_or_says_that_it_is_unknown(store):
    def evaluate(evaluation_id, hits):
        counts = {"level": "sentence", "bias_type": "lexical", "unit": "sentence", "false_alarms": 3, "misses": 1}
        save_fold(store, Evaluation(evaluation_id, "context", "story", "{}"), 1, [counts | {"hits": hits}], 0)

    assert "Predicted bias" not in report_document(store)
    predict(store, "fox", [1, 2])
    link_model(store, "1", "its own")
    evaluate("another's", 7)
    assert "has not been measured" in report_document(store)
    evaluate("its own", 2)
    report = report_document(store)
    assert all(said in report for said in ("What the context model predicts", "15.0%", "Precision 40%", "found 67%"))
