"""What Common Crawl's index does to a run: gaps, blocks, a bad list of crawls, and removals."""

import logging
import os
import time
from datetime import date

import pytest

from support.common_crawl import CommonCrawl
from support.news import stories, story, triplet
from support.studies import results, study_on
from triptych import TriptychError
from triptych.flows.runtime import notices

WEEK = "2019-03-20", "2019-03-27"
PICKS = "from candidates where is_paper_pick"


def pages(articles, days_later=2):
    return [each.page(days_later) for each in articles]


@pytest.mark.parametrize("gap", ["2019-13-index?url=foxnews.com", "2019-18-index?url=foxnews.com"])
def test_what_is_listed_is_fetched_and_the_next_run_closes_the_gap(tmp_path, gap):
    # The later crawl has fuller copies, one of them at another address, which an undisturbed run never fetches.
    later = [story(each.outlet, event, words=300) for event in range(3) for each in triplet(event)]
    later[0] = later[0].but(url=later[0].url.replace(".html", ".amp.html"))
    with CommonCrawl({"CC-MAIN-2019-13": pages(stories(3)), "CC-MAIN-2019-18": pages(later, 30)}) as server:
        undisturbed, study = study_on(tmp_path / "undisturbed", server), study_on(tmp_path / "data", server)
        undisturbed.run(*WEEK)
        server.fail("504", f"{gap}&matchType=domain&output=json&page=0", times=None)
        with pytest.raises(TriptychError, match="status 504") as lost:
            study.run(*WEEK)
        assert "gap at page 0 of foxnews.com" in lost.value.outcome.warnings[0]
        assert len(study.sql(PICKS)) == 3
        server.heal()
        server.log.clear()
        study.run(*WEEK)
        assert len(server.requests(".warc.gz")) == (3 if "2019-13" in gap else 0)
    assert results(study) == results(undisturbed)


@pytest.mark.parametrize("fault", ["hang_up", "empty"])
def test_a_blocked_machine_stops_at_once_and_is_told_to_wait_a_day(tmp_path, fault):
    with CommonCrawl({"CC-MAIN-2019-13": pages(stories(9)), "CC-MAIN-2019-18": []}) as server:
        server.fail(fault, times=None, after=2)
        with pytest.raises(TriptychError, match=r"Stopped asking .* 24 hours"):
            study_on(tmp_path, server).run(*WEEK)
        assert len([request for request in server.log if request.fault]) == 8


def test_the_cause_of_a_stall_is_shown_while_it_lasts(tmp_path, monkeypatch):
    monkeypatch.setattr(notices, "STALL_SECONDS", 0)
    with CommonCrawl({"CC-MAIN-2019-13": pages(stories(1))}) as server:
        told = []

        def heal_when_told(record):
            told.append(record.getMessage())
            server.heal()

        server.fail("503", "collinfo", times=None, headers={"Retry-After": "1"})
        monkeypatch.setattr(logging.getLogger(notices.__name__), "filters", [heal_when_told])
        study_on(tmp_path, server).run(*WEEK)
    assert told[0].startswith(f"Still trying {server.url}")
    assert "status 503" in told[0]


def test_a_kept_list_of_crawls_stands_in_and_a_lapsed_listing_shows_a_removal(tmp_path):
    early = triplet(1, day=date(2019, 3, 1))
    with CommonCrawl({"CC-MAIN-2019-13": pages(triplet(0) + early)}) as server:
        study = study_on(tmp_path, server)
        study.run(*WEEK)
        server.rows["CC-MAIN-2019-13"] = [row for row in server.rows["CC-MAIN-2019-13"] if row["url"] != early[1].url]
        for file in tmp_path.glob("store/listings/**/*"):
            os.utime(file, (time.time() - 31 * 86_400,) * 2)
        for broken in (b"", b"<html>"):
            server.files["collinfo.json"] = broken
            assert "list of crawls from an earlier run" in study.run("2019-03-01", WEEK[1]).warnings[0]
    assert set(study.sql("select url from articles")["url"].to_pylist()) == {
        each.url for each in [*triplet(0), early[0], early[2]]
    }
