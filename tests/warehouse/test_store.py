import os
from threading import Thread

import pytest
from filelock import FileLock, Timeout

from support.news import stories, triplet, write_jsonl
from support.prefect_server import eventually
from support.product import rows
from support.warehouse import align, land
from triptych.config.errors import TriptychError
from triptych.warehouse import migrations
from triptych.warehouse.connection import log_of
from triptych.warehouse.querying import QUICK_ROWS, run_query
from triptych.warehouse.session import sql_files
from triptych.warehouse.store import Store


def test_a_later_migration_is_applied_once_and_keeps_what_is_stored(store, monkeypatch):
    land(store, stories(1))
    align(store)
    later = {"migrations": {"9999_later": "create table later as select 1 as n"}}
    monkeypatch.setattr(migrations, "sql_files", lambda folder: sql_files(folder) | later.get(folder, {}))
    for _ in range(2):
        assert rows(Store.open(store.data_dir), "select n, count(*) from later, candidates group by n") == [(1, 1)]
    monkeypatch.undo()
    with pytest.raises(TriptychError, match="newer Triptych"):
        Store.open(store.data_dir)


def test_a_query_is_the_first_to_open_an_older_store(store, monkeypatch):
    later = {"migrations": {"9999_later": "create table later as select 1 as n"}}
    monkeypatch.setattr(migrations, "sql_files", lambda folder: sql_files(folder) | later.get(folder, {}))
    assert rows(Store.existing(store.data_dir), "from later") == [(1,)]


def test_a_failed_transaction_leaves_nothing(store):
    land(store, stories(1))
    with pytest.raises(ZeroDivisionError), store.writing() as session:
        session.connection.execute("delete from stored_articles")
        raise ZeroDivisionError
    assert rows(store, "select count(*) from articles") == [(3,)]


def test_the_revision_changes_with_each_write_even_at_the_same_size_and_time_and_with_no_reading(store):
    before, times = store.revision(), store.path.stat()
    with store.reading(), store.lock("other"):
        pass
    assert store.revision() == before
    with store.writing():
        pass
    os.utime(store.path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert store.revision() != before


def test_a_long_query_keeps_no_writer_waiting(store):
    with run_query(store, f"from range({3 * QUICK_ROWS})") as result:
        next(result.rows)
        land(store, stories(1))
        assert len(list(result.rows)) == 3 * QUICK_ROWS - 1


@pytest.mark.parametrize("expects_writers", [False, True])
def test_a_snapshot_stays_as_it_was_while_another_process_writes(triptych, store, expects_writers):
    land(store, stories(1))
    write_jsonl(triptych.folder / "own.jsonl", triplet(1))
    with store.snapshot(expects_writers=expects_writers) as session:
        triptych("import", "own.jsonl")
        assert session.connection.execute("select count(distinct text) from articles").fetchall() == [(3,)]
    assert rows(store, "select count(*) from articles") == [(6,)]


def test_the_store_is_not_copied_for_a_snapshot_that_nobody_writes_beside(store):
    with store.snapshot():
        (file,) = store.folder.glob("scratch/*/store.duckdb")
        assert file.samefile(store.path)
    before = store.path.stat().st_ino
    land(store, stories(1))
    assert store.path.stat().st_ino == before


def test_a_killed_writers_commit_reaches_a_snapshot_and_outlives_it(store):
    with store.writing() as session:
        session.connection.execute("pragma disable_checkpoint_on_shutdown; update stored_settings set min_words = 7")
    assert log_of(store.path).stat().st_size
    with store.snapshot() as session:
        land(store, stories(1))
        assert session.connection.execute("select min_words from stored_settings").fetchall() == [(7,)]
    assert rows(store, "select min_words, count(*) from stored_settings, articles group by all") == [(7, 3)]


def test_someone_who_waits_for_the_store_comes_before_its_last_user(store):
    order = []

    def take_turn(who):
        with store.exclusive():
            order.append(who)

    def is_waiting():
        try:
            FileLock(store.folder / "next.lock", blocking=False).acquire().lock.release()
        except Timeout:
            return
        raise AssertionError

    person = Thread(target=take_turn, args=["person"])
    with store.exclusive():
        person.start()
        eventually(is_waiting)
    take_turn("run")
    person.join()
    assert order == ["person", "run"]


def test_working_folders_of_killed_runs_are_removed(store):
    abandoned = store.folder / "scratch" / "of-a-killed-run"
    abandoned.mkdir(parents=True)
    (abandoned / "half").touch()
    with store.snapshot(), store.snapshot():
        assert len(list(abandoned.parent.iterdir())) == 2
    assert not list(abandoned.parent.iterdir())
