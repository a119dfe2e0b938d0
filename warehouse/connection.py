"""Opens a DuckDB file with the product's limits."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from triptych.config.errors import TransientError
from triptych.warehouse.session import Session

ROW_GROUP_SIZE = 8192
"""A commit may rewrite a whole row group. With the default size, that kept everyone waiting for seconds."""


def new_connection(spill_folder: str = "") -> duckdb.DuckDBPyConnection:
    """Return a connection with no file attached yet."""
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,  # They are downloads.
            "memory_limit": "800MB",  # Blocks that were read once would otherwise fill the memory.
            "threads": min(4, os.cpu_count() or 1),
            "temp_directory": spill_folder,
        }
    )


@contextmanager
def connect(path: Path, *, read_only: bool = False) -> Iterator[Session]:
    """Open a store's file."""
    options = "read_only" if read_only else f"row_group_size {ROW_GROUP_SIZE}"
    try:
        with new_connection(f"{path}.tmp") as connection:
            connection.execute(f"attach {literal(path)} as store ({options}); use store")
            yield Session(connection)
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise TransientError(
            f"Cannot use the warehouse: {str(error).splitlines()[0]}. "
            "Free some disk space, or close the program that has opened the store folder, and try again."
        ) from error


def log_of(database: Path) -> Path:
    """Return the path of a database's write-ahead log."""
    return database.with_name(f"{database.name}.wal")


def literal(value: object) -> str:
    """Return a value as a quoted string, for the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"
