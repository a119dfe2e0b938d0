"""Where an export goes: whole or not at all, and never over the warehouse or a folder's files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from triptych.config.errors import TriptychError
from triptych.warehouse.store import Store


@contextmanager
def destination(output: Path, store: Store, *, is_folder: bool) -> Iterator[Path]:
    """Lends a path to write, which takes the output's place when the block ends."""
    target = output.expanduser().resolve()
    if problem := _problem(target, store, is_folder):
        raise TriptychError(f"Cannot export to {output}: {problem}. Give another --output.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = TemporaryDirectory(dir=target.parent, prefix=".triptych-export-")
    except OSError as error:
        raise TriptychError(f"Cannot export to {output}: {error.strerror}. Give another --output.") from error
    with scratch as folder:
        draft = Path(folder) / "draft"
        yield draft
        draft.replace(target)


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
