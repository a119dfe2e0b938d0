import json
import shutil
from dataclasses import replace
from statistics import mean

import numpy as np
import pytest

pytest.importorskip("torch")
import torch

from support.detection import ASIDE, LOADED_WORD, invented_gold, mistakes_per_hit
from triptych.config.errors import TriptychError
from triptych.tasks.detection.context.detector import ContextDetector
from triptych.tasks.detection.context.encoding import WINDOW, Encoder
from triptych.tasks.detection.context.features import sentence_features
from triptych.tasks.detection.context.quantising import IntegerLinear, can_quantise
from triptych.tasks.detection.detector import DetectorOptions, TrainingData
from triptych.tasks.detection.splits import final_training, folds
from triptych.tasks.detection.texts import BIAS_TYPES, Article, ArticleGroup, Gold, Sentence

GOLD = invented_gold()
FOLD = folds(GOLD, "story")[0]


def article(*texts, name="file", paragraphs=None):
    places = enumerate(zip(paragraphs or range(len(texts)), texts, strict=True))
    return Article(name, "", "", tuple(Sentence(name, index, paragraph, text) for index, (paragraph, text) in places))


def alone(detector, *texts):
    group = ArticleGroup("file", (article(*texts),))
    return list(detector.predict([group], group.sentences).values())


def fitted(options, training):
    detector = ContextDetector(options)
    detector.fit(training)
    return detector


@pytest.fixture(scope="module")
def options(tiny_encoder, tmp_path_factory):
    return DetectorOptions(tmp_path_factory.mktemp("cache"), tiny_encoder)


@pytest.fixture(scope="module")
def detector(options):
    return fitted(options, FOLD.training)


@pytest.mark.parametrize("bias_type", BIAS_TYPES)
@pytest.mark.parametrize("level", ["sentence", "token"])
def test_it_learns_plain_bias_in_triplets_that_it_never_saw(detector, level, bias_type):
    predictions = detector.predict(FOLD.test_groups, list(FOLD.test))
    assert mistakes_per_hit(FOLD.test, predictions, level, bias_type) < 0.5


def test_an_article_without_partners_or_title_gets_its_spans(detector):
    texts = ["The mayor signed the budget.", f"  The council {LOADED_WORD} a new tax.", f"The mayor signed it {ASIDE}."]
    plain, loaded, aside = alone(detector, *texts)
    assert [texts[1][start:end] for start, end in loaded["lexical"].spans] == [LOADED_WORD]
    assert loaded["lexical"].score > plain["lexical"].score
    assert aside["informational"].score > plain["informational"].score


@pytest.mark.parametrize("text", ["Yes", "\u200b", "“", "🙂 你好", "the budget " * WINDOW], ids=lambda text: text[:10])
def test_any_sentence_gets_a_score_and_spans_within_it(detector, text):
    (found,) = alone(detector, text)
    for prediction in found.values():
        assert 0 <= prediction.score <= 1
        assert all(0 <= start < end <= len(text) for start, end in prediction.spans)


def test_a_word_far_past_the_encoders_limit_is_marked(detector):
    text = "The mayor signed the budget. " * 200 + f"The council {LOADED_WORD} a new tax."
    (found,) = alone(detector, text)
    assert LOADED_WORD in [text[start:end] for start, end in found["lexical"].spans]


def test_a_prediction_depends_on_its_own_group_alone_and_not_on_the_outlets(detector):
    group = FOLD.test_groups[0]
    unnamed = replace(group, articles=tuple(replace(each, outlet="") for each in group.articles))
    assert detector.predict([unnamed], group.sentences) == detector.predict(GOLD.groups, group.sentences)


def test_a_saved_model_predicts_the_same_without_the_cache(detector, options, tmp_path):
    detector.save(tmp_path)
    loaded = ContextDetector(replace(options, cache=tmp_path / "cache"))
    loaded.load(tmp_path)
    group = FOLD.training.groups[0]
    assert loaded.predict([group], group.sentences) == detector.predict([group], group.sentences)
    assert not (tmp_path / "cache").exists()


