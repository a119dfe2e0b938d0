"""Data folders that commit 07210ee really wrote. make_07210ee.py says how."""

import json

import pytest

from support.analysts import published
from support.product import rows
from support.studies import study_on
from support.upgrade import assert_whole, extract
from support.warehouse import align
from triptych import TriptychError
from triptych.app.web.accounts import Accounts
from triptych.tasks.export.reading import read_export
from triptych.warehouse.publishing import publish
from triptych.warehouse.store import Store

PEOPLES_WORK = ("decisions", "triplets", "triplet_entities", "samples", "judgements", "annotator_spans", "gold_spans")


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return extract("07210ee", tmp_path_factory.mktemp("stored"))


def test_every_row_is_still_there_and_peoples_work_outlives_the_next_import_and_comparison(folders):
    folder = folders / "curated"
    old_rows = json.loads((folder / "rows.json").read_text())
    assert all(old_rows[view] for view in (*PEOPLES_WORK, "compared_triplets", "sentence_matches", "quotations"))
    publish(store := Store.open(folder / "data"))
    assert_whole(folder)
    assert published(store, "select n, rank from notes, best") == [(7, 1)]

    study = study_on(store.data_dir)
    before = [study.sql(f"from {view} order by all") for view in PEOPLES_WORK]
    study.import_articles(folder / "own.jsonl")
    assert study.compare().approved == 1
    assert len(study.sql("from articles")) == len(old_rows["articles"])
    assert [study.sql(f"from {view} order by all") for view in PEOPLES_WORK] == before


def test_its_events_get_their_stories_with_the_next_alignment(tmp_path):
    store = Store.open(extract("07210ee", tmp_path) / "curated" / "data")
    assert rows(store, "from events")
    align(store)
    events = rows(store, "select event_id from events order by all")
    assert events
    assert rows(store, "select event_id from story_events order by all") == events


def test_accounts_keep_their_passwords_and_roles_and_one_without_a_role_is_a_lead(folders):
    accounts = Accounts(Store.open(folders / "curated" / "data"))
    assert [accounts.role(name) for name in ("Ada", "Ben", "Cy")] == ["lead", "curator", "annotator"]
    assert accounts.verify_password("Ada", "correct horse")
    assert not accounts.verify_password("Ben", "correct horse")


def test_its_export_is_read_for_a_rebuild_with_the_senders_settings(folders, tmp_path):
    corpus = read_export(folders / "curated" / "shared.csv", study_on(tmp_path / "data").settings)
    assert [article.outlet for article in corpus.articles] == ["fox", "gazette", "hpo"]
    assert (corpus.study.rules.max_words, corpus.study.outlets[2].name) == (1500, "The Gazette")


def test_outlets_that_share_a_domain_still_open_but_take_no_articles_until_that_is_mended(folders):
    folder = folders / "shared_domain"
    study = study_on(folder / "data")
    assert study.sql("select outlet from articles order by all")["outlet"].to_pylist() == ["fox", "hpo"]
    study.align()
    with pytest.raises(TriptychError, match=r"fox and twin both claim the domain foxnews\.com"):
        study.import_articles(folder / "own.jsonl")
    study_on(folder / "data", panels="fox,nyt,hpo").import_articles(folder / "own.jsonl")
