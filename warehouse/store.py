"""The private store. One open DuckDB client locks out all others, so each opens it briefly, under a file lock."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from uuid import uuid4

from triptych.config.errors import TriptychError
from triptych.warehouse.connection import connect, log_of
from triptych.warehouse.locks import locked
from triptych.warehouse.migrations import apply_migrations, create_views, is_current
from triptych.warehouse.scratch import flush, link_or_copy, replacing, scratch_folder
from triptych.warehouse.session import Session


class Store:
    """The private database of a data folder."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir.expanduser().resolve()
        self.folder = self.data_dir / "store"
        self.path = self.folder / "store.duckdb"
        self._revision_file = self.folder / "revision"

    @classmethod
    def open(cls, data_dir: Path) -> Self:
        """Return the store of a data folder that has one, migrated if it is older."""
        store = cls.existing(data_dir)
        with store.reading_migrated():
            return store

    @classmethod
    def existing(cls, data_dir: Path) -> Self:
        """Return the store without opening it. The caller begins with `reading_migrated`, and so opens it only once."""
        store = cls(data_dir)
        if not store.path.exists():
            raise TriptychError(
                f"There is no warehouse in {store.data_dir} yet. "
                "Fill one with `triptych run` or `triptych import`, or name another folder with --data-dir."
            )
        return store

    @property
    def is_writable(self) -> bool:
        """Tell whether this user may change the store."""
        return os.access(self.folder, os.W_OK) and os.access(self.path, os.W_OK)

    def create_if_absent(self, save_settings: Callable[[Session], None]) -> bool:
        """Make the store, whole or not at all, unless the folder has one. Returns whether it did."""
        if self.path.exists():
            return False
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.exclusive():
            if self.path.exists():
                return False
            with replacing(self.path, self.folder) as draft, connect(draft) as session:
                session.connection.begin()
                apply_migrations(session)
                save_settings(session)
                create_views(session)
                session.connection.commit()
                session.connection.execute("checkpoint")
        return True

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Open the store for quick queries. Everyone else waits meanwhile."""
        with self.exclusive(), connect(self.path, read_only=True) as session:
            yield session

    @contextmanager
    def reading_migrated(self) -> Iterator[Session]:
        """Open the store for reading, after any migration that is due."""
        with self.reading() as session:
            if is_current(session):
                yield session
                return
        with self.writing() as session:
            apply_migrations(session)
            create_views(session)
        with self.reading() as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """Open one transaction, which is on disk when the block ends."""
        self.require_writable()
        with self.exclusive():
            self._revision_file.unlink(missing_ok=True)
            self._detach_from_snapshots()
            with connect(self.path) as session:
                session.connection.begin()
                yield session
                session.connection.commit()

    @contextmanager
    def writing_batch(self) -> Iterator[Session]:
        """Open a run's transaction. Runs queue among themselves, so a person waits for one batch at most."""
        with self.lock("landing"), self.writing() as session:
            yield session

    @contextmanager
    def snapshot(self, *, expects_writers: bool = False) -> Iterator[Session]:
        """Open the store as it is now, for slow queries that keep nobody waiting.

        The snapshot is a hard link, and the first to write meanwhile makes the copy. Where people are writing all the
        time, copying at once spares them that wait.
        """
        with scratch_folder(self.folder) if self.is_writable else TemporaryDirectory() as folder:
            file = Path(folder) / self.path.name
            with self.exclusive():
                (shutil.copyfile if expects_writers or not self.is_writable else link_or_copy)(self.path, file)
                if log_of(self.path).exists():
                    shutil.copyfile(log_of(self.path), log_of(file))
            with connect(file, read_only=True) as session:
                yield session

    def revision(self) -> str:
        """Return a value that changes with every write, without opening the database.

        Each writer deletes a file that holds a random value, because two writes may leave the same size and time.
        Those count too, for a store that was restored or changed by another program.
        """
        with self.exclusive():
            if not (self._revision_file.exists() and self._revision_file.stat().st_size):
                self._revision_file.write_text(uuid4().hex)
            return f"{self._revision_file.read_text()} {size_and_time(self.path)} {size_and_time(log_of(self.path))}"

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Give sole use of the store's file. Whoever waits holds a second lock, so the last user cannot cut in."""
        with ExitStack() as held:
            with self.lock("next"):
                held.enter_context(self.lock("store"))
            yield

    def lock(self, name: str, waiting_notice: str | None = None) -> AbstractContextManager[None]:
        """Exclude the other threads and processes that take the lock of this name."""
        return locked(self.folder / f"{name}.lock", waiting_notice)

    def require_writable(self) -> None:
        """Refuse a store that this user may only read."""
        if not self.is_writable:
            raise TriptychError(
                f"The data folder {self.data_dir} is read-only for you, and this needs to write to it, if only to "
                "upgrade it. Get permission to write there, or copy the folder and name the copy with --data-dir."
            )

    def _detach_from_snapshots(self) -> None:
        """Move to a copy of the file if a snapshot has a hard link to it."""
        if self.path.stat().st_nlink > 1:
            with replacing(self.path, self.folder) as draft:
                shutil.copy(self.path, draft)
            flush(self.folder)


def size_and_time(file: Path) -> str:
    """Return a file's size and its time of modification, or "absent"."""
    with suppress(FileNotFoundError):
        return f"{file.stat().st_size} {file.stat().st_mtime_ns}"
    return "absent"
