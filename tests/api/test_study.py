"""The Python API, as a notebook uses it."""

import csv
import re
import subprocess
import sys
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


NOTEBOOK = """
import asyncio, os, sys
from importlib.machinery import PathFinder

class WithoutDataFrames(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in ("pandas", "polars") else super().find_spec(name, path, target)

async def notebook(names):
    for cell in sys.argv[1:]:
        exec(cell, names)

sys.meta_path[sys.meta_path.index(PathFinder)] = WithoutDataFrames
before = dict(os.environ)
asyncio.run(notebook({}))
# Importing scikit-learn sets the KMP_ variables, and ONNX Runtime's telemetry stays off for the whole process.
changed = {name for name, _ in os.environ.items() ^ before.items() if not name.startswith("KMP_")}
changed -= {"ORT_DISABLE_TELEMETRY"}
assert not changed, changed
assert "pandas" not in sys.modules
"""


def test_the_guides_example_runs_without_pandas_in_an_event_loop_and_leaves_the_environment(triptych, monkeypatch):
    monkeypatch.chdir(triptych.folder)
    pandas.DataFrame([each.row() for each in with_npr(1)]).to_csv("my-articles.csv")
    cells = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)
    with CommonCrawl({"CC-MAIN-2019-13": [each.page() for each in with_npr(0)]}) as server:
        triptych.use(server)
        triptych.set(workers=1)
        env = {name: value for name, value in triptych.env.items() if not name.startswith("KMP_")}
        program = [sys.executable, "-c", NOTEBOOK, *cells]
        done = subprocess.run(program, env=env | {"http_proxy": NOWHERE}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(triptych.rows("from candidates where is_paper_pick")) == 2
    with Path("corpus.csv").open(encoding="utf-8-sig") as corpus:
        assert [row["outlet"] for row in csv.DictReader(corpus)] == ["fox", "npr", "hpo"]
    assert "<html" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("frame", [pa.Table.from_pylist, pandas.DataFrame, polars.DataFrame])
def test_tables_of_each_library_are_imported(store, frame):
    rows = [each.row() | {"date": each.day, "byline": None} for each in stories(1)]
    study = Study(store.data_dir)
    assert study.import_articles(frame(rows))[0].added == 3
    stored = study.sql("select url, title, published_on as date, text, byline from articles").to_pylist()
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
            "triptych.tasks.ingestion.processor,"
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
