"""Writes 3de8057.tar.xz: three data folders of invented articles, as that release really stored them.

Run it with the Python of a checkout of commit 3de8057, whose test helpers it uses:

    PYTHONPATH=CHECKOUT/tests CHECKOUT/.venv/bin/python make_3de8057.py OUTPUT_FOLDER
"""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from support.common_crawl import CommonCrawl
from support.curation import members_for
from support.news import stories, story, triplet, write_jsonl
from support.product import PROGRAM, Product
from support.sheets import mark, write_sheet
from support.warc import warc
from triptych.warehouse.publishing import publish
from triptych.warehouse.store import Store


def curated(product):
    with CommonCrawl({"CC-MAIN-2019-13": [each.page() for each in stories(3)]}) as server:
        product.set(index_url=server.url, archive_url=server.url)
        product("import", write_jsonl(product.folder / "own.jsonl", triplet(3)))
        product("run", "--from", "2019-03-20", "--to", "2019-03-27", "--max-words", 1500, "--window-days", 2)
    store = Store.open(product.data_dir)
    first, second = (members_for(store, triplet(event)) for event in range(2))
    product("decide", first.candidate_id, "approve", "--by", "Ada", "--event", "A vote", "--entity", "Voss=liberal")
    product("decide", second.candidate_id, "reject", "--by", "Ben", "--reason", "Two events")
    for name, kind in (("Cy", "annotated"), ("Di", "annotated"), ("Ed", "adjudicated")):
        write_sheet(store, first, name, [mark(1, 0, 0, 4), mark(3, 1, 0, 4, "informational")], kind=kind)
    command = [PROGRAM, "serve", "--set-password", "Ada"]
    subprocess.run(command, env=product.env, input="correct horse\n" * 2, text=True, start_new_session=True, check=True)
    publish(store)
    with duckdb.connect(product.data_dir / "triptych.duckdb") as analyst:
        views = analyst.sql("select view_name from duckdb_views() where not internal").fetchall()
        rows = {view: json.loads(product("sql", f"from {view}", "--format", "json").stdout) for (view,) in views}
        analyst.execute(
            """create table notes (id int primary key, parent int references notes (id));
            insert into notes values (1, null);
            create table published.mine as select 7 as n; create view best as from candidates where rank = 1"""
        )
    (product.folder / "rows.json").write_text(json.dumps(rows))


def mixed(product):
    product("demo")
    product("import", write_jsonl(product.folder / "own.jsonl", triplet(0)))
    product("align")


def own_outlet(product):
    (product.folder / "outlets.toml").write_text('[fox]\n[nyt]\n[gazette]\ndomains = ["gazette.example"]\n')
    fox, nyt, _ = triplet(0)
    gazette = story("hpo", 0).but(url="https://gazette.example/2019/03/20/a-vote")
    (product.folder / "own.warc.gz").write_bytes(warc([each.page() for each in (fox, nyt, gazette)]))
    product("run", "--warc", "own.warc.gz", "--outlets", "outlets.toml")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, tarfile.open(Path(sys.argv[1], "3de8057.tar.xz"), "w:xz") as archive:
        for make in (curated, mixed, own_outlet):
            make(Product(Path(scratch, make.__name__)))
            archive.add(Path(scratch, make.__name__), make.__name__)
