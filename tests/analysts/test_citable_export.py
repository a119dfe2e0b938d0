import json
from datetime import date

import pyarrow.parquet as pq
import pytest
import yaml

from support.curation import copy_of, fill, judge
from support.panels import PANELS, reports, store_of
from support.samples import draw
from triptych import Study, TriptychError
from triptych.config.outlets import bundled_keys, outlet_table
from triptych.config.run_options import DateRange
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.export.reading import read_export
from triptych.tasks.export.study_file import read_study_file
from triptych.tasks.sources.article_files.files import files_at
from triptych.warehouse.runs import RunRequest, recorded_run
from triptych.warehouse.study import intended_study, save_study


def methods_of(datasheet):
    return next(line for line in datasheet.splitlines() if line.startswith("> We built"))


def test_a_folder_is_a_dataset_with_its_card(study, tmp_path):
    Study(study.store.data_dir).export(f"{tmp_path}/dataset/")
    card = (tmp_path / "dataset" / "README.md").read_text()
    ((data,),) = (each["data_files"] for each in yaml.safe_load(card.split("---\n")[1])["configs"])
    assert pq.read_table(tmp_path / "dataset" / data["path"]).num_rows == 6
    for said in (
        "Fan et al. (2019)",
        "Fox News, The New York Times and HuffPost, from files that we imported",
        "2 triplets (6 articles), published from 2019-03-20 to 2019-03-30. Curators approved all of them.",
        "The corpus is not a random sample.",
    ):
        assert said in methods_of(card)
    assert "| filter | too short | 1 | 1 |  |  |" in card
    assert "copyright of their publishers" in card
    assert "partial" not in card
    assert len(read_export(tmp_path / "dataset", Settings(data_dir=tmp_path / "new")).articles) == 6
    assert [file.name for file in files_at(tmp_path / "dataset", pytest.fail)] == [f"{tmp_path}/dataset/corpus.parquet"]


def test_the_methods_state_the_sample_the_agreement_and_a_partial_crawl(study, tmp_path):
    store = copy_of(study.store, tmp_path / "data")
    request = RunRequest(
        "run", {"source": "cc-main", "file": "/secret"}, DateRange(date(2019, 3, 1), date(2019, 3, 31))
    )
    with recorded_run(store, request, Settings(), StudySettings(), {"triptych": "0.1.0"}) as record:
        record.is_partial, record.counts["records_read"] = True, 1
    (double,) = draw(store, size=4, seed=9, double_share=0.25)
    with store.writing() as session:
        judge(session, double, True, "Ada")
        judge(session, double, False, "Ben")
    Study(store.data_dir).export(tmp_path / "corpus.csv", sample="main", text=False)
    datasheet = (tmp_path / "corpus.csv.datasheet.md").read_text()
    for said in (
        "2019-03-01 to 2019-03-31 was partial",
        "favours events with similar headlines and says nothing about what an outlet lacked",
        "4 candidates was drawn at random (seed 9) from a population of 4",
        "for 1 candidate, and agreed on 0% (Cohen's kappa 0.00)",
        "2 approved, 1 rejected and 1 disputed",
    ):
        assert said in methods_of(datasheet)
    sent = datasheet + (tmp_path / "corpus.csv.study.json").read_text()
    assert not any(word in sent for word in ("/secret", str(tmp_path), study.first[1].title))


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    """An export of a study that has its own outlets, word limit and political model."""
    store = store_of(folder := tmp_path_factory.mktemp("sender"))
    fill(store, reports(0))
    (folder / "model").write_bytes(bytes(range(256)))
    (folder / "more.toml").write_text('[crier]\nname = "<b>Crier | *Evening*"\ndomains = ["crier.example"]\n')
    given = Settings(
        data_dir=store.data_dir, max_words=900, politics_model=folder / "model", outlets=folder / "more.toml"
    )
    save_study(store.data_dir, settings := intended_study(given))
    Study(store.data_dir).export(folder / "share.csv", "candidates", text=False)
    return folder / "share.csv", settings


def test_a_new_folder_takes_the_senders_settings_unless_it_is_given_others(sent, tmp_path):
    file, senders = sent
    corpus = read_export(file, Settings(data_dir=tmp_path))
    assert (corpus.study.changes_from(senders), corpus.warnings, len(corpus.articles)) == ([], [], 3)
    assert (corpus.study.outlets, corpus.study.politics_model) == (senders.outlets, bytes(range(256)))
    assert "max_words from 900 to 2000" in read_export(file, Settings(data_dir=tmp_path, max_words=2000)).warnings[0]
    assert r"\<b\>Crier \| \*Evening\*" in file.with_name("share.csv.datasheet.md").read_text()


def test_a_study_with_articles_keeps_its_own_settings(sent, study, tmp_path):
    with pytest.raises(TriptychError, match="new --data-dir"):
        read_export(sent[0], Settings(data_dir=study.store.data_dir))
    fill(own := store_of(tmp_path, PANELS), reports(1))
    corpus = read_export(sent[0], Settings(data_dir=own.data_dir))
    assert corpus.study.rules.max_words == 1000
    assert "max_words from 900 to 1000" in corpus.warnings[0]


def test_bundled_rules_are_taken_from_the_file_only_where_they_differ(sent, tmp_path):
    content = json.loads(sent[0].with_name("share.csv.study.json").read_text())
    outlets = {key: outlet_table(key, {}) for key in bundled_keys()}
    outlets["nyt"] |= {"timezone": "UTC"}
    file = tmp_path / "share.csv.study.json"
    file.write_text(json.dumps(content | {"panels": "fox,nyt,hpo", "outlets": outlets}, default=str))
    assert list(read_study_file(tmp_path / "share.csv").study().definitions) == ["nyt"]
    for damaged in (
        "{",
        json.dumps(content | {"window_days": 99}),
        json.dumps(content | {"outlets": {"fox": {"a": 1}}}),
    ):
        file.write_text(damaged)
        with pytest.raises(TriptychError, match=r"Cannot use .*share\.csv\.study\.json"):
            read_study_file(tmp_path / "share.csv")
