import gzip
import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from support.common_crawl import CommonCrawl
from support.warc import CAPTURED_AT, member, warc_record
from triptych.config.errors import TransientError, TriptychError
from triptych.config.run_options import DateRange
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls, list_crawls
from triptych.tasks.sources.common_crawl.index import Capture, count_pages, list_page
from triptych.tasks.sources.common_crawl.news_files import list_news_files
from triptych.tasks.sources.common_crawl.records import fetch_page

PAGES = [(f"https://www.foxnews.com/politics/story-{n:02}", f"<p>Story {n}</p>", CAPTURED_AT) for n in range(12)]
OTHER = ("https://notfoxnews.com/a", "<p>Other</p>", CAPTURED_AT)
PASSING_FAULTS = ["403", "429", "500", "503", "504", "drop", "chunked_drop", "hang_up", "error_body"]


@pytest.fixture
def server():
    with CommonCrawl({"CC-MAIN-2019-13": [*PAGES, OTHER], "CC-MAIN-2012": PAGES}) as server:
        yield server


@pytest.fixture
def crawl(server, client):
    return list_crawls(client, server.url)[-1]


def list_all(client, crawl, domain="foxnews.com"):
    return [row for page in range(count_pages(client, crawl, domain)) for row in list_page(client, crawl, domain, page)]


def fetch(client, server, capture):
    return fetch_page(client, server.url, capture.filename, capture.offset, capture.length)


def test_every_page_of_warc_and_arc_crawls_is_listed_and_fetched(server, client):
    crawls = list_crawls(client, server.url + "/")
    assert [crawl.id for crawl in crawls] == ["CC-MAIN-2012", "CC-MAIN-2019-13"]
    for crawl in crawls:
        captures = list_all(client, crawl)
        assert [capture.unusable for capture in captures] == [None] * 12
        pages = [fetch(client, server, capture) for capture in captures]
        assert [(page.url, page.html.decode(), page.captured_at) for page in pages] == PAGES
        assert [page.offset for page in pages] == [capture.offset for capture in captures]
    assert len({request.port for request in server.log}) == 1
    assert server.log[0].user_agent.startswith("triptych/")


def test_an_empty_listing_is_believed_only_from_a_server_that_answers_otherwise(server, client, crawl):
    server.fail("empty", "page=0", times=None)
    assert list_page(client, crawl, "foxnews.com", 0) == []
    server.fail("empty", times=None)
    with pytest.raises(TransientError, match="24 hours"):
        list_page(client, crawl, "foxnews.com", 0)


def test_an_absent_domain_has_no_captures(client, crawl):
    assert list_all(client, crawl, "nytimes.com") == []


def test_calls_stay_on_the_configured_server(server, client):
    entry = {"id": "A", "cdx-api": "http://127.0.0.1:1/A-index", "from": "2019-03-18T00:00:00", "to": "2019-03-27"}
    server.files["mirror/collinfo.json"] = json.dumps([entry]).encode()
    assert list_crawls(client, f"{server.url}/mirror")[0].api == f"{server.url}/mirror/A-index"


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b"null", b"<html></html>", b'[{"id": "A"}]', b'{"a": 1}'])
def test_an_empty_or_foreign_crawl_list_is_an_error(server, client, body):
    server.files["collinfo.json"] = body
    with pytest.raises(TriptychError, match="not a list of crawls" if body else "empty replies"):
        list_crawls(client, server.url)


@pytest.mark.parametrize("fault", [*PASSING_FAULTS, "404", "unmarked_cut", "unmarked_end"])
def test_a_listing_is_whole_after_a_fault(server, client, crawl, fault):
    server.fail(fault, "showNumPages")
    server.fail(fault, "page=0")
    assert [capture.url for capture in list_all(client, crawl)] == [page[0] for page in PAGES]


def test_a_listing_with_no_marked_end_counts_once_two_replies_agree(server, client, crawl):
    server.fail("unmarked_cut", "page=0")
    server.fail("unmarked_end", "page=0", times=None)
    assert len(list_page(client, crawl, "foxnews.com", 0)) == 5
    assert len(server.requests("page=0")) == 3


@pytest.mark.parametrize("fault", ["404", "504", "drop", "error_body"])
def test_a_listing_that_keeps_failing_is_never_taken_for_empty(server, client, crawl, fault):
    server.fail(fault, "page=0", times=None)
    with pytest.raises(TransientError):
        list_page(client, crawl, "foxnews.com", 0)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, None),
        ({"status": 200, "mime": "application/xhtml+xml"}, None),
        ({"status": 301}, "not_200"),
        ({"mime": "image/png"}, "not_html"),
        ({"mime": "warc/revisit"}, "revisit"),
        ({"status": 304}, "revisit"),
        ({"filename": "segments/1/robotstxt/a.warc.gz"}, "robots_or_diagnostics"),
        ({"filename": "segments/1/crawldiagnostics/a.warc.gz"}, "robots_or_diagnostics"),
        ({"length": 0}, "damaged"),
    ],
)
def test_unusable_captures_are_known_from_the_index(fields, reason):
    assert replace(Capture("https://a.example/", CAPTURED_AT, "crawl-002/a.arc.gz", 0, 9), **fields).unusable == reason


