"""Writes 07210ee.tar.xz: two data folders of invented articles, as that commit really stored them.

Run it with the Python of a checkout of that commit, whose test helpers it uses:

    PYTHONPATH=CHECKOUT/tests CHECKOUT/.venv/bin/python make_07210ee.py OUTPUT_FOLDER
"""

import io
import json
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from support.common_crawl import CommonCrawl
from support.curation import members_for
from support.news import story, write_jsonl
from support.sheets import mark, write_sheet
from support.studies import study_on
from triptych.app.web.accounts import Accounts
from triptych.tasks.export.formats import write_json
from triptych.warehouse.publishing import publish
from triptych.warehouse.querying import run_query
from triptych.warehouse.store import Store

QUOTATION = '\n"We will finish the budget before the recess, whatever it takes," Senator Maren Voss said.'


def reports(event):
    stories = (story(outlet, event) for outlet in ("fox", "nyt" if event % 2 else "gazette", "hpo"))
    return [each.but(text=each.text + QUOTATION) for each in stories]


def curated(folder):
    (file := folder / "outlets.toml").write_text('[gazette]\nname = "The Gazette"\ndomains = ["gazette.example"]\n')
    with CommonCrawl({"CC-MAIN-2019-13": [each.page() for event in range(4) for each in reports(event)]}) as server:
        study = study_on(folder / "data", server, panels="fox,centre=nyt+gazette,hpo", outlets=file, max_words=1500)
        study.import_articles(write_jsonl(folder / "own.jsonl", [*reports(4), *reports(5)]))
        study.run("2019-03-20", "2019-03-27")
    store = Store.open(folder / "data")
    approved, rejected, undone = (members_for(store, reports(event)) for event in range(3))
    study.decide(approved.candidate_id, "approve", by="Ada", event="A vote", entities=["Voss=liberal"])
    study.decide(rejected.candidate_id, "reject", by="Ben", reason="Two events")
    study.decide(undone.candidate_id, "approve", by="Ben")
    study.decide(undone.candidate_id, "undo", by="Ada")
    study.draw_sample("pilot", 3, status="pending", double_share=1)
    (judged, *_) = study.sql("select candidate_id from sample_candidates order by all")["candidate_id"].to_pylist()
    study.decide(judged, "approve", by="Ben")
    for name, kind in (("Cy", "annotated"), ("Di", "annotated"), ("Ed", "adjudicated")):
        write_sheet(store, approved, name, [mark(1, 0, 0, 4), mark(3, 1, 0, 4, "informational")], kind=kind)
    accounts = Accounts(store)
    accounts.set_password("Ben", "battery staple", "curator")
    accounts.set_password("Cy", "paper lantern")
    accounts.set_password("Ada", "correct horse")
    # Ada's account dates from before there were roles.
    (store.folder / "roles.json").write_text(json.dumps({"Ben": "curator", "Cy": "annotator"}))
    study.compare(min_confidence=0)
    study.export(folder / "shared.csv", text=False)
    publish(store)
    with duckdb.connect(store.data_dir / "triptych.duckdb") as analyst:
        views = analyst.sql("select view_name from duckdb_views() where not internal").fetchall()
        (folder / "rows.json").write_text(json.dumps({view: rows_of(store, view) for (view,) in views}))
        analyst.execute("create table notes as select 7 as n; create view best as from candidates where rank = 1")


def rows_of(store, view):
    with run_query(store, f"from {view}") as result:
        write_json(result.columns, result.rows, stream := io.StringIO())
    return json.loads(stream.getvalue())


def shared_domain(folder):
    (file := folder / "outlets.toml").write_text('[twin]\ndomains = ["foxnews.com"]\n')
    study = study_on(folder / "data", panels="fox,twin,hpo", outlets=file)
    study.import_articles(write_jsonl(folder / "own.jsonl", [story("fox", 0), story("hpo", 0)]))


def without_old_versions(member):
    """Only a query that was running could still read those."""
    path = Path(scratch, member.name)
    current = {link.resolve() for link in Path(scratch).glob("*/data/published/*")}
    is_old = (path.parent.name == ".versions" and path not in current) or (member.issym() and ".versions" in path.parts)
    return None if is_old else member


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, tarfile.open(Path(sys.argv[1], "07210ee.tar.xz"), "w:xz") as archive:
        for make in (curated, shared_domain):
            (folder := Path(scratch, make.__name__)).mkdir()
            make(folder)
            archive.add(folder, make.__name__, filter=without_old_versions)
