"""Whole runs on lists of addresses, against the imitations of Common Crawl and of the outlets' sites."""

import re
from datetime import date

import pytest

from support.common_crawl import CommonCrawl
from support.news import FIRST_DAY, story, triplet
from support.news_sites import NewsSites, live_story, redirect
from support.prefect_server import eventually
from support.studies import study_on
from triptych import TriptychError

FOX = "https://www.foxnews.com"


def crawls(pages_by_crawl):
    return CommonCrawl(pages_by_crawl, page_size=100, has_empty_pages=False)


def outcomes(study):
    return dict(zip(*study.sql("select url, outcome from listed_addresses").to_pydict().values(), strict=True))


def test_just_the_listed_articles_are_fetched_once_and_each_miss_has_its_reason(tmp_path):
    fox, nyt, hpo = triplet(0)
    late, cut, unlisted = (story("fox", event) for event in (1, 2, 3))
    undated = story("fox", 4).but(url=f"{FOX}/politics/the-senate-votes-on-ferries")
    tracked = hpo.but(url=f"{hpo.url}?utm_source=feed")
    first = [fox.page(), nyt.page(), tracked.page(), cut.page(), unlisted.page()]
    expected = dict.fromkeys(
        [fox.url, f"{fox.url}?utm_medium=a", hpo.url, late.url, cut.url, undated.url], "stored"
    ) | {
        nyt.url: "withdrawn",
        story("fox", 5).url: "not_in_crawls",
        story("fox", 6, date(2020, 1, 1)).url: "no_crawl_yet",
        story("nyt", 6, date(2024, 1, 1)).url: "refuses_crawler",
        f"{FOX}/opinion/the-senate-is-wrong": "editorial",
        "https://www.npr.org/2019/03/20/123/a-vote": "not_in_study",
        "https://gazette.example/a-vote": "not_in_study",
        "nothing": "no_address",
    }
    with crawls(
        {"CC-MAIN-2019-13": first, "CC-MAIN-2019-18": [each.page(40) for each in (fox, late, cut, undated)]}
    ) as server:
        server.rows["CC-MAIN-2019-13"][3]["status"] = "301"
        study = study_on(tmp_path, server, outlets=None)
        assert (study.estimate(urls=list(expected)).requests, server.log) == (7, [])
        outcome = study.run(urls=list(expected))
        assert outcomes(study) == expected
        assert (len(server.requests(".warc.gz")), server.requests("nytimes")) == (5, [])
        server.log.clear()
        assert study.run(urls=list(expected)).addresses == outcome.addresses
        assert [request.target for request in server.log] == ["/collinfo.json"]
        study.run("2019-03-20", "2019-03-27")
        assert len(server.requests(".warc.gz")) == 1
    assert outcome.addresses[0] == {"outcome": "stored", "count": 6, "first": fox.url}
    assert re.search(r"npr \(1\), gazette.example \(1\).*--panels", outcome.warnings[0])
    assert len(study.sql("from listed_addresses inner join articles using (article_id)")) == 6


def test_a_folder_is_listed_in_place_of_its_addresses_and_shows_no_absence(tmp_path):
    articles = [each for event in range(12) for each in triplet(event, FIRST_DAY.replace(day=20 + event % 2))]
    wanted = [each.url for each in articles[:-1]]
    with crawls({"CC-MAIN-2019-13": [each.page() for each in articles], "CC-MAIN-2019-18": []}) as server:
        study = study_on(tmp_path, server)
        assert study.run(urls=wanted, max_requests=10).is_partial
        assert list(outcomes(study).values()).count("to_fetch") == 25
        study.run(urls=wanted)
        assert (len(server.requests("-index")), len(server.requests(".warc.gz"))) == (6, 35)
    assert study.sql("select bool_or(is_well_held) as any from outlet_days").to_pylist() == [{"any": False}]
    study.export(tmp_path / "out" / "a.csv", "candidates")
    assert any(
        "by lists of addresses" in " ".join(file.read_text().split()) for file in (tmp_path / "out").glob("*.md")
    )


def test_a_failing_index_leaves_an_address_open_and_does_not_call_it_missing(tmp_path):
    fox, _, hpo = triplet(0)
    with crawls({"CC-MAIN-2019-13": [fox.page(), hpo.page()]}) as server:
        study = study_on(tmp_path, server)
        server.fail("404", "foxnews", times=None)
        with pytest.raises(TriptychError):
            study.run(urls=[fox.url, hpo.url])
        assert outcomes(study) == {fox.url: "to_fetch", hpo.url: "stored"}


def test_a_killed_run_goes_on_where_it_stopped(served):
    early, late = triplet(0), triplet(1)
    (served.folder / "list.txt").write_text("".join(f"{each.url}\n" for each in early + late))
    with crawls(
        {"CC-MAIN-2019-13": [e.page() for e in early], "CC-MAIN-2019-18": [e.page(40) for e in late]}
    ) as server:
        served.use(server)
        served.set(workers=1)
        server.fail("stall", "2019-18.warc.gz")

        def has_stalled():
            assert server.requests("2019-18.warc.gz")

        with served.start("run", "--urls", "list.txt") as process:
            eventually(has_stalled)
            process.kill()
        server.log.clear()
        assert re.search(r"Listed addresses\n.*\n.*\nstored +6 ", served("run", "--urls", "list.txt").stdout)
        assert not server.requests("2019-13") + server.requests("-index")


def test_a_live_run_asks_only_for_the_listed_pages_and_no_site_that_sells_them(tmp_path, monkeypatch):
    fox, nyt, hpo = (live_story(outlet, 0, FIRST_DAY) for outlet in ("fox", "nyt", "hpo"))
    moved, gone = "http://www.foxnews.com/politics/an-older-name", live_story("fox", 1, FIRST_DAY).url
    expected = {moved: "stored", hpo.url: "stored", nyt.url: "paywall", gone: "gone"}
    with NewsSites() as sites:
        for name, value in sites.environment.items():
            monkeypatch.setenv(name, value)
        sites.pages = {each.url: each.page()[1] for each in (fox, nyt, hpo)} | {moved: redirect(fox.url)}
        study = study_on(tmp_path, site_requests_per_second=1000)
        for _ in range(2):
            study.run(urls=list(expected), source="live")
            assert outcomes(study) == expected
    assert sorted(url for url in sites.asked() if "robots" not in url) == sorted([moved, fox.url, hpo.url, gone])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("absent.txt",), "no file absent.txt"), ((__file__, "--source", "cc-news"), "does not go with cc-news")],
)
def test_bad_input_gets_one_line_and_makes_no_warehouse(triptych, arguments, cause):
    assert cause in triptych.error("run", "--urls", *arguments)
    assert not triptych.data_dir.exists()