@pytest.mark.parametrize("fault", [*PASSING_FAULTS, "empty", "stall", "ignore_range", "wrong_range", "unmarked_cut"])
def test_the_right_record_comes_after_a_fault(server, client, crawl, fault):
    capture = list_all(client, crawl)[1]
    server.fail(fault, ".warc.gz")
    assert fetch(replace(client, stall_seconds=0.3), server, capture).html == b"<p>Story 1</p>"


@pytest.mark.parametrize("fault", ["403", "404", "503", "drop", "error_body", "empty"])
def test_a_record_that_keeps_failing_is_left_for_a_later_run(server, client, crawl, fault):
    capture = list_all(client, crawl)[1]
    server.fail(fault, ".warc.gz", times=None)
    with pytest.raises(TransientError):
        fetch(client, server, capture)
    assert len(server.requests(".warc.gz")) <= (100 if fault == "503" else 8)


def test_a_large_file_is_not_downloaded_for_one_record(server, client):
    record = member(warc_record(*PAGES[0]))
    server.files["large.warc.gz"] = bytes(5 << 20) + record
    server.fail("ignore_range", times=None)
    with pytest.raises(TransientError, match="ignores byte ranges"):
        fetch_page(client, server.url, "large.warc.gz", 5 << 20, len(record))


def test_a_record_that_is_cut_short_in_the_archive_is_damaged(server, client, crawl):
    capture = list_all(client, crawl)[1]
    for missing in (1, 8, 40, capture.length - 20):
        assert fetch(client, server, replace(capture, length=capture.length - missing)) == "damaged"


def test_records_are_fetched_from_a_local_mirror(tmp_path, client):
    record = member(warc_record(*PAGES[0], status="HTTP/1.1 404 Not Found"))
    (tmp_path / "a.warc.gz").write_bytes(record * 2)
    assert fetch_page(client, str(tmp_path), "a.warc.gz", len(record), len(record)) == "not_200"


CRAWLS = [
    Crawl(name, "", datetime.fromisoformat(first), datetime.fromisoformat(last))
    for name, first, last in [
        ("2009-2010", "2009-07-02", "2010-09-10"),
        ("2012", "2012-01-27", "2012-06-05"),
        ("2019-09", "2019-02-15", "2019-02-24"),
        ("2019-13", "2019-03-18", "2019-03-27"),
        ("2020-10", "2020-02-16", "2020-02-29"),
        ("2020-16", "2020-03-28", "2020-04-10"),
    ]
]


@pytest.mark.parametrize(
    ("first", "last", "months", "chosen"),
    [
        ("2019-03-20", "2019-03-27", 12, ["2019-13", "2020-10"]),
        ("2019-03-20", "2019-03-27", 0, ["2019-13"]),
        ("2010-10-01", "2010-10-07", 12, ["2012"]),
        ("2010-08-01", "2010-08-07", 12, ["2009-2010", "2012"]),
        ("2020-03-01", "9999-12-31", 12, ["2020-16"]),
        ("2021-01-01", "2021-01-07", 12, []),
    ],
)
def test_crawls_are_chosen_with_a_look_ahead_that_crosses_gaps(first, last, months, chosen):
    dates = DateRange(date.fromisoformat(first), date.fromisoformat(last))
    assert [crawl.id for crawl in choose_crawls(CRAWLS[::-1], dates, months)] == chosen


def news_on(*days):
    return CommonCrawl(news=[(*PAGES[0][:2], datetime(2019, *day, tzinfo=UTC)) for day in days])


def test_only_the_news_files_of_the_dates_are_listed_across_a_missing_month(client):
    with news_on((2, 27), (2, 28), (3, 1), (5, 2), (5, 3)) as server:
        parts = list_news_files(client, server.url, DateRange(date(2019, 3, 1), date(2019, 4, 30)))
    assert [part.identity[8:16] for part in parts] == ["20190228", "20190301", "20190502"]
    assert all(request.target.endswith("warc.paths.gz") for request in server.log)


@pytest.mark.parametrize("body", [b"", b"<html></html>", gzip.compress(b"crawl-data/CC-NEWS/2019")[:-4]])
def test_a_broken_news_list_is_not_a_gap(client, body):
    with news_on((3, 10)) as server, pytest.raises(TransientError, match="list of files" if body else "empty replies"):
        server.files["crawl-data/CC-NEWS/2019/03/warc.paths.gz"] = body
        list_news_files(client, server.url, DateRange(date(2019, 3, 10), date(2019, 3, 10)))


def test_dates_before_cc_news_are_refused(server, client):
    with pytest.raises(TriptychError, match="begins on 2016-08-26"):
        list_news_files(client, server.url, DateRange(date(2015, 1, 1), date(2015, 1, 2)))


def test_the_wording_of_the_indexs_answers_decides_nothing(server, client, crawl, monkeypatch):
    def reworded(rows, query, listing=server._listing):
        answer = listing(rows, query)
        return answer if answer.status == 200 else replace(answer, body=b'{"detail": "Rien"}')

    monkeypatch.setattr(server, "_listing", reworded)
    assert list_page(client, crawl, "foxnews.com", 1) == list_page(client, crawl, "foxnews.com", 99) == []
    server.fail("400", "page=0", times=None)
    with pytest.raises(TransientError):
        list_page(client, crawl, "foxnews.com", 0)
