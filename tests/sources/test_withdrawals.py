"""An outlet that has withdrawn from Common Crawl, by every way in which its pages could come from there."""

import json

import pytest

from support.common_crawl import CommonCrawl
from support.news import triplet
from support.product import LICENSED
from support.studies import study_on
from triptych import TriptychError
from triptych.config.outlets import Outlet, load_outlet
from triptych.tasks.sources.common_crawl.withdrawals import is_common_crawl_url, is_withdrawn

WEEK = "2019-03-20", "2019-03-27"
PAGES = [each.page(0) for each in triplet(0)]


def outlets_stored(study):
    return set(study.sql("select outlet from articles")["outlet"].to_pylist())


def counted(study):
    return study.sql("select stage, outlet, count from funnel where reason = 'withdrawn'").to_pylist()


def test_the_index_is_never_asked_for_it_and_a_cached_listing_is_only_counted(tmp_path):
    with CommonCrawl({"CC-MAIN-2019-13": PAGES}) as server:
        study = study_on(tmp_path, server, outlets=None)
        (warning,) = study.run(*WEEK).warnings
        assert "The New York Times has withdrawn from Common Crawl" in warning
        assert "other dates" not in warning
        assert not server.requests("nytimes")
        assert study_on(tmp_path, server).estimate(*WEEK).requests == 1
        server.log.clear()
        study.run(*WEEK, refetch=True)
        assert not server.requests(".warc.gz")
    assert outlets_stored(study) == {"fox", "hpo"}
    assert counted(study) == [{"stage": "index", "outlet": "nyt", "count": 1}]


def test_cc_news_skips_and_counts_its_pages_until_the_user_has_a_licence(tmp_path):
    with CommonCrawl(news=PAGES) as server:
        study = study_on(tmp_path, server, outlets=None)
        with pytest.raises(TriptychError, match=r"withdrawn = false.*--go-on"):
            study.run(*WEEK, source="cc-news", go_on=False)
        assert not server.requests("/CC-NEWS-")
        assert study.run(*WEEK, source="cc-news").counts["pages_withdrawn"] == 1
        assert outlets_stored(study) == {"fox", "hpo"}
        assert counted(study) == [{"stage": "read", "outlet": "nyt", "count": 1}]
        assert study.estimate(*WEEK, source="cc-news").requests == 0
        assert study_on(tmp_path, server).run(*WEEK, source="cc-news").counts["pages_extracted"] == 1
    assert (outlets_stored(study), counted(study)) == ({"fox", "nyt", "hpo"}, [])


def test_a_file_of_the_users_own_is_read_whole_but_not_one_named_on_common_crawls_server(tmp_path):
    with CommonCrawl({"CC-MAIN-2019-13": PAGES}) as server:
        ((path, content),) = server.files.items()
        study = study_on(tmp_path / "data", server, outlets=None)
        study.run(warc=f"{server.url}/{path}")
    assert outlets_stored(study) == {"fox", "hpo"}
    (own := tmp_path / "own.warc.gz").write_bytes(content)
    assert not study.run(warc=own).warnings
    assert outlets_stored(study) == {"fox", "nyt", "hpo"}


def test_a_rebuild_does_not_look_for_it_and_the_senders_licence_is_not_the_recipients(tmp_path):
    with CommonCrawl({"CC-MAIN-2019-13": PAGES}) as server:
        sender = study_on(tmp_path / "sender", server)
        sender.run(*WEEK)
        sender.export(file := tmp_path / "share.jsonl", "candidates", text=False)
        assert json.loads((tmp_path / "share.jsonl.study.json").read_text())["outlets"]["nyt"]["withdrawn"] is False
        server.log.clear()
        rebuilt = study_on(tmp_path / "recipient", server, outlets=None).rebuild(file)
        assert (rebuilt.problems, rebuilt.counts["articles_right"]) == ({triplet(0)[1].url: "withdrawn"}, 2)
        assert not server.requests("nytimes")
        assert not study_on(tmp_path / "recipient", server, outlets=LICENSED).rebuild(file).problems


def test_the_mark_goes_with_the_site_and_changes_no_revision():
    times = {"key": "times", "name": "The Times", "domains": ["cooking.nytimes.com"]}
    assert is_withdrawn(Outlet(**times))
    assert not is_withdrawn(Outlet(**times, withdrawn=False))
    assert not is_withdrawn(Outlet(**times | {"domains": ["notnytimes.com"]}))
    assert load_outlet("nyt", {"nyt": {"withdrawn": False}}).revision == load_outlet("nyt").revision


@pytest.mark.parametrize(
    ("location", "is_common_crawls"),
    [
        ("https://data.commoncrawl.org/crawl-data/a.warc.gz", True),
        ("s3://commoncrawl/crawl-002/a.arc.gz", True),
        ("https://commoncrawl.s3.amazonaws.com/crawl-data/a.warc.gz", True),
        ("https://mirror.example/crawl-data/a.warc.gz", True),
        ("https://mirror.example/mine/a.warc.gz", False),
        ("https://notcommoncrawl.org/crawl-data/a.warc.gz", False),
    ],
)
def test_common_crawls_addresses_are_known(location, is_common_crawls):
    assert is_common_crawl_url(location, "https://mirror.example/") == is_common_crawls
