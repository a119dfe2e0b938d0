"""Whole live runs on invented articles, against imitated sites."""

import gzip
import shutil
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from threading import Barrier, Event

import pytest
from warcio import ArchiveIterator

from support.news_sites import atom, live_story, redirect, sitemap, sitemap_index
from support.studies import study_on
from triptych import TriptychError

TODAY = date.today()
KEYS = ("argus", "bugle", "crier")
FEEDS = {key: f"http://feeds.{key}.example/rss" for key in KEYS}


def outlets_file(folder, **more_lines):
    tables = (
        f'[{key}]\ndomains = ["{key}.example"]\nfeeds = ["{feed}"]\n{more_lines.get(key, "")}\n'
        for key, feed in FEEDS.items()
    )
    (file := folder / "outlets.toml").write_text("".join(tables))
    return file


def reports(key, events, days_ago=1):
    return [live_story(key, event, TODAY - timedelta(days_ago)) for event in events]


def counted(study, query):
    return dict(zip(*study.sql(query).to_pydict().values(), strict=True))


def test_each_article_is_fetched_once_kept_in_a_warc_and_read_again_by_new_rules(sites, tmp_path):
    argus, bugle, crier = (reports(key, range(3)) for key in KEYS)
    own, now = "http://www.argus.example", datetime.now(UTC)
    moved = argus[1].but(url=f"{own}/politics/an-older-name-for-this-story")
    others = {
        f"{own}/video/senate-votes-on-film": "not_article",
        f"{own}/opinion/the-senate-is-wrong": "editorial",
        f"{own}/sports/a-late-goal-wins-it": "not_political",
        "http://elsewhere.example/politics/a-story-of-theirs": "other_site",
        f"{own}/politics/sponsored-link-to-a-shop": "other_site",
        f"{own}/politics/members/a-private-story": "disallowed",
        f"{own}/politics/a-story-for-subscribers": "refused",
        f"{own}/politics/a-story-taken-down": "gone",
    }
    tracked = argus[0].but(url=f"{argus[0].url}?utm_source=rss")
    sites.pages |= {
        f"{own}/robots.txt": "User-agent: *\nDisallow: /*/members/",
        f"{own}/politics/sponsored-link-to-a-shop": redirect("http://elsewhere.example/shop"),
        f"{own}/politics/a-story-for-subscribers": (403, {}, ""),
        f"{own}/politics/a-story-taken-down": (404, {}, ""),
        moved.url: redirect(argus[1].url, 301),
        argus[1].url: (200, {"Content-Encoding": "gzip"}, gzip.compress(argus[1].page()[1].encode())),
    }
    sites.publish(FEEDS["argus"], [argus[0], tracked, moved, *(argus[0].but(url=url) for url in others)])
    sites.publish(FEEDS["bugle"], bugle[:2], atom)
    # The third is given by its domain alone, and announces an index of sitemaps.
    index, packed = "http://crier.example/news-sitemaps.xml", "http://crier.example/1.xml.gz"
    sites.pages |= {"https://crier.example/": "<html>", "https://crier.example/robots.txt": f"Sitemap: {index}"}
    sites.pages[index] = sitemap_index([(packed, now), ("http://crier.example/old.xml", now - timedelta(400))])
    sites.publish(packed, crier[:2], lambda items: gzip.compress(sitemap(items).encode()))
    # No site sends its first page until each has been asked for one.
    together = Barrier(3, timeout=60)
    for each in (argus[0], bugle[0], crier[0]):
        sites.pages[each.url] = lambda page=sites.pages[each.url]: (together.wait(), page)[1]
    file = outlets_file(tmp_path)
    file.write_text(file.read_text().partition("[crier]")[0])
    settings = {"outlets": file, "panels": "argus,bugle,crier.example", "site_requests_per_second": 2000}
    study = study_on(tmp_path / "data", **settings)

    first = study.run(source="live", report=True)
    assert (first.counts["pages_fetched"], first.counts["pages_extracted"]) == (6, 6)
    assert len(study.sql("from candidates where is_paper_pick")) == 2
    assert counted(study, "select url, outcome from feed_links where outcome <> 'fetched'") == others
    assert max(Counter(sites.asked()).values()) == 1
    assert not sites.asked("elsewhere") + sites.asked("members") + sites.asked("/video/") + sites.asked("old.xml")
    assert any("Could not get 2 of the pages" in warning for warning in first.warnings)
    assert "<html" in (tmp_path / "data/latest-report.html").read_text(encoding="utf-8")
    (warc,) = (tmp_path / "data/live").glob("*/*.warc.gz")
    with warc.open("rb") as stream:
        saved = {each.rec_headers["WARC-Target-URI"] for each in ArchiveIterator(stream, check_digests="raise")}
    assert saved == {each.url for each in argus[:2] + bugle[:2] + crier[:2]}

    sites.log.clear()
    assert not study.run(source="live").counts
    feeds = [FEEDS["argus"], FEEDS["bugle"], index, packed]
    assert sorted((each.url, each.status) for each in sites.log) == sorted((feed, 304) for feed in feeds)

    # The folder moves, the rules change, one feed lists an article under its newer address, and another dies.
    study = study_on(shutil.move(tmp_path / "data", tmp_path / "moved"), **settings)
    file.write_text(file.read_text() + "markup.byline = ['h1']")
    sites.publish(FEEDS["argus"], argus)
    sites.pages[FEEDS["bugle"]] = (404, {}, "")
    sites.log.clear()
    third = study.run(source="live")
    assert sites.asked("/politics/") == [argus[2].url]
    bylines = counted(study, "select outlet, count(nullif(byline, '')) from articles group by all")
    assert bylines == {"argus": 0, "bugle": 2, "crier_example": 0}
    assert any(FEEDS["bugle"] in warning and "404" in warning for warning in third.warnings)
    status = study.status()
    assert [(row["outlet"], row["feeds_working"]) for row in status.live_outlets] == [
        ("argus", "1 of 1"),
        ("bugle", "0 of 1"),
        ("crier_example", "2 of 2"),
    ]
    assert [row["url"] for row in status.dead_feeds] == [FEEDS["bugle"]]


