"""Opens a DuckDB file with the product's limits."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from triptych.config.errors import TransientError
from triptych.warehouse.session import Session

ROW_GROUP_SIZE = 8192
"""A commit may rewrite a whole row group. With the default size, that kept everyone waiting for seconds."""


class DatabaseFileError(TransientError):
    """DuckDB could not use a file. Its own message names the file, which may be an export on another disk."""

    def __str__(self) -> str:
        return (
            f"{self.args[0]}. Free some disk space where that file is, or close the program that has it open, "
            "and try again."
        )


def new_connection(spill_folder: str = "") -> duckdb.DuckDBPyConnection:
    """Return a connection with no file attached yet."""
    return duckdb.connect(
        config={
            "autoinstall_known_extensions": False,  # They are downloads.
            "memory_limit": "800MB",  # Blocks that were read once would otherwise fill the memory.
            "threads": min(4, os.cpu_count() or 1),
            # A checkpoint within a commit could fail a transaction that is already stored. Closing makes one instead.
            "checkpoint_threshold": "1TB",
            "temp_directory": spill_folder,
        }
    )


@contextmanager
def connect(path: Path, *, read_only: bool = False) -> Iterator[Session]:
    """Open a store's file."""
    options = "read_only" if read_only else f"row_group_size {ROW_GROUP_SIZE}"
    with file_errors(), new_connection(f"{path}.tmp") as connection:
        connection.execute(f"attach {literal(path)} as store ({options}); use store")
        yield Session(connection)


@contextmanager
def file_errors() -> Iterator[None]:
    """Turn DuckDB's failures to use a file into errors for the user."""
    try:
        yield
    except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as error:
        raise DatabaseFileError(first_line(error)) from error


def first_line(error: BaseException) -> str:
    """Return the start of DuckDB's message, without the JSON in which it wraps that of a failed write."""
    line = str(error).partition("\n")[0]
    if wrapped := re.search(r'"exception_message":(".*?[^\\]")', line):
        with suppress(ValueError):
            return str(json.loads(wrapped[1]))
    return line


def log_of(database: Path) -> Path:
    """Return the path of a database's write-ahead log."""
    return database.with_name(f"{database.name}.wal")


def literal(value: object) -> str:
    """Return a value as a quoted string, for the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def quoted(*names: str) -> str:
    """Quote the parts of a name for SQL, and join them with dots."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)
