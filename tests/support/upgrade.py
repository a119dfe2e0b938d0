"""Data folders that earlier commits really wrote, with the rows that each of their views had."""

import io
import json
import tarfile
from pathlib import Path

from support.analysts import published
from triptych.tasks.export.formats import write_json
from triptych.warehouse.store import Store

REDEFINED = {"shared_reporting": "margin"}
"""Columns that views work out, and whose definition the changelog says has changed."""


def extract(commit, folder):
    with tarfile.open(Path(__file__).parents[1] / "upgrade" / f"{commit}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def assert_whole(folder):
    """Every old row is still in its view with every old column, and the view is published with all its rows."""
    store = Store.open(folder / "data")
    with store.reading() as session:
        for view, old_rows in json.loads((folder / "rows.json").read_text()).items():
            for row in old_rows:
                row.pop(REDEFINED.get(view), None)
            columns = ", ".join(f'"{name}"' for name in old_rows[0]) if old_rows else "*"
            result = session.connection.execute(f"select {columns} from {view}")
            write_json([column[0] for column in result.description], result.fetchall(), stream := io.StringIO())
            new_rows = json.loads(stream.getvalue())
            assert [row for row in old_rows if row not in new_rows] == [], view
            assert published(store, f"select count(*) from {view}") == [(len(new_rows),)], view