def test_a_killed_run_loses_no_page_and_a_refusing_site_is_left_for_later(sites, served):
    served.env |= sites.environment
    served.set(outlets=outlets_file(served.folder), site_requests_per_second=2000, workers=1)
    argus, bugle, crier = (reports(key, range(5)) for key in KEYS)
    for key, stories in zip(KEYS, (argus, bugle, crier), strict=True):
        sites.publish(FEEDS[key], stories)
    pages, is_stuck, is_killed = dict(sites.pages), Event(), Event()

    def stick_at_the_fourth(url):
        if len(sites.asked("www.argus.example/2")) == 3 and not is_stuck.is_set():
            is_stuck.set()
            is_killed.wait(120)
            sites.pages[url] = pages[url]
            return 500, {}, ""
        return pages[url]

    sites.pages |= {each.url: lambda url=each.url: stick_at_the_fourth(url) for each in argus}
    sites.pages |= {each.url: (403, {}, "") for each in bugle} | {each.url: (429, {}, "") for each in crier}
    with served.start("run", "--source", "live") as killed:
        assert is_stuck.wait(120)
        killed.kill()
    is_killed.set()
    unfinished = served.data_dir / "live/unfinished.open"
    unfinished.write_bytes(unfinished.read_bytes() + unfinished.read_bytes()[:300])  # As if in the middle of a write.

    refused = served("run", "--source", "live")
    assert "(bugle): the server answered with status 403. Pages left for a later run: 5." in refused.stderr
    assert "(crier): the server refused with status 429. Pages left for a later run: 5." in refused.stderr
    assert served.rows("select outlet, count(*) from articles group by all") == [("argus", 5)]
    assert served.rows("select outlet from feed_gaps where reason = 'pages_missing' order by all") == [
        ("bugle",),
        ("crier",),
    ]

    sites.pages |= pages
    study = study_on(served.data_dir, site_requests_per_second=2000)
    assert study.run(source="live").counts["pages_fetched"] == 10
    assert Counter(each.url for each in sites.log if each.status == 200 and "/politics/" in each.url) == {
        each.url: 1 for each in argus + bugle + crier
    }
    assert counted(study, "select reason, sum(count)::int from funnel where stage = 'read' group by all") == {
        "extracted": 15
    }


def test_panels_without_feeds_and_a_dead_network_are_named(sites, tmp_path):
    sites.authority = None  # The proxy now opens no tunnel.
    study = study_on(tmp_path / "data", site_requests_per_second=2000)
    with pytest.raises(TriptychError, match=r"nothing from The New York Times .* --panels right=fox"):
        study.run(source="live", go_on=False)
    assert not study.sql("from feeds")
    with pytest.raises(TriptychError, match=r"No feed could be read\. .*robots\.txt cannot be read"):
        study.run(source="live")
    assert not study.sql("from partial_crawls")
