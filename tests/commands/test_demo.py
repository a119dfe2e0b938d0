import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.product import NOWHERE
from triptych.app.demo.sample import NOTICE, SAMPLE_WARC, build_warc, page_html, sample_pages
from triptych.app.web.analysis.report import report_document
from triptych.warehouse.store import Store

PROGRAM = Path(sys.executable).with_name("triptych")
PAGES = sample_pages()


def shell(folder, command, **variables):
    """As after `make demo`: the program is not on PATH."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TRIPTYCH_")}
    environment = inherited | {"PATH": str(folder), "PROGRAM": str(PROGRAM)} | variables
    return subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True, text=True)


def output(folder, command, **variables):
    result = shell(folder, command, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def rows(folder, query):
    return json.loads(output(folder, f'"$PROGRAM" sql --data-dir triptych-demo --format json "{query}"'))


def next_steps(printed):
    return [line.strip() for line in printed.partition("What to type next")[2].splitlines() if line.startswith("  ")]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Run in the folder of a study whose own outlets and limits would spoil it."""
    folder = tmp_path_factory.mktemp("demo") / "Ann's study"
    folder.mkdir()
    (folder / "triptych.toml").write_text("min_words = 500\n")
    (folder / "outlets.toml").write_text('[fox]\n[nyt]\n[gazette]\ndomains = ["gazette.example"]\n')
    return folder, output(folder, '"$PROGRAM" demo', TRIPTYCH_OUTLETS="outlets.toml")


def test_the_bundled_warc_equals_a_rebuild():
    # Compressed bytes differ between builds of zlib.
    assert gzip.decompress(SAMPLE_WARC.read_bytes()) == gzip.decompress(build_warc())


def test_every_page_and_the_command_say_that_it_is_invented(demo):
    _, printed = demo
    assert "invented" in printed.splitlines()[0]
    assert all(NOTICE in page_html(page) for page in PAGES)


def test_its_report_says_that_it_is_invented(demo):
    folder, _ = demo
    assert "These articles are invented" in report_document(Store(folder / "triptych-demo"))


def test_it_keeps_out_of_the_default_data_folder(demo):
    folder, _ = demo
    assert [path.name for path in folder.iterdir() if path.is_dir()] == ["triptych-demo"]


def test_each_kind_of_page_gets_its_verdict(demo):
    folder, _ = demo
    verdicts = {row["url"]: row["verdict"] for row in rows(folder, "select url, verdict from articles")}
    assert verdicts == {page.url: page.verdict for page in PAGES if page.verdict != "other_site"}
    assert rows(folder, "select count from funnel where reason = 'other_site'") == [{"count": 2}]


def test_every_article_is_read_exactly_and_by_a_layout(demo):
    folder, _ = demo
    stored = rows(folder, "select * from articles where verdict != 'section_front'")
    assert {row["layout"] for row in stored} == {"fox_2017", "nyt_2018", "hpo_2015"}
    assert {row["url"]: (row["title"], row["published_on"], row["text"]) for row in stored} == {
        page.url: (page.title, str(page.published.date()), page.text)
        for page in PAGES
        if page.verdict not in ("section_front", "other_site")
    }


def test_the_five_true_triplets_are_the_most_confident(demo):
    folder, _ = demo
    event_of = {page.url: page.event for page in PAGES}
    best = rows(folder, "select * from candidates order by confidence desc limit 5")
    found = {(*(event_of[row[f"{key}_url"]] for key in ("fox", "nyt", "hpo")), row["is_wire_copy"]) for row in best}
    assert found == {(event, event, event, event == "voter ID ruling") for event in event_of.values() if event}


def test_a_second_demo_changes_nothing_and_its_commands_can_be_pasted(demo):
    folder, _ = demo
    before = rows(folder, "select * from candidates order by rank")
    printed = output(folder.parent, '"$PROGRAM" demo', TRIPTYCH_DATA_DIR=str(folder / "triptych-demo"))
    assert rows(folder, "select * from candidates order by rank") == before

    status, query, serve, real_run = next_steps(printed)
    assert serve == status.replace(" status ", " serve ")
    assert "Funnel" in output(folder.parent, status)
    assert before[0]["fox_title"] in output(folder.parent, query)
    assert " run --data-dir data --from " in real_run


def test_a_warehouse_of_other_articles_is_refused(tmp_path):
    article = {"url": "https://www.foxnews.com/politics/my-own", "title": "Mine", "date": "2019-03-12", "text": "Mine."}
    (tmp_path / "mine.jsonl").write_text(json.dumps(article))
    (tmp_path / "triptych.toml").write_text('data_dir = "data"\n')
    output(tmp_path, '"$PROGRAM" import mine.jsonl')

    refused = shell(tmp_path, '"$PROGRAM" demo')
    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert "holds other articles" in line
    assert output(tmp_path, '"$PROGRAM" sql --format csv "select title from articles"').split() == ["title", "Mine"]


@pytest.mark.parametrize("command", ["import mine.jsonl", "run --from 2019-03-20 --to 2019-03-27"])
def test_real_articles_are_refused_in_the_demos_folder(demo, command):
    folder, _ = demo
    (folder / "mine.jsonl").write_text("{}")
    refused = shell(folder, f'"$PROGRAM" {command}', TRIPTYCH_DATA_DIR="triptych-demo", TRIPTYCH_INDEX_URL=NOWHERE)
    assert (refused.returncode, "invented articles" in refused.stderr) == (1, True)
