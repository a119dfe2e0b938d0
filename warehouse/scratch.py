"""Working folders on the warehouse's own disk, which do not pile up when their owner is killed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

_OWNER_LOCK = "owner.lock"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Lends an empty folder, and first removes any that killed processes have left."""
    root = parent / "scratch"
    root.mkdir(exist_ok=True)
    with ExitStack() as held:
        with FileLock(parent / "scratch.lock"):
            _remove_abandoned(root)
            # A sweep may take the folder between the release of its lock and its removal.
            folder = Path(held.enter_context(TemporaryDirectory(dir=root, ignore_cleanup_errors=True)))
            held.enter_context(FileLock(folder / _OWNER_LOCK))
        yield folder


@contextmanager
def replacing(target: Path, parent: Path) -> Iterator[Path]:
    """Lends a path to write, which then takes the target's place whole, or not at all."""
    with scratch_folder(parent) as folder:
        draft = folder / target.name
        yield draft
        flush(draft)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(target)


def flush(path: Path) -> None:
    """Waits until a file's content, or a folder's names, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def link_or_copy(source: Path, target: Path) -> None:
    """Makes a hard link to a file, or a copy where that cannot be done."""
    try:
        target.hardlink_to(source)
    except OSError:  # The file system has no hard links.
        shutil.copyfile(source, target)


def _remove_abandoned(root: Path) -> None:
    for folder in root.iterdir():
        with suppress(Timeout, FileNotFoundError), FileLock(folder / _OWNER_LOCK, blocking=False):
            shutil.rmtree(folder, ignore_errors=True)
