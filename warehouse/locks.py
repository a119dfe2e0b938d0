"""File locks that exclude other threads and processes, and that the system frees when their holder dies."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

logger = logging.getLogger(__name__)


@contextmanager
def locked(path: Path, waiting_notice: str | None = None) -> Iterator[None]:
    """Hold the lock of a file. It is opened for reading, so that a read-only data folder can be locked too."""
    if not path.exists() and not os.access(path.parent, os.W_OK):
        yield  # Nobody who can write has ever taken this lock.
        return
    descriptor = os.open(path, os.O_CREAT | (os.O_RDWR if os.access(path, os.W_OK) else os.O_RDONLY), 0o666)
    try:
        if waiting_notice and not _take_at_once(descriptor):
            logger.info(waiting_notice)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def is_locked(path: Path) -> bool:
    """Tell whether someone holds the lock of a file just now."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return not _take_at_once(file.fileno())
    return False


def _take_at_once(descriptor: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
