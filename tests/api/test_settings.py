import pytest

from support.news import triplet
from support.warehouse import land
from triptych import Study, TriptychError


def test_a_study_keeps_its_files_when_the_working_folder_changes(store, tmp_path, monkeypatch):
    land(store, triplet(0))
    monkeypatch.chdir(tmp_path)
    study = Study(outlets="outlets.toml", politics_model="model.npz", archive_url="mirror")
    monkeypatch.chdir(store.folder)
    assert len(study.sql("from articles")) == 3
    paths = study.settings.outlets, study.settings.politics_model, study.settings.archive_url
    assert list(map(str, paths)) == [str(tmp_path / name) for name in ("outlets.toml", "model.npz", "mirror")]
    assert str(Study(politics_model="bundled").settings.politics_model) == "bundled"


def test_a_settings_file_may_have_a_byte_order_mark_and_panels_as_a_table(tmp_path):
    (file := tmp_path / "own.toml").write_text(
        'max_words = 1500\r\n[panels]\r\nright = "fox"\r\nleft = ["vox", "hpo"]\r\n', encoding="utf-8-sig"
    )
    settings = Study(config=file).settings
    assert (settings.max_words, settings.panels) == (1500, "right=fox,left=vox+hpo")
    assert Study(config=file, panels={"a": "ap", "b": "npr"}).settings.panels == "a=ap,b=npr"


@pytest.mark.parametrize(
    ("content", "cause"),
    [("max_words = 1".encode("utf-16"), "Save it as UTF-8"), (b"max_words =", "not valid TOML"), (b"size = 1", "size")],
)
def test_a_bad_settings_file_is_refused_with_the_cause(tmp_path, content, cause):
    (file := tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(TriptychError, match=cause):
        Study(config=file)
