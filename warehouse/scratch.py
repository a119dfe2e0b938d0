"""Temporary folders that do not pile up when their owner is killed, and the one way to write a file atomically."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

UNFINISHED = "triptych-unfinished-"
"""How the name of a temporary folder begins outside the store. It is not hidden, so that users can see it."""

_OWNER_LOCK = "owner.lock"
_SECONDS_TO_TAKE_LOCK = 60


@contextmanager
def scratch_folder(store_folder: Path) -> Iterator[Path]:
    """Yield an empty temporary folder on the store's disk."""
    (root := store_folder / "scratch").mkdir(exist_ok=True)
    with _temporary_folder(root, "") as folder:
        yield folder


@contextmanager
def replacing(target: Path, store_folder: Path | None = None) -> Iterator[Path]:
    """Yield a path for a file or a folder, which takes the target's place when the block ends, whole or not at all.

    It lies in the store's scratch folder, or beside the target if no store is given.
    """
    if not store_folder:
        target.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(store_folder) if store_folder else _temporary_folder(target.parent, UNFINISHED) as folder:
        # Beside the target, a pattern such as **/*.csv must not find the draft.
        draft = folder / (target.name if store_folder else "draft")
        try:
            yield draft
            for written in (*draft.rglob("*"), draft):
                flush(written)
        except OSError as error:
            if error.errno and not error.filename:  # A failed write names no file, and so no disk.
                error.filename = str(target)
            raise
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)


def flush(path: Path) -> None:
    """Wait until a file's content, or a folder's names, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def link_or_copy(source: Path, target: Path) -> None:
    """Make a hard link to a file, or a copy where that cannot be done."""
    try:
        target.hardlink_to(source)
    except OSError:  # The file system has no hard links.
        shutil.copyfile(source, target)


def remove_abandoned(parent: Path, prefix: str = UNFINISHED) -> None:
    """Remove the temporary folders that killed processes have left. A living owner holds its folder's lock."""
    for folder in parent.glob(f"{prefix}*"):
        with suppress(OSError):  # It is locked, another user's, or gone already.
            is_empty = all(each.name == _OWNER_LOCK for each in folder.iterdir())
            if not is_empty or time.time() - folder.stat().st_mtime > _SECONDS_TO_TAKE_LOCK:
                with FileLock(folder / _OWNER_LOCK, blocking=False):
                    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _temporary_folder(parent: Path, prefix: str) -> Iterator[Path]:
    remove_abandoned(parent, prefix)
    # Another process may remove the folder between the release of its lock and its removal here.
    with (
        TemporaryDirectory(dir=parent, prefix=prefix, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, _OWNER_LOCK)),
    ):
        yield Path(folder)
