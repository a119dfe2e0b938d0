"""The model that comes with Triptych, on a random encoder of the right width so that nothing is downloaded."""

import pytest

from support.annotation import approve_sample
from support.detection import save_tiny_encoder
from support.product import rows
from triptych.config.errors import TriptychError
from triptych.tasks.detection.scoring import requested_groups, score_stored
from triptych.tasks.detection.trained import card_in_use, load_trained, model_folder, save_bundled_folds

pytest.importorskip("torch")


def test_a_study_without_gold_gets_predictions_beside_their_precision(store, tmp_path, monkeypatch):
    save_tiny_encoder(tmp_path / "encoder", width=1024)
    monkeypatch.setattr("triptych.tasks.detection.context.detector.ENCODER", str(tmp_path / "encoder"))
    approve_sample(store)
    card, detector = load_trained(store, "context")
    score_stored(store, card, detector, requested_groups(store, card, [], False))
    for _ in range(2):
        save_bundled_folds(store, card.model_id)
    shown = rows(store, "select articles, folds, precision between 20 and 60 from predictions_by_outlet")
    assert shown == [(1, 10, True)] * 6


def test_it_never_stands_in_for_a_studys_own_damaged_model(store):
    model_folder(store, "context").mkdir(parents=True)
    (model_folder(store, "context") / "card.json").write_text("{")
    with pytest.raises(TriptychError, match="triptych train"):
        card_in_use(store, "context")
