"""Feeds as sites really serve them, how they are found, and the gaps in them."""

import gzip
from datetime import UTC, datetime, timedelta

import pytest

from support.news_sites import atom, redirect, rss, sitemap, sitemap_index
from triptych.config.outlets import load_outlet
from triptych.tasks.runs.advice import LIVE_PANELS
from triptych.tasks.sources.live.feeds import FeedReading

SITE, FEED = "https://argus.example", "https://feeds.argus.example/rss"
NOON = datetime(2026, 3, 10, 17)
ONE = [(f"{SITE}/a-story?id=1&page=2", NOON.replace(tzinfo=UTC))]
BARE = rss(ONE).partition("?>")[2]
ENTITY = '\n<!DOCTYPE rss [\n<!ENTITY word "text">\n]>\n'


def hourly(first, last):
    """Items that come one an hour, counted from noon."""
    return [(f"{SITE}/story-{hour}", NOON.replace(tzinfo=UTC) + timedelta(hours=hour)) for hour in range(first, last)]


@pytest.fixture
def read(new_site_client):
    """Reads the outlet's feeds at so many hours after noon, as the run after the last one would."""
    earlier = {}

    def read(hour=0, **rules):
        reading = FeedReading(new_site_client(**{"feeds": [FEED]} | rules), dict(earlier), NOON + timedelta(hours=hour))
        reading.read()
        earlier.clear()
        earlier.update(reading.feeds)
        return reading

    return read


def gaps(reading):
    return {gap.reason: (gap.first_day.day, gap.last_day.day) for gap in reading.gaps if gap.reason != "day_not_over"}


@pytest.mark.parametrize(
    "body",
    [
        *(form(ONE).encode() for form in (rss, atom, sitemap)),
        *(f"{start}{form(ONE)}".encode() for start in ("\n\n ", "\ufeff", "\ufeff\r\n") for form in (rss, sitemap)),
        *(form(ONE).replace("&amp;", "&").encode() for form in (rss, atom, sitemap)),
        *(sitemap(ONE).replace("<loc>", f"<title>{title}</title><loc>").encode() for title in ("Q & A", "Q&nbsp;A")),
        sitemap(ONE).replace("&amp;", "&").replace("<loc>", "<loc><![CDATA[").replace("</loc>", "]]></loc>").encode(),
        sitemap(ONE).replace("&amp;", "&#x26;").encode(),
        *(form(ONE).replace("?>", ' encoding="utf-16"?>').encode("utf-16") for form in (rss, sitemap)),
        rss(ONE).replace("News", "Caf\xe9&nbsp;News").encode("latin-1"),
        rss(ONE).replace("News", "<![CDATA[What <!ENTITY means]]>").encode(),
        rss(ONE).replace(SITE, "//argus.example").encode(),
        rss(ONE).replace("17:00:00 +0000", "12:00:00 EST").encode(),
        f'<!DOCTYPE rss PUBLIC "-//Netscape//DTD RSS 0.91//EN" "http://argus.example/rss.dtd">{BARE}'.encode(),
        gzip.compress(gzip.compress(sitemap(ONE).encode())),
    ],
)
def test_untidy_feeds_read_like_clean_ones(sites, read, body):
    sites.pages[FEED] = body
    assert read().items == [(ONE[0][0], NOON)]
    assert not sites.asked("dtd")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        (f"{ENTITY}{BARE}".encode(), "XML entities"),
        (f"{ENTITY}{BARE}".encode("utf-16"), "XML entities"),
        (f"<!--{ENTITY}-->{BARE}".encode(), "XML entities"),
        (f'<!DOCTYPE urlset [<!ENTITY word SYSTEM "{SITE}/word">]>{sitemap(ONE)}'.encode(), "XML entities"),
        (gzip.compress(gzip.compress(b"<rss>" + b" " * (40 << 20), 1)), "over 10 MB"),
        (b"<html><title>Just a moment...</title></html>", "not a feed"),
        (b"", "not a feed"),
        (b'{"items": []}', "not a feed"),
    ],
)
def test_a_feed_that_is_unsafe_or_none_is_refused(sites, read, body, error):
    sites.pages[FEED] = body
    reading = read()
    assert (error in reading.feeds[FEED].error, reading.items, sites.asked("word")) == (True, [], [])


