"""What a run says of outlets that refuse Common Crawl's crawler, and of days that no crawl covers."""

import re
import shlex
from datetime import date, timedelta
from pathlib import Path

import pytest

from support.common_crawl import CommonCrawl
from support.news import story, triplet
from support.studies import study_on
from triptych import TriptychError
from triptych.config.outlets import Outlet, bundled_outlets, load_outlet
from triptych.config.panels import outlet_keys, parse_panels
from triptych.config.run_options import DateRange
from triptych.config.study import StudySettings
from triptych.tasks.runs.advice import advice_on_empty_panels
from triptych.tasks.sources.common_crawl.withdrawals import refuses_on, refusing_since
from triptych.warehouse.runs import RunRequest

WEEK = "2025-03-20", "2025-03-27"
CRAWL = {"CC-MAIN-2025-13": [each.page(0) for each in triplet(0, date(2025, 3, 20)) if each.outlet != "nyt"]}
REFUSING = {"ap", "cnn", "guardian", "nbc", "npr", "nypost", "nyt", "reuters", "usatoday", "wapo"}
ROOT = Path(__file__).parents[2]


def suggested(message):
    return set(re.search(r"then: ([a-z, ]+)\.", message)[1].split(", "))


@pytest.mark.parametrize("source", ["cc-main", "cc-news"])
def test_a_panel_that_refuses_stops_a_watched_run_before_any_request(tmp_path, source):
    with CommonCrawl(CRAWL) as server:
        with pytest.raises(TriptychError, match=r"NPR has refused .* since June 2024.*--panels fox,cbs,hpo") as stop:
            study_on(tmp_path, server, panels="fox,npr,hpo").run(*WEEK, source=source, go_on=False)
        assert not server.log
    assert suggested(str(stop.value)) == {each.key for each in bundled_outlets()} - REFUSING - {"fox", "hpo"}
    assert ("--source cc-news" in str(stop.value)) == (source == "cc-news")


def test_a_run_that_goes_on_warns_once_of_each_refusal_and_asks_for_no_other_outlet(tmp_path):
    with CommonCrawl(CRAWL) as server:
        outcome = study_on(tmp_path, server, panels="right=fox+nypost,npr,hpo").run(*WEEK)
        assert not server.requests("cbsnews")
    panel, one_of_two = outcome.warnings
    assert "NPR has refused" in panel
    assert "New York Post has refused Common Crawl's crawler since October 2023" in one_of_two
    assert outcome.counts["pages_extracted"] == 2


def test_an_outlet_with_captures_is_not_suggested_if_it_refuses_before_the_last_day(tmp_path):
    day = date(2024, 5, 20)
    addresses = (
        "https://www.npr.org/2024/05/20/123456/senate-votes",
        "https://www.cbsnews.com/news/senate-votes-today/",
    )
    pages = [story("fox", 0, day), story("hpo", 0, day), *(story("fox", 0, day).but(url=url) for url in addresses)]
    with CommonCrawl({"CC-MAIN-2024-22": [each.page(0) for each in pages]}) as server:
        study = study_on(tmp_path, server, panels="fox,vox,hpo")
        for last_day, expected in (("2024-05-31", {"cbs", "npr"}), ("2024-06-30", {"cbs"})):
            with pytest.raises(TriptychError) as stop:
                study.run(day, last_day, go_on=False)
            assert suggested(str(stop.value)) == expected


@pytest.mark.parametrize(("source", "panels"), [("cc-main", "fox,nyt,hpo"), ("cc-news", "fox,cbs,vox")])
def test_days_that_no_crawl_covers_get_one_message_with_the_live_command(tmp_path, source, panels):
    with CommonCrawl(CRAWL) as server:
        study = study_on(tmp_path, server, panels=panels)
        (warning,) = study.run(date.today() - timedelta(7), date.today(), source=source, go_on=False).warnings
        assert not server.requests("-index")
    command = shlex.split(warning[warning.index("triptych run") :])
    assert command[:4] + command[-2:] == ["triptych", "run", "--source", "live", "--data-dir", str(tmp_path)]
    assert ("--panels" in command) == ("nyt" in panels)


def test_the_shipped_schedule_is_given_a_command_that_changes_its_panels_and_fetches_nothing():
    study, request = StudySettings(), RunRequest("keep-current", dates=DateRange(date(2026, 1, 1)))
    advice = advice_on_empty_panels(study, study.panels[1:2], None, request, Path("data"))
    assert advice.endswith(": triptych align --panels fox,cbs,hpo")
    assert "withdrawn = false" not in advice
    assert suggested(advice).isdisjoint(REFUSING)


def test_a_refusal_goes_with_the_site_can_be_overruled_and_changes_no_revision():
    assert refusing_since(Outlet(key="radio", name="Radio", domains=["text.npr.org"])) == date(2024, 6, 1)
    overruled = load_outlet("npr", {"npr": {"refusing_since": False}})
    assert (refusing_since(overruled), overruled.revision) == (None, load_outlet("npr").revision)


def test_outlets_shows_refusals_withdrawals_and_feeds(triptych):
    assert re.search(r"nyt .* refuses since 2023-04, withdrawn +none", triptych("outlets").stdout)
    assert {each["key"] for each in triptych.json("outlets") if each["refusing_since"]} == REFUSING


def test_no_documented_command_asks_common_crawl_for_an_outlet_that_refuses_then():
    pages = [ROOT / "README.md", ROOT / "app/cli/gathering.py", *(ROOT / "docs").rglob("*.md")]
    texts = (page.read_text(encoding="utf-8") for page in pages)
    commands = [found for text in texts for found in re.findall(r"--to (\d[\d-]+) .*--panels ([\w=+,]+)", text)]
    assert commands
    for last_day, panels in commands:
        outlets = map(load_outlet, outlet_keys(parse_panels(panels)))
        assert not [each.key for each in outlets if refuses_on(each, date.fromisoformat(last_day))]
