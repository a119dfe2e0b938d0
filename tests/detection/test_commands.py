import json
import sys

import duckdb
import pytest

from support.product import rows
from triptych import Study, TriptychError
from triptych.flows.detection import detect, evaluate, train
from triptych.tasks.detection.configuration import configure_model
from triptych.tasks.detection.gold import load_gold


def test_evaluation_goes_on_from_the_folds_that_are_stored(served, gold_store, lexicon):
    command = ("evaluate", "--model", "subjectivity", "--lexicon", lexicon)
    assert "2 of 10 folds" in served(*command, "--folds", 2).stdout
    first = served.rows("from evaluation_folds order by all")
    assert served.json(*command) == [
        {"model": "subjectivity", "level": "token", "bias_type": "lexical", "precision": 100, "recall": 100, "f1": 100}
    ]
    assert served.rows("from evaluation_folds where fold <= 2 order by all") == first
    with duckdb.connect(served.data_dir / "triptych.duckdb", read_only=True) as analyst:
        found = analyst.sql("select split, unit, folds, f1, f1_sd from evaluations order by all").fetchall()
    assert found == [("story", "span", 10, 100, 0), ("story", "word", 10, 100, 0)]
    assert served.rows("select state, counts from runs where command = 'evaluate' order by started_at") == [
        ("succeeded", '{"folds_run": 2}'),
        ("succeeded", '{"folds_run": 8}'),
    ]


def test_a_tiny_bert_is_evaluated_trained_and_applied(served, gold_store, tiny_encoder):
    bert = ("--model", "bert", "--encoder", tiny_encoder)
    results = served.json("evaluate", *bert, "--split", "sentence", "--folds", 1)
    assert [(row["model"], row["level"], row["bias_type"]) for row in results] == [
        (model, level, bias_type)
        for model, level in (("bert", "sentence"), ("bert", "token"), ("bert-pipeline", "token"))
        for bias_type in ("informational", "lexical")
    ]
    assert "30 articles" in served("train", *bert).stdout
    config = configure_model(gold_store, "bert", tiny_encoder, None, 0)
    assert served.rows("select evaluation_id from stored_models") == [(config.key(load_gold(gold_store), "story"),)]
    assert [row["sentences"] for row in served.json("detect", "--model", "bert")] == [240, 240]
    assert served.rows("select model, count(*) from predictions group by all") == [("bert", 480)]


def test_a_text_file_is_scored_and_not_stored(served, gold_store, lexicon):
    served("train", "--model", "subjectivity", "--lexicon", lexicon)
    lexicon.unlink()
    (served.folder / "article.txt").write_text("All went well. Then 🙂 he bungled it.")
    assert "Then 🙂 he [bungled] it." in served("detect", "article.txt", "--model", "subjectivity").stdout
    found = json.loads(served("detect", "article.txt", "--model", "subjectivity", "--format", "json").stdout)
    assert [row["spans"] for row in found] == [[], [{"start_offset": 10, "end_offset": 17}]]
    assert served.rows("from predictions") == []


@pytest.mark.parametrize("flow", [train, evaluate], ids=lambda flow: flow.name)
def test_without_gold_spans_it_says_what_to_import_and_records_no_run(store, tmp_path, flow):
    for folder in store.data_dir, tmp_path / "absent":
        with pytest.raises(TriptychError, match=r"no gold spans.*triptych import"):
            flow.fn("tfidf", settings=Study(folder).settings)
    assert rows(store, "from runs") == []
    assert not (tmp_path / "absent").exists()


def test_without_a_trained_model_it_says_to_train(served, gold_store):
    assert "`triptych train --model tfidf`" in served.error("detect", "--model", "tfidf")


@pytest.mark.parametrize("flow", [train, evaluate, detect], ids=lambda flow: flow.name)
def test_without_the_extra_it_says_what_to_install(store, monkeypatch, flow):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(TriptychError, match=r"pip install '\.\[detect\]'"):
        flow.fn(settings=Study(store.data_dir).settings)


def test_the_default_model_is_trained_and_applied(served, gold_store, tiny_encoder):
    trained = served("train", "--encoder", tiny_encoder)
    assert "The context model" in trained.stdout
    assert "This should take" in trained.stderr
    ((article_id,),) = served.rows("select min(article_id) from articles")
    assert [row["articles"] for row in served.json("detect", "--article", article_id)] == [3, 3]
    assert served.rows("select model, count(*) from predictions group by all") == [("context", 48)]
    assert served.rows("select command, state from runs order by started_at") == [
        ("train", "succeeded"),
        ("detect", "succeeded"),
    ]
