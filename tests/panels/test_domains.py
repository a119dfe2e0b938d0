"""Outlets that are given as a domain, with no file."""

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.browser import Pages, client
from support.curation import approve_stories
from support.news import story
from support.studies import study_on
from support.warc import warc
from support.warehouse import align
from triptych import Study, TriptychError
from triptych.config.outlet_names import best_name
from triptych.config.outlets import load_outlet
from triptych.config.panels import panels_text
from triptych.config.study import StudySettings
from triptych.tasks.annotation.masking import Masker
from triptych.tasks.export.reading import read_export
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn
from triptych.warehouse.store import Store
from triptych.warehouse.study import intended_study, named_study, save_study


def study_of(panels):
    return StudySettings().changed_by(Study(panels=panels).settings)


@pytest.mark.parametrize(
    ("written", "read", "added"),
    [
        ("right=fox,ap,left=vox+salon.com", "right=fox,ap,left=vox+salon", {"salon": "salon.com"}),
        ("foxnews.com,https://www.NPR.org/,truthout.org", "fox,npr,truthout_org", {"truthout_org": "truthout.org"}),
        ("fox.com,9news.com", "fox_com,site_9news", {"fox_com": "fox.com", "site_9news": "9news.com"}),
        ("fox,bücher.com", "fox,xn_bcher_kva", {"xn_bcher_kva": "xn--bcher-kva.com"}),
        ({"right": "fox", "left": ["vox", "salon.com"]}, "right=fox,left=vox+salon", {"salon": "salon.com"}),
        ({"fox": ("fox",), "left": {"vox", "hpo"}}, "fox,left=hpo+vox", {}),
        (["fox", "left=vox+hpo"], "fox,left=vox+hpo", {}),
    ],
)
def test_a_domain_is_a_bundled_outlet_or_a_new_one_and_giving_it_again_changes_nothing(written, read, added):
    study = study_of(written)
    assert panels_text(study.panels) == read
    assert study.definitions == {key: {"domains": [domain]} for key, domain in added.items()}
    assert study.changed_by(Study(panels=written).settings) == study


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("fox,foxnews.com,hpo", "the outlet fox twice"),
        ("fox,salon.com,www.salon.com", "the outlet salon twice"),
        ("fox,salon.com/politics", "with no path"),
        ("fox,salon..com", "not a domain"),
        ("fox,salon", "by its domain"),
        ({"right": "fox", "left": []}, "cannot name a panel or an outlet"),
    ],
)
def test_bad_panels_are_refused_with_the_cause(written, cause, tmp_path):
    with pytest.raises(TriptychError, match=cause):
        intended_study(Study(tmp_path, panels=written).settings)


def test_a_withdrawal_covers_a_subdomain():
    assert [is_withdrawn(outlet) for outlet in study_of("cooking.nytimes.com,salon.com").outlets] == [True, False]


def test_two_outlets_cannot_claim_one_domain(tmp_path):
    (file := tmp_path / "outlets.toml").write_text('[twin]\ndomains = ["www.foxnews.com"]\n')
    with pytest.raises(TriptychError, match=r"fox and twin both claim the domain foxnews\.com"):
        intended_study(Study(tmp_path / "data", panels="fox,twin,hpo", outlets=file).settings)


def test_a_row_without_an_address_finds_the_domain_that_spells_its_outlet():
    publications = Publications(study_of("nationalreview.com,thedailybeast.com,news.example.com").outlets)
    found = [publications.outlet_named(name) for name in ("National Review Online", "The Daily Beast", "News")]
    assert [outlet and outlet.key for outlet in found] == ["nationalreview", "thedailybeast", None]


def test_the_name_reaches_views_masks_pages_and_a_rebuild_and_is_the_same_in_any_order(tmp_path):
    fox, hpo, own, other = *(story(key, 0) for key in ("fox", "hpo", "prairieecho")), story("prairieecho", 1)
    rows = [fox.row(), hpo.row(), own.row() | {"outlet": "Prairie Echo"}], [other.row() | {"outlet": "Wire Desk"}]
    names = "select name from outlets where outlet = 'prairieecho_example'"
    for order in (-1, 1):
        study = study_on(
            tmp_path / f"data{order}", panels={"right": "fox", "left": "hpo", "own": "prairieecho.example"}
        )
        for each in rows[::order]:
            study.import_articles(pa.Table.from_pylist([{"outlet": None} | row for row in each]))
        assert study.sql(names).to_pylist() == [{"name": "Prairie Echo"}]
    align(store := Store(study.settings.data_dir))
    approve_stories(store, [fox, hpo, own])
    with store.reading() as session:
        assert Masker(named_study(session).outlets).hide("She told Prairie Echo.") == "She told [outlet]."
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        assert "Prairie Echo" in ada.get("/articles").text
    study.export(tmp_path / "shared.csv", text=False)
    assert "Prairie Echo" in (tmp_path / "shared.csv.datasheet.md").read_text()
    sent = read_export(tmp_path / "shared.csv", study_on(tmp_path / "new").settings).study.outlets[2]
    assert (sent.name, sent.domains) == ("Prairie Echo", ("prairieecho.example",))


def test_a_crawled_page_names_its_outlet_and_a_change_of_settings_keeps_the_name(tmp_path):
    url, html, captured = story("prairieecho", 0).page()
    html = html.replace("<title>", '<meta property="og:site_name" content="The Prairie Echo"><title>')
    (file := tmp_path / "own.warc.gz").write_bytes(warc([(url, html, captured)]))
    study = study_on(tmp_path / "data", panels="prairieecho.example,fox")
    study.run(warc=file)
    save_study(tmp_path / "data", intended_study(Study(tmp_path / "data", max_words=900).settings))
    assert study.sql("select name from outlets order by place")["name"].to_pylist() == ["The Prairie Echo", "Fox News"]


def outlet_at(domain):
    return load_outlet("natrev", {"natrev": {"domains": [domain]}})


@pytest.mark.parametrize(
    ("domain", "stated", "name"),
    [
        ("nationalreview.com", {}, "nationalreview.com"),
        ("nationalreview.com", {"NATREV": 9, "natrev": 9, "www.nationalreview.com": 9}, "nationalreview.com"),
        ("nationalreview.com", {"Some Agency": 9, "National Review (Online)": 1}, "National Review"),
        ("wsj.com", {"The Wall Street Journal | Breaking News": 2, "WSJ": 1}, "The Wall Street Journal"),
        ("cnbc.com", {"CNBC": 9, "CNBC Africa": 1}, "CNBC"),
        ("nola.com", {"The Times-Picayune": 3, "Some Agency": 1}, "The Times-Picayune"),
        ("nola.com", {"Associated Press": 3}, "nola.com"),
        ("nola.com", {"Opinion": 3}, "nola.com"),
    ],
)
def test_an_outlet_is_named_from_what_its_articles_call_it(domain, stated, name):
    assert best_name(outlet_at(domain), stated) == name


@settings(derandomize=True, database=None, max_examples=50)
@given(st.dictionaries(st.sampled_from(["Salon", "SALON", "Salon.com", "Wire"]) | st.text(), st.integers(1, 2)))
def test_the_name_does_not_depend_on_the_order_of_articles(stated):
    assert best_name(outlet_at("salon.com"), stated) == best_name(
        outlet_at("salon.com"), dict(reversed(stated.items()))
    )
