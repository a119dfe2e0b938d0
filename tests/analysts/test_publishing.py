import resource
import shutil
import subprocess
import sys
from datetime import date

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.analysts import everything_published, published
from support.curation import approve_stories, fill, members_for, reject
from support.news import stories, story, triplet
from support.product import rows
from support.warehouse import align, land, new_store
from triptych import Study
from triptych.warehouse import migrations
from triptych.warehouse.curation.articles import Correction, correct
from triptych.warehouse.publishing import parquet, publish, published_path
from triptych.warehouse.publishing.parquet import ParquetFolder
from triptych.warehouse.session import sql_files
from triptych.warehouse.store import Store


def test_every_view_is_published_with_its_rows_and_types_and_the_texts_of_rejected_articles(store):
    fill(store, [*stories(2), story("fox", 9).but(text="é😀e\u0301 \nEnd")])
    approve_stories(store, triplet(0))
    publish(store)
    for view, published_rows in everything_published(store).items():
        assert published_rows == rows(store, f"from {view} order by all")
        types = f"select column_name, column_type from (describe {view})"
        assert published(store, types) == rows(store, types)


def test_a_data_folder_can_be_copied_or_moved_to_any_name(store, tmp_path):
    fill(store, stories(1))
    publish(store)
    land(store, triplet(1))
    publish(store)
    copy = Store(shutil.copytree(store.data_dir, tmp_path / "Ann's [1] a=b*"))
    land(copy, triplet(2))
    publish(copy)
    moved = Store(store.data_dir.rename(tmp_path / "moved"))
    publish(moved)
    assert [published(each, "select count(*) from articles") for each in (copy, moved)] == [[(9,)], [(6,)]]


@pytest.mark.parametrize("keeps_links", [True, False])
def test_a_copy_never_shows_the_originals_rows_and_says_what_to_run(store, tmp_path, keeps_links):
    land(store, triplet(0))
    publish(store)
    copy = Store(shutil.copytree(store.data_dir, tmp_path / "elsewhere" / "data", symlinks=keeps_links))
    land(store, triplet(1))
    publish(store)
    for query in ("select count(*) from articles", "select title from articles limit 1", "from decisions"):
        with pytest.raises(duckdb.Error, match="run `triptych status"):
            published(copy, query)
    both = f"attach '{published_path(copy)}' as other (read_only); select count(*) from other.articles"
    with pytest.raises(duckdb.Error, match="run `triptych status"):
        published(store, both)
    publish(copy)
    assert published(store, f"{both} union all select count(*) from articles order by all") == [(3,), (6,)]
    assert published(copy, "select count(*) from duckdb_sequences()") == [(1,)]


def test_a_moved_folder_and_a_backup_that_followed_links_say_what_to_run(store, tmp_path):
    for event in range(2):
        land(store, triplet(event))
        publish(store)
    moved = Store(store.data_dir.rename(tmp_path / "moved"))
    with pytest.raises(duckdb.Error, match="run `triptych status"):
        published(moved, "from articles")
    shutil.copytree(moved.data_dir, store.data_dir)
    with pytest.raises(duckdb.Error, match="run `triptych status"):
        published(store, "select count(*) from articles")
    publish(store)
    assert published(store, "select count(*) from articles") == [(6,)]


def test_an_exported_database_needs_no_other_file(store, tmp_path):
    fill(store, stories(2))
    expected = rows(store, "from articles order by all")
    Study(store.data_dir).export(tmp_path / "alone.duckdb", "database")
    shutil.rmtree(store.data_dir)
    with duckdb.connect(tmp_path / "alone.duckdb") as client:
        assert client.execute("from articles order by all").fetchall() == expected


def test_a_running_query_can_still_open_the_files_that_it_has_listed(store, monkeypatch):
    fill(store, stories(1))
    publish(store)
    listed = [file for (file,) in published(store, f"from glob('{ParquetFolder(store).pattern('articles')}')")]
    for event in (1, 2):
        land(store, triplet(event))
        publish(store)
    assert published(store, f"select count(*), (select count(*) from articles) from read_parquet({listed})") == [(3, 9)]
    monkeypatch.setattr(parquet, "GRACE_SECONDS", -1)
    publish(store)
    assert len(list(store.data_dir.glob("published/.versions/articles.*"))) == 1
    assert all(path.exists() for path in store.data_dir.glob("published/.versions/*/*"))
    assert published(store, "select count(*) from articles") == [(9,)]


def test_a_new_view_with_a_comment_is_published_with_its_comments(store):
    publish(store)
    with store.writing() as session:
        session.connection.execute(
            """create view "order" as select 1 as "select"; create view private as select 2;
            comment on view "order" is 'It''s new.'; comment on column "order"."select" is 'One.'"""
        )
    publish(store)
    assert published(store, 'from "order"') == [(1,)]
    assert published(store, "select comment from duckdb_views() where view_name in ('order', 'private')") == [
        ("It's new.",)
    ]


