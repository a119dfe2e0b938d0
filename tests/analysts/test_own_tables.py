"""Set OLD_DUCKDB_PYTHON to a Python that has duckdb 1.x to make that the analyst's client."""

import os
import shutil
import subprocess
import sys
from itertools import count

import duckdb
import pytest

from support.analysts import Analyst, published
from support.news import triplet
from support.warehouse import land, new_store
from triptych.warehouse.publishing import publish, published_path


@pytest.fixture
def republish(store):
    events = count()

    def with_three_more_articles():
        land(store, triplet(next(events)))
        publish(store)

    with_three_more_articles()
    return with_three_more_articles


@pytest.fixture
def connect(store, republish):
    analysts = []

    def new_analyst(**options):
        analysts.append(Analyst(store, python=os.environ.get("OLD_DUCKDB_PYTHON", sys.executable), **options))
        return analysts[-1]

    yield new_analyst
    for analyst in analysts:
        analyst.process.kill()


def test_a_reader_sees_new_rows_without_reconnecting(republish, connect):
    reader = connect(read_only=True)
    assert reader("select count(text) from articles") == [[3]]
    republish()
    assert reader("select count(text) from articles") == [[6]]
    assert "base table" in reader("update articles set title = 'x'")


@pytest.mark.parametrize("ending", [Analyst.close, Analyst.kill])
def test_whatever_an_analyst_saves_outlives_publications_and_upgrades(store, republish, connect, ending, messages):
    analyst = connect()
    analyst.do(
        """create table notes (id int primary key, parent int references notes (id));
        insert into notes values (1, null);
        create schema published; create table published.mine as select 7; drop view outlets;
        create or replace view coverage as select 'my own'; create view total as select count(*) from articles"""
    )
    republish()
    analyst.do("insert into notes values (2, 1)")
    assert analyst("from total") == [[6]]
    ending(analyst)
    publish(new_store(store.data_dir, panels="right=fox,nyt,hpo"))
    assert published(store, "from notes order by id") == [(1, None), (2, 1)]
    assert published(store, "from published.mine, coverage, total") == [(7, "my own", 6)]
    assert published(store, "select count(*), (select count(right_url) from candidates) from outlets") == [(3, 0)]
    assert "your own coverage" in messages.text


def test_views_that_cannot_be_redefined_while_the_file_is_open_are_redefined_later(store, connect, messages):
    reader = connect(read_only=True)
    publish(new_store(store.data_dir, panels="right=fox,nyt,hpo"))
    assert "someone has it open" in messages.text
    reader.close()
    publish(store)
    assert published(store, "select right_url from candidates") == []


def test_a_connection_in_the_same_process_is_left_alone(store, republish):
    with duckdb.connect(published_path(store)) as notebook:
        notebook.execute("create table mine as select 7; checkpoint")
        republish()
        assert notebook.execute("select count(*), (from mine) from articles").fetchall() == [(6, 7)]


def test_a_copy_that_is_opened_by_the_originals_relative_path_says_what_to_run(store, republish, tmp_path):
    shutil.copytree(store.data_dir, tmp_path / "backup" / "data", symlinks=True)
    republish()
    program = """import duckdb; client = duckdb.connect(); client.execute("attach 'data/triptych.duckdb' (read_only)")
print(client.execute("select count(*) from triptych.articles").fetchall())"""
    command = [os.environ.get("OLD_DUCKDB_PYTHON", sys.executable), "-c", program]
    original, copy = (
        subprocess.run(command, cwd=folder, capture_output=True, text=True)
        for folder in (tmp_path, tmp_path / "backup")
    )
    assert original.stdout == "[(6,)]\n"
    assert "run `triptych status" in copy.stderr


def test_a_damaged_file_is_left_alone_and_named(store, republish, messages):
    published_path(store).write_text("Not a database.")
    publish(store)
    assert published_path(store).read_text() == "Not a database."
    assert "Give that file another name" in messages.text
