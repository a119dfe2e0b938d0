"""A run that stops at a limit or at an empty panel, and the run that goes on from there."""

from datetime import date, timedelta

import pytest

from support.common_crawl import CommonCrawl
from support.news import story, triplet
from support.studies import results, study_on
from triptych import TriptychError

DAYS = "2019-03-01", "2019-03-24"
EVENTS = [triplet(event, date(2019, 3, 1) + timedelta(3 * event)) for event in range(8)]
ALONE = [story(("fox", "nyt", "hpo")[n % 3], 100 + n, date(2019, 3, 1 + n % 24)) for n in range(66)]
OLD = [story("nyt", 200 + n, date(2011, 1, 1) + timedelta(9 * n)) for n in range(300)]
ARTICLES = [*ALONE, *(each for event in EVENTS for each in event)]


def pages(articles):
    return [each.page() for each in articles]


def test_limits_stop_a_run_at_promising_pages_and_a_later_run_ends_as_a_whole_one(tmp_path):
    newer = [story("nyt", 600 + n, date(2019, 4, 9) + timedelta(n // 4)) for n in range(60)]
    crawls = {"CC-MAIN-2019-13": pages(ARTICLES), "CC-MAIN-2019-18": pages(ARTICLES[::5] + OLD + newer)}
    with CommonCrawl(crawls, page_size=10) as server:
        whole, study = study_on(tmp_path / "whole", server), study_on(tmp_path / "data", server)
        assert not whole.run(*DAYS).is_partial
        assert len(server.requests(".warc.gz")) == len(whole.sql("from articles")) == len(ARTICLES)
        assert len(server.requests("2019-18-index?url=nytimes.com")) < len(OLD) / 10 / 2
        first_fetch = server.log.index(server.requests(".warc.gz")[0])
        assert first_fetch < server.log.index(server.requests("2019-18-index")[0])

        server.log.clear()
        assert study.run(*DAYS, triplets=4).is_partial
        days = study.sql("select distinct day(published_on) as day from candidates where confidence > 0.6")["day"]
        assert {(day - 1) // 6 for day in days.to_pylist()} == {0, 1, 2, 3}
        assert len(server.requests(".warc.gz")) <= 24
        assert study.sql("select bool_and(is_partial) as all from coverage")["all"].to_pylist() == [True]

        server.log.clear()
        server.fail("503", ".warc.gz", times=3)
        outcome = study.run(*DAYS, max_requests=10)
        assert (len(server.requests(".warc.gz")), outcome.is_partial) == (10, True)
        assert "says nothing about what an outlet lacked" in outcome.warnings[0]
        study.run(*DAYS)
    assert results(study) == results(whole)
    assert study.sql("select state from runs order by started_at")["state"].to_pylist() == [
        "partial",
        "partial",
        "succeeded",
    ]


def test_an_empty_panel_is_told_before_any_fetch_with_the_command_that_mends_it(tmp_path):
    fox, nyt, hpo = EVENTS[0]
    other = hpo.but(url="https://www.npr.org/2019/03/01/699000001/a-vote")
    robots = nyt.but(url="https://www.nytimes.com/robots.txt")
    with CommonCrawl({"CC-MAIN-2019-13": pages([fox, robots, other]), "CC-MAIN-2019-18": pages([hpo])}) as server:
        with pytest.raises(
            TriptychError, match=r"Nothing of The New York Times \(nyt\) is stored or can be fetched"
        ) as stop:
            study_on(tmp_path, server).run(*DAYS, triplets=5, go_on=False)
        assert not server.requests(".warc.gz")
    assert "run --from 2019-03-01 --to 2019-03-24 --panels fox,npr,hpo --triplets 5 --data-dir" in str(stop.value)