def test_the_same_seed_gives_the_same_model(detector, options):
    again, sentences = fitted(options, FOLD.training), list(FOLD.test)
    assert again.predict(FOLD.test_groups, sentences) == detector.predict(FOLD.test_groups, sentences)


def test_sentences_without_a_label_are_not_learnt_as_unbiased(options):
    hidden = [sentence for sentence, spans in GOLD.labels.items() if spans["lexical"]]
    del hidden[::4]
    known = {sentence: spans for sentence, spans in GOLD.labels.items() if sentence not in hidden}
    predictions = fitted(options, TrainingData(GOLD.groups, known, {})).predict(GOLD.groups, hidden)
    # Taken as unbiased, they would score about a quarter.
    assert mean(each["lexical"].score for each in predictions.values()) > 0.6


def test_two_triplets_suffice_and_a_type_that_they_lack_is_never_found(options):
    groups = GOLD.groups[:2]
    labels = {sentence: {**GOLD.labels[sentence], "lexical": ()} for group in groups for sentence in group.sentences}
    predictions = fitted(options, final_training(Gold(groups, labels))).predict(FOLD.test_groups, list(FOLD.test))
    assert not any(each["lexical"].is_biased or each["lexical"].spans for each in predictions.values())
    assert mistakes_per_hit(FOLD.test, predictions, "sentence", "informational") < 0.5


def test_one_triplet_is_refused(options):
    with pytest.raises(TriptychError, match="two triplets"):
        fitted(options, TrainingData(GOLD.groups[:1], GOLD.labels, {}))


def test_a_kept_article_is_not_encoded_again_unless_its_text_differs(options, tmp_path, monkeypatch):
    kept = article("The mayor signed the budget.")
    Encoder(options.encoder, tmp_path).add_to_cache(ArticleGroup("one", (kept,)))
    assert Encoder(options.encoder, tmp_path).encode(article("The mayor signed.")).lengths.tolist() == [4]
    monkeypatch.delattr("triptych.tasks.detection.context.encoding.load_encoder")
    assert Encoder(options.encoder, tmp_path).encode(kept).lengths.tolist() == [6]


def test_an_encoder_that_reads_too_few_pieces_is_refused(tiny_encoder, tmp_path):
    settings = shutil.copytree(tiny_encoder, tmp_path / "short") / "tokenizer_config.json"
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "model_max_length": 128}))
    with pytest.raises(TriptychError, match="reads 512 pieces"):
        Encoder(str(settings.parent), tmp_path).encode(article("Yes."))


def test_a_quotation_runs_on_within_its_paragraph_only():
    texts = ["“We lost.", "All of it.", "Sad,” he said then.", "“Open.", "New paragraph."]
    shares = sentence_features(ArticleGroup("one", (article(*texts, paragraphs=[0, 0, 0, 1, 2]),)))[:, 6]
    assert shares.tolist() == pytest.approx([1, 1, 5 / 19, 1, 0])


def test_the_chance_that_other_reports_tell_it_is_low_for_what_they_omit_and_unknown_without_them():
    shared = "The council approved a harbor plan worth nine million dollars on Monday."
    own, other = article(shared, "Quill once lost a libel suit."), article(shared, "Work starts soon.", name="other")
    in_context = sentence_features(ArticleGroup("one", (own,), (other,)))
    assert in_context[0, -1] > 0.5 > in_context[1, -1]
    assert (in_context[:, -2:] == sentence_features(ArticleGroup("two", (own, other)))[:2, -2:]).all()
    assert np.isnan(sentence_features(ArticleGroup("one", (own,)))[:, -2:]).all()


def test_an_integer_layer_stays_close_to_the_float_one_beside_a_huge_piece_and_a_huge_column():
    if not can_quantise():
        pytest.skip("This machine runs encoders on floats.")
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(256, 64).requires_grad_(False), torch.randn(1, 40, 256)
    inputs[0, 0] *= 100
    inputs[..., 7] += 100
    errors = IntegerLinear(layer, inputs[0].median(0).values)(inputs) - layer(inputs)
    assert errors[0, 1:].std() < 0.03 * layer(inputs)[0, 1:].std(0).mean()
