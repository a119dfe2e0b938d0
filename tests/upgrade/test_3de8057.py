"""Data folders that commit 3de8057 (release 0.1.0) really wrote. make_3de8057.py says how."""

import json

import duckdb
import pytest

from support.analysts import published
from support.browser import Pages, client
from support.news import triplet
from support.product import Product
from support.studies import study_on
from support.upgrade import assert_whole, extract
from triptych import TriptychError
from triptych.warehouse.store import Store


def extracted(folder):
    return extract("3de8057", folder)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return extracted(tmp_path_factory.mktemp("released"))


def test_every_row_and_column_is_still_there_with_the_settings_and_the_analysts_tables(folders):
    product = Product(folders / "curated")
    study, store = study_on(product.data_dir), Store(product.data_dir)
    assert "max_words 1500, lead_sentences 5, window_days 2" in product("status").stdout
    assert_whole(product.folder)
    assert published(store, "select id, n, rank from notes, published.mine, best") == [(1, 7, 1)]
    assert published(store, "select table_name from duckdb_tables() order by all") == [("mine",), ("notes",)]

    picks = "select candidate_id, status from candidates where is_paper_pick order by all"
    before = study.sql(picks)
    (report,) = study.import_articles(product.folder / "own.jsonl")
    study.align()
    # Two rows gain the section that their address shows.
    assert (report.added, report.replaced, report.unchanged, study.sql(picks)) == (0, 2, 1, before)
    assert not len(study.sql("from articles anti join event_articles using (article_id) where verdict = 'kept'"))


def test_the_demos_articles_stop_aligning_where_they_were_mixed_with_real_ones(folders):
    study = study_on(folders / "mixed" / "data")
    study.align()
    assert study.sql("select fox_url from candidates").to_pylist() == [{"fox_url": triplet(0)[0].url}]
    assert len(study.sql("from articles where verdict = 'invented'")) == 23


def test_an_own_outlet_gets_the_domain_of_its_articles_and_its_file_is_remembered_once_given(folders):
    folder = folders / "own_outlet"
    study = study_on(folder / "data")
    (definitions,) = study.sql("select outlet_definitions from settings")["outlet_definitions"].to_pylist()
    assert json.loads(definitions) == {"gazette": {"domains": ["gazette.example"]}}
    study_on(folder / "data", outlets=folder / "outlets.toml").run(warc=folder / "own.warc.gz")
    assert study.run(warc=folder / "own.warc.gz").counts == {}
    assert len(study.sql("select gazette_url from candidates")) == 1
    assert len(study.sql("from funnel where stage = 'read' and count = 1")) == 3


def test_the_pages_need_no_outlets_file(tmp_path):
    store = Store.open(extracted(tmp_path) / "own_outlet" / "data")
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        assert "<strong>GAZETTE</strong>" in ada.get("/").text
        assert ada.get("/annotate").status_code == 200


def test_approved_articles_keep_their_outlets_when_a_panel_grows(tmp_path):
    data_dir = extracted(tmp_path) / "curated" / "data"
    with duckdb.connect(Store(data_dir).path) as released:  # As the articles of an imported triplet may be missing.
        released.execute("delete from stored_articles where outlet = 'nyt'")
    with pytest.raises(TriptychError, match="nyt is in panel 2"):
        study_on(data_dir, panels="fox,hpo,nyt").align()
    (file := tmp_path / "outlets.toml").write_text('[gazette]\ndomains = ["gazette.example"]\n')
    study = study_on(data_dir, panels="fox,centre=gazette+nyt,hpo", outlets=file)
    study.align()
    assert study.sql("select outlet, panel from triplet_articles order by position").to_pydict() == {
        "outlet": ["fox", "nyt", "hpo"],
        "panel": ["fox", "centre", "hpo"],
    }
    assert study.sql("select outlet from gold_spans order by all").to_pydict() == {"outlet": ["fox", "hpo"]}
