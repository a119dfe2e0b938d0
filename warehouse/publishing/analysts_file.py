"""triptych.duckdb: views over the published Parquet files, beside whatever analysts have saved there.

The file is never replaced or copied, and nothing in it is touched but Triptych's own views. So no table of an
analyst's can be lost, and new rows reach a connection that is already open.
"""

import logging
from collections.abc import Sequence
from pathlib import Path

import duckdb

from triptych.config.fingerprint import fingerprint
from triptych.warehouse.connection import file_errors, first_line, literal, new_connection, quoted
from triptych.warehouse.publishing.parquet import ParquetFolder
from triptych.warehouse.scratch import replacing
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

_FOR_ANY_CLIENT = "storage_version 'v1.0.0'"

logger = logging.getLogger(__name__)


def published_path(store: Store) -> Path:
    """Return the path of the file that analysts open."""
    return store.data_dir / "triptych.duckdb"


def define_views(store: Store, folder: ParquetFolder, views: Sequence[Row], is_outdated: bool) -> bool:
    """Make the file if it is absent, and define in it the views that are outdated or missing. Returns success."""
    file = published_path(store)
    if not file.exists():
        with file_errors(), replacing(file, store.folder) as draft:
            _define(draft, _FOR_ANY_CLIENT, store, folder, views)
        return True
    try:
        if is_outdated or _lacks_a_view(file, views):
            _define(file, "read_write", store, folder, views)
    except duckdb.Error as error:
        is_open_elsewhere = isinstance(error, duckdb.ResourceInUseException) or "lock" in str(error).split()
        if is_outdated or not is_open_elsewhere:
            logger.warning(
                "The views in %s could not be brought up to date (%s). %s, and then run `triptych status`.",
                file,
                "someone has it open" if is_open_elsewhere else first_line(error),
                "Close it everywhere"
                if is_open_elsewhere
                else "Give that file another name if it is damaged, or free some disk space",
            )
        return False
    return True


def write_standalone_copy(store: Store, file: Path) -> int:
    """Write every published view as a table of a new DuckDB file, and return how many they are."""
    with store.snapshot() as session:
        session.connection.execute(f"attach {literal(file)} as analysts ({_FOR_ANY_CLIENT}, row_group_size 8192)")
        session.connection.execute("set preserve_insertion_order = false")
        views = session.rows("store/published_views")
        for view in views:
            name = quoted("analysts", "main", view["name"])
            session.connection.execute(f"create table {name} as from {quoted(view['name'])}")
            _comment(session, "table", name, view)
        session.connection.execute("checkpoint analysts; detach analysts")
    return len(views)


def _lacks_a_view(file: Path, views: Sequence[Row]) -> bool:
    with new_connection() as connection:
        connection.execute(f"attach {literal(file)} as analysts (read_only)")
        taken = {row["name"].lower() for row in Session(connection).rows("publishing/names_taken")}
    return any(view["name"] not in taken for view in views)


def _define(file: Path, options: str, store: Store, folder: ParquetFolder, views: Sequence[Row]) -> None:
    with new_connection() as connection:
        connection.execute(f"attach {literal(file)} as analysts ({options}); use analysts; begin")
        session = Session(connection)
        taken = session.rows("publishing/names_taken")
        theirs = {row["name"].lower() for row in taken if not row["is_ours"]}
        for row in taken:
            if row["is_ours"]:
                kind = "view" if row["schema_name"] == "main" else "table"
                connection.execute(f"drop {kind} {quoted(row['schema_name'], row['name'])}")
        for row in session.rows("publishing/labels"):
            connection.execute(f"drop sequence {row['sequence_name']}")
        label = f"triptych_{fingerprint(store.data_dir)}"
        connection.execute(f"create sequence {label}")
        advice = (
            "This file's data folder has been copied or moved. Close the file, and run `triptych status --data-dir "
            f"FOLDER` on the folder that holds it. If it has not, open it by the path {published_path(store)}."
        )
        check = {"marker": folder.marker_pattern, "label": label, "file": published_path(store), "advice": advice}
        for view in views:
            if view["name"] in theirs:
                logger.warning("%s has your own %s, which stays. Rename it to get Triptych's.", file, view["name"])
                continue
            name = quoted(view["name"])
            columns = ", ".join(quoted("published", column["name"]) for column in view["columns"])
            values = {key: literal(value) for key, value in (check | {"files": folder.pattern(view["name"])}).items()}
            values["relative_files"] = ", ".join(map(literal, folder.relative_patterns(view["name"])))
            session.execute_template("publishing/define_view", view=name, columns=columns, **values)
            _comment(session, "view", name, view)
        # Closing would do the same, but keep quiet about a full disk.
        connection.execute("commit; checkpoint")


def _comment(session: Session, kind: str, name: str, view: Row) -> None:
    statements = [f"comment on {kind} {name} is {literal(view['comment'])}"] + [
        f"comment on column {name}.{quoted(column['name'])} is {literal(column['comment'])}"
        for column in view["columns"]
        if column["comment"]
    ]
    session.connection.execute(";".join(statements))
