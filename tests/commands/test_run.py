import sys
from datetime import date

import duckdb
import psutil
import pytest

from support.common_crawl import CommonCrawl
from support.news import stories, story, triplet
from support.product import NOWHERE
from support.studies import study_on
from support.warc import warc

WEEK = ("run", "--from", "2019-03-20", "--to", "2019-03-27")
DAYS = ("2019-03-20", "2019-03-27")
PICKS = "select fox_url, nyt_url, hpo_url from candidates where is_paper_pick"


def triplets(events):
    return {tuple(each.url for each in triplet(event)) for event in range(events)}


def pages(articles, days_later=2):
    return [each.page(days_later) for each in articles]


def test_a_run_gets_every_article_through_faults_and_a_rerun_fetches_nothing(triptych):
    skipped = [
        story("fox", 1).but(url="https://www.foxnews.com/opinion/2019/03/21/a-view.html"),
        story("nyt", 1).but(url="https://www.nytimes.com/2019/03/21/sports/baseball/a-game.html"),
        story("nyt", 99, day=date(2018, 1, 5)),
    ]
    crawls = {"CC-MAIN-2019-13": pages(stories(7) + skipped), "CC-MAIN-2019-18": pages(stories(8), days_later=30)}
    before = set(psutil.pids())
    with CommonCrawl(crawls) as server:
        for kind, where in [("503", "-index"), ("504", "page=1"), ("drop", "page=0"), ("503", ".gz"), ("drop", ".gz")]:
            server.fail(kind, where)
        triptych.use(server)
        # Without a cached database, Prefect's own migrations must run, by the setting that the private server gives.
        triptych.env["XDG_CACHE_HOME"] = str(triptych.folder / "cache")
        triptych.env |= {"http_proxy": NOWHERE, "no_proxy": "intranet.example"}
        done = triptych(*WEEK)
        assert len([request for request in server.requests(".warc.gz") if not request.fault]) == 24
        server.log.clear()
        again = triptych(*WEEK)
        assert [request.target for request in server.log] == ["/collinfo.json"]

    assert done.stderr == ""
    assert len(list(triptych.folder.glob("cache/triptych/prefect-*-empty.db"))) == (sys.platform == "linux")
    assert "nothing was new" in again.stdout
    with duckdb.connect(triptych.data_dir / "triptych.duckdb", read_only=True) as published:
        assert set(published.sql(PICKS).fetchall()) == triplets(8)
    assert dict(triptych.rows("select reason, sum(count) from funnel where stage = 'index' group by all")) == {
        "fetched": 24,
        "same_article": 21,
        "editorial": 1,
        "not_political": 1,
        "out_of_dates": 1,
    }
    url, _, captured_at = story("fox", 0).page()
    (row,) = (row for row in server.rows["CC-MAIN-2019-13"] if row["url"] == url)
    assert triptych.rows(
        f"select crawl, source_file, source_offset, captured_at from articles where url = '{url}'"
    ) == [("CC-MAIN-2019-13", row["filename"], int(row["offset"]), captured_at.replace(tzinfo=None))]
    new = [process for process in psutil.process_iter(["environ"]) if process.pid not in before]
    ours = [p for p in new if (p.info["environ"] or {}).get("TRIPTYCH_DATA_DIR") == str(triptych.data_dir)]
    assert not psutil.wait_procs(ours, timeout=30)[1]


def test_a_dry_run_fetches_nothing_and_wider_dates_pick_up_what_was_skipped(served):
    crawls = {"CC-MAIN-2019-13": pages(triplet(0) + triplet(1, day=date(2019, 3, 1)))}
    with CommonCrawl(crawls | {"CC-MAIN-2019-18": [], "CC-MAIN-2021-04": []}) as server:
        served.use(server)
        assert "Requests: 3\n" in served(*WEEK, "--dry-run").stdout
        assert not server.requests(".warc.gz")
        server.log.clear()
        study_on(served.data_dir, server).run(*DAYS)
        study_on(served.data_dir, server).run("2019-03-01", "2019-03-27")
        assert len(server.requests(".warc.gz")) == len(server.log) == 6
    assert len(served.rows(PICKS)) == 2


def test_after_a_change_of_rules_pages_are_fetched_again_only_when_asked_and_only_once(served):
    paragraphs = "select distinct len(string_split(text, chr(10))) from articles where outlet = 'gazette'"
    gazette = story("hpo", 0).but(url="https://www.gazette.example/2019/03/20/123/a-vote")
    rules = '[fox]\n[nyt]\n[gazette]\ndomains = ["gazette.example"]\n'
    (served.folder / "outlets.toml").write_text(rules)
    served.set(outlets="outlets.toml")
    with CommonCrawl({"CC-MAIN-2019-13": pages([gazette])}) as server:
        served.use(server)
        study = study_on(served.data_dir, server, outlets=served.folder / "outlets.toml")
        study.run(*DAYS)
        assert served.rows(paragraphs) == [(8,)]
        layout = '[[gazette.markup.layouts]]\nname = "brief"\nbody = "article"\ndrop = "p:first-of-type"\n'
        (served.folder / "outlets.toml").write_text(rules + layout)
        assert study.estimate(*DAYS).requests == 0
        served(*WEEK, "--refetch")
        assert served.rows(paragraphs) == [(7,)]
        assert study.estimate(*DAYS, refetch=True).requests == 0
    assert served.rows("select reason, count from funnel where stage = 'read'") == [("extracted", 1)]