def test_a_feed_is_asked_conditionally_and_at_its_new_address(sites, read):
    modified = "Tue, 10 Mar 2026 17:00:00 GMT"
    sites.pages |= {FEED: redirect(f"{FEED}2", 301), f"{FEED}2": (200, {"Last-Modified": modified}, rss(ONE))}
    assert read().items
    sites.log.clear()
    assert not read(1).items
    assert [(each.url, each.status, each.headers["If-Modified-Since"]) for each in sites.log] == [
        (f"{FEED}2", 304, modified)
    ]


def test_of_an_archive_of_sitemaps_only_the_last_two_days_are_taken(sites, read):
    new, old = hourly(0, 1)[0][1], hourly(-999, -998)[0][1]
    sites.pages[FEED] = sitemap_index([(f"{SITE}/old.xml", old), (f"{SITE}/new.xml", new), (FEED, new)])
    sites.pages[f"{SITE}/new.xml"] = sitemap(hourly(-2000, 1))
    assert (len(read().items), sites.asked("old.xml"), sites.asked("/rss")) == (49, [], [FEED])


def test_the_feeds_of_a_bare_domain_are_found_once_and_again_when_one_dies(sites, read):
    home, link = "https://www.argus.example", '<link rel="alternate" type="application/rss+xml" href="{}">'.format
    sites.pages |= {
        f"{SITE}/": redirect(f"{home}/", 301),
        f"{home}/": link("/feed/") + link("/comments/feed/") + link("http://["),
        f"{home}/robots.txt": f"Sitemap: {home}/all.xml\nSitemap: {home}/news.xml",
        f"{home}/feed/": rss(hourly(-2, 0)),
        f"{home}/news.xml": sitemap(hourly(-9, 0)),
    }
    assert [*read(feeds=None).feeds] == [f"{SITE}/", f"{home}/news.xml", f"{home}/feed/"]
    sites.log.clear()
    sites.pages |= {f"{home}/": link("/rss"), f"{home}/feed/": (404, {}, ""), f"{home}/rss": rss(hourly(0, 2))}
    read(1, feeds=None)
    assert sites.asked() == [f"{home}/news.xml", f"{home}/feed/"]
    assert [*read(24, feeds=None).feeds][1:] == [f"{home}/news.xml", f"{home}/rss"]


@pytest.mark.parametrize(
    ("pages", "feed"),
    [
        ({f"{SITE}/": "<html>", f"{SITE}/feed": "<html>"}, f"{SITE}/rss.xml"),
        ({"http://www.argus.example/robots.txt": f"Sitemap: {SITE}/map.xml"}, f"{SITE}/map.xml"),
    ],
)
def test_feeds_are_found_without_the_home_pages_help(sites, read, pages, feed):
    sites.pages |= pages | {feed: sitemap(ONE)}
    assert read(feeds=None).items == [(ONE[0][0], NOON)]


def test_a_site_that_refuses_its_home_page_is_asked_once_a_day(sites, read):
    sites.pages[f"{SITE}/"] = (403, {}, "")
    assert all("403" in read(hour, feeds=None).feeds[f"{SITE}/"].error for hour in (0, 1, 24))
    assert sites.asked() == [f"{SITE}/robots.txt", f"{SITE}/", f"{SITE}/"]


def test_gaps_are_the_days_of_which_a_feed_may_have_missed_items(sites, read):
    def at(hour, pinned=()):
        sites.pages[FEED] = rss([*hourly(hour - 29, hour + 1), *pinned])
        return gaps(read(hour))

    assert at(0) == {"before_first_reading": (9, 10)}
    assert at(1) == at(24) == {}
    sites.pages[FEED] = (500, {}, "")
    assert gaps(failing := read(40)) == {"feed_failing": (11, 12)}
    assert failing.gaps[0].is_open
    assert at(48) == {}
    assert at(120, pinned=hourly(48, 49)) == {"turned_over": (12, 14)}


def test_a_news_sitemap_has_no_gap_within_its_two_days(sites, read):
    found = []
    for hour in (0, 40, 100):
        sites.pages[FEED] = sitemap(hourly(hour - 1, hour + 1))
        found += gaps(read(hour))
    assert found == ["before_first_reading", "turned_over"]


def test_feeds_are_bundled_for_the_suggested_outlets_and_not_for_those_that_sell_their_articles():
    keys = [key for panel in LIVE_PANELS.split(",") for key in panel.partition("=")[2].split("+")]
    assert len(keys) == 9 and all(load_outlet(key).feeds for key in keys)
    assert {load_outlet(key).feeds for key in ("nyt", "wapo", "latimes")} == {()}
