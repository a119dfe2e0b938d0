"""The Python API, as a notebook uses it."""

import asyncio
import csv
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import polars
import pyarrow as pa
import pytest

from support.common_crawl import CommonCrawl
from support.news import stories, story, triplet
from support.product import NOWHERE
from support.studies import study_on
from support.warc import warc
from triptych import Study, TriptychError

GUIDE = Path(__file__).parents[2] / "docs" / "guide" / "python.md"


def with_npr(event):
    fox, nyt, hpo = triplet(event)
    return [fox, nyt.but(url=f"https://www.npr.org/{nyt.day:%Y/%m/%d}/70000000{event}/a-vote"), hpo]


def test_the_guides_example_runs_in_an_event_loop_and_leaves_the_environment_alone(tmp_path, monkeypatch):
    async def notebook():
        for cell in re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S):
            exec(cell, names)

    monkeypatch.chdir(tmp_path)
    pandas.DataFrame([each.row() for each in with_npr(1)]).to_csv("my-articles.csv")
    with CommonCrawl({"CC-MAIN-2019-13": [each.page() for each in with_npr(0)]}) as server:
        for name, value in study_on("data", server).settings.model_dump(exclude_unset=True).items():
            monkeypatch.setenv(f"TRIPTYCH_{name.upper()}", str(value))
        monkeypatch.setenv("http_proxy", NOWHERE)
        before, names = dict(os.environ), {}
        with ThreadPoolExecutor(1) as thread:  # Another test may have left a loop running in this one.
            thread.submit(asyncio.run, notebook()).result()
        assert dict(os.environ) == before
    assert len(names["study"].sql("from candidates where is_paper_pick")) == 2
    with Path("corpus.csv").open(encoding="utf-8-sig") as corpus:
        assert [row["outlet"] for row in csv.DictReader(corpus)] == ["fox", "npr", "hpo"]
    assert "<html" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("frame", [pa.Table.from_pylist, pandas.DataFrame, polars.DataFrame])
def test_tables_of_each_library_are_imported(store, frame):
    rows = [each.row() | {"date": each.day, "section": None} for each in stories(1)]
    study = Study(store.data_dir)
    assert study.import_articles(frame(rows))[0].added == 3
    stored = study.sql("select url, title, published_on as date, text, section from articles").to_pylist()
    assert sorted(stored, key=str) == sorted(rows, key=str)


def test_bad_arguments_are_refused_with_the_next_step(tmp_path):
    study = study_on(tmp_path / "data")
    for call, advice in [
        (lambda: Study(tmp_path, max_wrods=5), "max_wrods"),
        (lambda: study.run("20 March", "2019-03-27"), "YYYY-MM-DD"),
        (lambda: study.import_articles(42), "pandas or Polars"),
        (lambda: study.sql("select 1"), "no warehouse"),
        (lambda: Study(tmp_path / "data", panels="fox,nowhere,hpo").import_articles([{}]), "triptych outlets"),
    ]:
        with pytest.raises(TriptychError, match=advice):
            call()
    assert not (tmp_path / "data").exists()


def test_a_call_inside_the_users_flow_is_its_subflow_and_one_outside_leaves_their_settings(served, prefect_api):
    (served.folder / "own.warc.gz").write_bytes(warc([story("fox", 0).page()]))
    program = f"""
import prefect, triptych
from prefect.client.schemas.filters import FlowRunFilter
from prefect.settings import get_current_settings, temporary_settings

@prefect.flow
def mine():
    triptych.Study("inside").run(warc="own.warc.gz")
    return prefect.runtime.flow_run.id

with temporary_settings({{"api.url": "{prefect_api}"}}):
    triptych.Study("outside").run(warc="own.warc.gz")
    assert get_current_settings().api.url == "{prefect_api}"
    of_mine = FlowRunFilter(parent_flow_run_id={{"any_": [mine()]}})
    print(*[run.name for run in prefect.get_client(sync_client=True).read_flow_runs(flow_run_filter=of_mine)])
"""
    del served.env["PREFECT_API_URL"]
    done = subprocess.run([sys.executable, "-c", program], env=served.env, cwd=served.folder, capture_output=True)
    assert done.stdout == b"read archives\n", done.stderr.decode()


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("from triptych import Study", {"prefect", "duckdb", "pyarrow", "numpy", "pydantic"}),
        (
            "import triptych.tasks.sources.batch, triptych.tasks.sources.archives.parts,"
            "triptych.tasks.sources.common_crawl.cc_main.fetch_batch,"
            "triptych.tasks.ingestion.classifier,"
            "triptych.tasks.sources.common_crawl.cc_main.listings, triptych.tasks.alignment.month",
            {"prefect", "duckdb", "triptych.warehouse", "triptych.app"},
        ),
    ],
    ids=["the API", "workers"],
)
def test_nothing_needless_is_imported(statement, unwanted):
    program = f"{statement}; import sys; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not unwanted & set(modules.split())
