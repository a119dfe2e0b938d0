"""Writes an output file or folder atomically, and never over the warehouse or a folder's files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from triptych.config.errors import DISK_FULL, TriptychError
from triptych.warehouse.scratch import remove_abandoned, replacing
from triptych.warehouse.store import Store


@contextmanager
def destination(output: Path, store: Store, *, is_folder: bool) -> Iterator[Path]:
    """Yield a path to write, which takes the output's place when the block ends."""
    target = output.expanduser().resolve()
    try:
        remove_abandoned(target)
        if problem := _problem(target, store, is_folder):
            raise TriptychError(f"Cannot export to {output}: {problem}. Give another --output.")
        with replacing(target) as draft:
            yield draft
    except OSError as error:
        if not error.filename or Path(error.filename).is_relative_to(store.folder):
            raise
        advice = f"Free some space on the disk of {target.parent}, or give" if error.errno in DISK_FULL else "Give"
        raise TriptychError(f"Cannot export to {output}: {error.strerror}. {advice} another --output.") from error


def _problem(target: Path, store: Store, is_folder: bool) -> str | None:
    is_database = target.name.lower().endswith((".duckdb", ".duckdb.wal"))
    is_inside = any(target.is_relative_to(store.data_dir / folder) for folder in ("store", "published"))
    if is_inside or (is_database and (target.exists() or target.parent == store.data_dir)):
        return "that name is a warehouse's"
    if not target.exists():
        return None
    if not is_folder:
        return None if target.is_file() else "it is not a plain file"
    if not target.is_dir():
        return "it is a file, and this format is a folder"
    if target == Path.cwd():
        return "it is the working folder"
    return "that folder is not empty" if any(target.iterdir()) else None
