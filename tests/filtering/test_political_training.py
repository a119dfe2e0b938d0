import random

import pytest

from triptych.config.errors import TriptychError
from triptych.tasks.filtering.political_model import load_model
from triptych.tasks.filtering.political_training import (
    Example,
    TrainingResult,
    TrainingSet,
    distinct,
    political_pipeline,
    train_political_model,
)

POLITICS = ["senate", "vote", "bill", "party", "mayor", "law"]
SPORT = ["goal", "team", "coach", "match", "score", "cup"]


def articles(words, label, count=20):
    chance = random.Random(0)
    return [Example(f"No. {number}", " ".join(chance.choices(words, k=30)), label) for number in range(count)]


def train(examples, destination):
    return train_political_model(*zip(*examples, strict=True), destination)


def test_a_trained_model_tells_the_topics_apart(tmp_path):
    path = tmp_path / "new" / "model"
    assert train(articles(POLITICS, True) + articles(SPORT, False), path) == TrainingResult(40, 20, 0, 1.0, 1.0)
    model = load_model(path.read_bytes())
    assert model.score("Vote", "senate bill") > 0.5 > model.score("Cup", "team goal")
    assert list(path.parent.iterdir()) == [path]


def test_unlabelled_articles_teach_new_words(tmp_path):
    unlabelled = articles([*POLITICS, "filibuster"], None)
    result = train(articles(POLITICS, True) + articles(SPORT, False) + unlabelled, tmp_path / "model.npz")
    model = load_model((tmp_path / "model.npz").read_bytes())
    assert (result.articles, result.unlabelled) == (40, 20)
    assert model.weights[model.vocabulary["filibuster"]] > 0


def headlines(words, label):
    return [Example(text, "", label) for _, text, _ in articles(words, label)]


def test_headlines_teach_new_words_and_are_not_scored(tmp_path):
    bare = headlines([*POLITICS, "filibuster"], True) + headlines([*SPORT, "offside"], False)
    result = train(articles(POLITICS, True) + articles(SPORT, False) + bare, tmp_path / "model.npz")
    model = load_model((tmp_path / "model.npz").read_bytes())
    assert result == TrainingResult(40, 20, 0, 1.0, 1.0)
    assert model.weights[model.vocabulary["filibuster"]] > 0
    assert model.weights[model.vocabulary["offside"]] < 0


def test_titles_alone_are_enough_to_train_on(tmp_path):
    result = train(headlines(POLITICS, True) + headlines(SPORT, False), tmp_path / "model.npz")
    assert result == TrainingResult(40, 20, 0, 1.0, 1.0)


def test_headlines_do_not_stand_in_for_missing_articles(tmp_path):
    with pytest.raises(TriptychError, match=r"with a text .* there are 20 and 0"):
        train(articles(POLITICS, True) + headlines(SPORT, False), tmp_path / "model.npz")


def test_held_out_rows_leave_no_trace_in_the_model():
    seen = articles(POLITICS, True) + articles(SPORT, False) + headlines(POLITICS, True) + headlines(SPORT, False)
    unseen = articles([*SPORT, "offside"], True) + headlines([*POLITICS, "filibuster"], False)
    model = TrainingSet(seen + unseen).fit(held_out=range(len(seen), len(seen + unseen)))
    expected = TrainingSet(seen).fit()
    assert model.vocabulary == expected.vocabulary
    assert model.idf == pytest.approx(expected.idf)
    assert model.weights == pytest.approx(expected.weights)


def test_the_saved_numbers_score_as_the_pipeline_does(monkeypatch):
    pipelines = []

    def kept(weights):
        pipelines.append(political_pipeline(weights))
        return pipelines[-1]

    monkeypatch.setattr("triptych.tasks.filtering.political_training.political_pipeline", kept)
    unsure = articles(POLITICS + SPORT, None) + headlines(POLITICS, True) + headlines(SPORT, False)
    rows = TrainingSet(articles([*POLITICS, "match"], True) + articles([*SPORT, "party"], False) + unsure)
    model = rows.fit()
    scores = [model.score(title, text) for title, text, _ in rows.examples]
    assert scores == pytest.approx(pipelines[0].predict_proba(rows.counts)[:, 1], abs=1e-5)


@pytest.mark.parametrize("spelling", ["第{}号", "第{}号 {}"])
def test_articles_without_shared_words_are_refused(tmp_path, spelling):
    rows = [Example("", spelling.format(number, "x" * (number + 1)), number % 2 == 0) for number in range(20)]
    with pytest.raises(TriptychError, match="share no words in Latin letters"):
        train(rows, tmp_path / "model.npz")


def test_figures_come_from_unseen_articles_even_when_rows_repeat(tmp_path):
    words = [first + second + third for first in "abcdefgh" for second in "abcdefgh" for third in "abcdefgh"]
    noise = [row._replace(is_political=number % 2 == 0) for number, row in enumerate(articles(words, None, 100))]
    result = train(noise * 3, tmp_path / "model.npz")
    assert result.articles == 100
    assert max(result.precision, result.recall) < 0.75


def test_labels_that_disagree_cancel_out():
    rows = [("a", "", True), ("a", "", False), ("b", "", False), ("b", "", None)]
    assert distinct(rows) == [("a", "", None), ("b", "", False)]


def test_too_few_articles_of_a_kind_are_refused(tmp_path):
    with pytest.raises(TriptychError, match="there are 20 and 2"):
        train(articles(POLITICS, True) + articles(SPORT, False, 2), tmp_path / "model.npz")
    assert not list(tmp_path.iterdir())


def test_a_destination_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(TriptychError, match="Cannot write the model"):
        train(articles(POLITICS, True) + articles(SPORT, False), tmp_path / "folder")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]