def test_only_the_months_and_views_that_have_changed_are_written(store):
    def files():
        return {file.stat().st_ino for file in store.data_dir.glob("published/.versions/*/*/*.parquet")}

    fill(store, [*triplet(0), *triplet(1, date(2019, 7, 15))])
    publish(store)
    before, stamp = files(), published_path(store).stat().st_mtime_ns
    publish(store)
    assert files() == before
    land(store, [story("fox", 2)])
    publish(store)
    new = [file for file in store.data_dir.glob("published/[a-z]*/*/*.parquet") if file.stat().st_ino not in before]
    assert [file.name[:7] for file in new if file.parts[-3] in ("articles", "outlets")] == ["2019-03"]
    assert published_path(store).stat().st_mtime_ns == stamp


def test_a_view_is_published_again_when_a_table_behind_its_macro_changes(store):
    with store.writing() as session:
        session.connection.execute(
            """create table deep as select 1 as n; create macro between_them() as table from deep;
            create view shown as from between_them(); comment on view shown is 'A number.'"""
        )
    publish(store)
    with store.writing() as session:
        session.connection.execute("update deep set n = 2")
    publish(store)
    assert published(store, "from shown") == [(2,)]


def test_a_view_is_published_again_when_an_upgrade_changes_only_its_query(store, monkeypatch):
    publish(store)
    later = {"views": {"10_outlets": sql_files("views")["10_outlets"].replace(" name,", " 'New' as name,")}}
    monkeypatch.setattr(migrations, "sql_files", lambda folder: sql_files(folder) | later.get(folder, {}))
    publish(Store.open(store.data_dir))
    assert published(store, "select distinct name from outlets") == [("New",)]


def change(store, kind, event):
    if kind == "land":
        land(store, triplet(event + 8))
    elif kind == "recapture":
        land(store, [story("nyt", event, words=300)])
    elif kind == "limits":
        with store.writing() as session:
            session.connection.execute("update stored_settings set max_words = ?", [250 + 20 * event])
    elif kind == "align":
        align(store, no_filter=event % 2)
    else:
        members = members_for(store, triplet(event))
        if kind == "approve" and event % 2:
            approve_stories(store, triplet(event))
        with store.writing() as session:
            if kind == "approve" and not event % 2:
                reject(session, members, "Ben")
            elif kind == "correct":
                correct(session, members[0], Correction(date(2019, 3, 1 + event), event > 2), "Ada")


CHANGES = st.tuples(st.sampled_from(["land", "recapture", "limits", "align", "approve", "correct"]), st.integers(0, 5))


@settings(derandomize=True, deadline=None, max_examples=3, database=None)
@given(st.lists(st.lists(CHANGES, min_size=1, max_size=3), min_size=2, max_size=3))
def test_publishing_in_steps_equals_publishing_from_scratch(tmp_path_factory, steps):
    store = new_store(tmp_path_factory.mktemp("data"))
    fill(store, stories(6))
    publish(store)
    for changes in steps:
        for each in changes:
            change(store, *each)
        publish(store)
    in_steps = everything_published(store)
    shutil.rmtree(store.data_dir / "published")
    publish(store)
    assert in_steps == everything_published(store)


def publish_in_a_process(store, before="", **options):
    program = f"import os, pathlib\nfrom triptych.warehouse import publishing, store\n{before}\n"
    program += f"publishing.publish(store.Store(pathlib.Path({str(store.data_dir)!r})))"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, **options)


@pytest.mark.parametrize("renames", [0, 1, 3])
def test_a_kill_before_any_rename_leaves_a_whole_file_and_loses_nothing(store, renames):
    fill(store, stories(1))
    publish(store)
    with duckdb.connect(published_path(store)) as analyst:
        analyst.execute("pragma disable_checkpoint_on_shutdown; create table mine as select 7")
    land(store, triplet(1))
    dying = f"""
left, replace = [None] * {renames}, os.replace
os.replace = lambda *paths: left.pop() or replace(*paths) if left else os.kill(os.getpid(), 9)"""
    assert publish_in_a_process(store, dying).returncode == -9
    assert published(store, "select count(*) from articles") in ([(3,)], [(6,)])
    publish(store)
    assert published(store, "select count(*), (from mine) from articles") == [(6, 7)]
    assert not list(store.folder.glob("scratch/*"))


def test_a_full_disk_leaves_the_last_publication(store):
    fill(store, stories(1))
    publish(store)
    land(store, triplet(1))
    limit = 2000
    failed = publish_in_a_process(store, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert "NotPublished: What was done is stored" in failed.stderr
    assert f"Free some disk space for {store.data_dir}" in failed.stderr
    assert published(store, "select count(*) from articles") == [(3,)]
    publish(store)
    assert published(store, "select count(*) from articles") == [(6,)]