def test_a_damaged_capture_falls_back_on_another_in_an_arc_crawl(served):
    articles = triplet(0, day=date(2011, 6, 1))
    with CommonCrawl({"CC-MAIN-2012": pages(articles, 250) + pages(articles, 260)}) as server:
        first = server.rows["CC-MAIN-2012"][0]
        data = bytearray(server.files[first["filename"]])
        data[int(first["offset"]) + int(first["length"]) - 6] ^= 0xFF
        server.files[first["filename"]] = bytes(data)
        study_on(served.data_dir, server).run("2011-06-01", "2011-06-02")
        assert len(server.requests(".arc.gz")) == 4
    assert served.rows(PICKS) == [tuple(each.url for each in articles)]


def test_an_outlet_that_yields_nothing_is_a_warning_with_the_ways_forward(served):
    with CommonCrawl({"CC-MAIN-2019-13": pages(each for each in stories(2) if each.outlet != "nyt")}) as server:
        served.use(server)
        del served.env["TRIPTYCH_OUTLETS"]
        (warning,) = served(*WEEK).stderr.splitlines()
    assert all(words in warning for words in ("The New York Times", "withdrawn", "--panels", "triptych import"))


def test_cc_news_streams_only_the_files_of_the_dates_and_only_the_outlets(served):
    others = [story("fox", 0).but(url=url) for url in ("https://notfoxnews.com/a", "https://a.com/?u=foxnews.com")]
    with CommonCrawl(news=pages(stories(2) + others + triplet(9, day=date(2019, 3, 1)), 0)) as server:
        served.use(server)
        served(*WEEK, "--source", "cc-news")
        assert len(server.requests("/CC-NEWS-")) == 2
    assert set(served.rows(PICKS)) == triplets(2)
    assert served.rows("select count from funnel where reason = 'other_site'") == [(2,)]


def test_any_three_outlets_can_be_read_from_files_and_folders(served):
    (served.folder / "outlets.toml").write_text('[fox]\n[nyt]\n[gazette]\ndomains = ["gazette.example"]\n')
    gazette = story("hpo", 0).but(url="https://www.gazette.example/2019/03/20/123/a-vote")
    (served.folder / "more").mkdir()
    (served.folder / "more/gazette.warc.gz").write_bytes(warc(pages([gazette])))
    (served.folder / "two.warc").write_bytes(warc(pages(triplet(0)), "none"))
    served("run", "--warc", "two.warc", "more", "--outlets", "outlets.toml")
    assert served.rows("select gazette_url from candidates") == [(gazette.url,)]
    (served.folder / "outlets.toml").unlink()
    assert "nothing was new" in served("run", "--warc", "two.warc", "more").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("run", "--from", "2019-03-27", "--to", "2019-03-20"), "reversed"),
        (("run", "--from", "2019-03-27"), "Give --from and --to"),
        (("run", "--from", "tomorrow"), "'tomorrow' does not match"),
        (("run", "--warc", "absent.warc.gz"), "absent.warc.gz"),
        (("run", "--warc", __file__), "not a WARC"),
        ((*WEEK, "--min-words", "many"), "min_words"),
        ((*WEEK, "--config", "absent.toml"), "no settings file"),
        (("align",), "no warehouse"),
        (("sql", "select 1"), "no warehouse"),
    ],
)
def test_bad_input_gets_one_line_and_makes_no_warehouse(triptych, arguments, cause):
    assert cause in triptych.error(*arguments)
    assert not triptych.data_dir.exists()


def test_an_unreachable_server_gets_one_line_and_is_listed_by_status(served):
    assert "Cannot reach http://127.0.0.1:9" in served.error(*WEEK)
    assert "run from 2019-03-20 to 2019-03-27" in served("status").stdout


def test_the_server_of_a_prefect_profile_is_used_and_gets_one_line_if_unreachable(triptych):
    (triptych.folder / "profiles.toml").write_text(
        f'active = "own"\n[profiles.own]\nPREFECT_API_URL = "{NOWHERE}/api"\n'
    )
    triptych.env["PREFECT_PROFILES_PATH"] = str(triptych.folder / "profiles.toml")
    assert f"Prefect server at {NOWHERE}/api" in triptych.error(*WEEK)


def test_the_private_servers_own_error_is_shown(triptych):
    (triptych.folder / "uvicorn.py").write_text("raise ImportError('a broken install')")
    triptych.env["PYTHONPATH"] = str(triptych.folder)
    assert "private Prefect server failed: ImportError: a broken install" in triptych.error(*WEEK)
