import pytest

from support.detection import invented_gold, mistakes_per_hit
from triptych.tasks.detection.detector import DetectorOptions, TrainingData
from triptych.tasks.detection.models import MODELS
from triptych.tasks.detection.splits import folds
from triptych.tasks.detection.texts import BIAS_TYPES, Offsets, Sentence

pytest.importorskip("torch")
from triptych.tasks.detection import bert
from triptych.tasks.detection.bert import BEGINS, INSIDE, OUTSIDE, BertNetwork

FOLD = folds(invented_gold(30), "story")[0]


@pytest.fixture(scope="module")
def options(tiny_encoder, tmp_path_factory):
    return DetectorOptions(tmp_path_factory.mktemp("cache"), tiny_encoder)


def fitted(options, training=FOLD.training):
    detector = MODELS["bert"].make(options)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bert, "LEARNING_RATE", 5e-3)  # Random weights have far to go.
        detector.fit(training)
    return detector


@pytest.fixture(scope="module")
def detector(options):
    return fitted(options)


def predictions(detector):
    return detector.predict(FOLD.test_groups, list(FOLD.test))


@pytest.mark.parametrize("level", MODELS["bert"].levels)
@pytest.mark.parametrize("bias_type", BIAS_TYPES)
def test_it_learns_a_plain_cue(detector, level, bias_type):
    assert mistakes_per_hit(FOLD.test, predictions(detector), level, bias_type) < 0.2


def test_a_saved_model_says_the_same_and_holds_no_pickle(detector, options, tmp_path):
    detector.save(tmp_path)
    loaded = MODELS["bert"].make(options)
    loaded.load(tmp_path)
    assert predictions(loaded) == predictions(detector)
    assert {file.suffix for file in tmp_path.iterdir()} == {".safetensors"}


def test_the_seed_decides_the_training(detector, options):
    assert predictions(fitted(options)) == predictions(detector)


def test_a_word_of_several_pieces_has_one_tag(tiny_encoder):
    example = BertNetwork(tiny_encoder, tags_words=True).example("The mayor bungled the budget.", [Offsets(10, 21)])
    assert example.positions == [1, 2, 3, 5, 6, 7]
    assert example.classes == [OUTSIDE, OUTSIDE, BEGINS, INSIDE, OUTSIDE, OUTSIDE]


@pytest.mark.parametrize("text", ["The mayor bungled " * 400, "\u200b", "🙂 bungled"], ids=["long", "unseen", "emoji"])
def test_odd_sentences_get_spans_that_fit(detector, text):
    sentence = Sentence("odd", 0, 0, text)
    for predicted in detector.predict([], [sentence])[sentence].values():
        assert 0 <= predicted.score <= 1
        assert all(0 <= start < end <= len(text) for start, end in predicted.spans)


def test_gold_without_one_type_teaches_it_to_find_none(options):
    train, validation = (
        {sentence: {**spans, "lexical": ()} for sentence, spans in part.items()}
        for part in (FOLD.training.train, FOLD.training.validation)
    )
    found = predictions(fitted(options, TrainingData(FOLD.training.groups, train, validation)))
    assert not any(each["lexical"].is_biased for each in found.values())


def test_training_stops_when_validation_stops_improving_and_keeps_the_best(tiny_encoder, monkeypatch):
    network, states = BertNetwork(tiny_encoder, tags_words=False), []

    def worsening(network, validation):
        states.append(network.head[1].weight.clone())
        return [10, 50, 40, 30, 99][len(states) - 1]

    monkeypatch.setattr(bert, "_validate", worsening)
    examples = [network.example(sentence.text, spans["lexical"]) for sentence, spans in FOLD.test.items()]
    bert.fine_tune(network, examples, examples, bert.Schedule(epochs=5, batch_size=8), 0, "Test")
    assert len(states) == 4
    assert network.head[1].weight.equal(states[1])
    assert not states[1].equal(states[3])
