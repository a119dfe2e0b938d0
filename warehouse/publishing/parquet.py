"""The published rows, as Parquet files that can be replaced under a running query.

DuckDB opens a Parquet file by name several times in one query, so a name must keep its content. Each publication of a
view therefore gets a new folder, and one rename of a link makes it the current one:

    published/articles -> .versions/articles.20
    published/.versions/articles.20/20/2019-03.<hash>.parquet
    published/.versions/articles.20/17 -> ../articles.17/17

A query lists `published/articles/**/*.parquet`, and `**` does not follow the links inside. So it finds the current
files alone, while a query that has listed those of version 17 can still open them. A copy of the folder that
follows links would have the rows of both, so a marker is laid out in the same way, and each view counts it first.
"""

import glob
import shutil
import time
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from triptych.warehouse.connection import literal, quoted
from triptych.warehouse.scratch import flush, link_or_copy, scratch_folder
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

GRACE_SECONDS = 600
"""How long a running query can go on opening the files that it has listed."""

_MARKER = "If the data folder was moved or copied, run `triptych status` on it.parquet"


class ParquetFolder:
    """The folder `published` of a data folder."""

    def __init__(self, store: Store) -> None:
        self.path = store.data_dir / "published"
        self._versions = self.path / ".versions"
        self._marker = self.path / ".marker"
        self._store = store

    @property
    def marker_pattern(self) -> str:
        """Return a pattern that finds exactly one row, as long as the folder's links are links."""
        return f"{glob.escape(str(self._marker))}/**/{_MARKER}"

    @property
    def has_marker(self) -> bool:
        """Tell whether the marker is in place."""
        return self._marker.is_symlink() and (self._marker / "file" / _MARKER).exists()

    def pattern(self, view: str) -> str:
        """Return the pattern that finds the current files of a view."""
        return f"{glob.escape(str(self.path / view))}/**/*.parquet"

    def relative_patterns(self, view: str) -> list[str]:
        """Return the pattern of a view as it would be written in each of the folders above `published`."""
        parts = self.pattern(view).split("/")
        return ["/".join(parts[start:]) for start in range(1, len(self.path.parts))]

    def has(self, view: str) -> bool:
        """Tell whether a view has current files."""
        return (self.path / view).is_symlink() and (self.path / view).exists()

    def write(self, session: Session, views: Sequence[str]) -> None:
        """Write new versions of these views, and then make them all current."""
        version = str(time.time_ns())
        self._versions.mkdir(parents=True, exist_ok=True)
        with scratch_folder(self._store.folder) as scratch:
            for view in views:
                files = scratch / view / version
                files.mkdir(parents=True)
                if view == "articles":
                    self._write_articles(session, files)
                else:
                    session.execute_template(
                        "publishing/write_view", view=quoted(view), file=literal(files / "rows.parquet")
                    )
                for file in files.iterdir():
                    flush(file)
            for view in views:
                self._make_current(view, scratch / view, version)
            if not self.has_marker:
                self._write_marker(session, scratch / "marker")

    def remove_superseded(self) -> None:
        """Delete the versions that no query can still be reading."""
        for view in {folder.name.partition(".")[0] for folder in self._versions.glob("*.*")}:
            versions = self._versions_of(view)
            current = (self.path / view).resolve()
            for folder, successor in pairwise(versions):
                written = (successor / _number_of(successor)).stat().st_mtime
                if time.time() - written > GRACE_SECONDS and folder != current:
                    # A link that leads nowhere would fail a backup that follows links.
                    for link in filter(Path.is_symlink, (later / _number_of(folder) for later in versions)):
                        link.unlink()
                    shutil.rmtree(folder)

    def _write_marker(self, session: Session, draft: Path) -> None:
        (draft / "file").mkdir(parents=True)
        (draft / "link").symlink_to("file")
        session.execute_template("publishing/write_view", view="range(1)", file=literal(draft / "file" / _MARKER))
        flush(draft / "file" / _MARKER)
        shutil.rmtree(self._versions / "marker", ignore_errors=True)
        self._link(self._marker, draft.rename(self._versions / "marker"), draft)

    def _write_articles(self, session: Session, files: Path) -> None:
        """Write a file for each month, named after its content, so that a new day rewrites one month's texts."""
        current = {file.name: file for folder in self._current_folders("articles") for file in folder.iterdir()}
        names = {row["month"]: f"{row['month']}.{row['content']}.parquet" for row in session.rows("publishing/months")}
        for name in current.keys() & names.values():
            link_or_copy(current[name], files / name)
        if changed := [month for month, name in names.items() if name not in current]:
            parts = files.parent / "parts"
            session.execute_template("publishing/write_months", condition=_in_months(changed), folder=literal(parts))
            for month in changed:
                (part,) = (parts / f"month={month}").iterdir()
                part.rename(files / names[month])
            shutil.rmtree(parts)
        if not names:
            session.execute_template("publishing/write_view", view="articles", file=literal(files / "rows.parquet"))

    def _make_current(self, view: str, draft: Path, version: str) -> None:
        for older in self._versions_of(view):
            number = _number_of(older)
            (draft / number).symlink_to(Path("..", older.name, number))
        self._link(self.path / view, draft.rename(self._versions / f"{view}.{version}"), draft)

    def _link(self, name: Path, folder: Path, unused: Path) -> None:
        """Point a name at a folder in one step, by way of a link at an unused path."""
        unused.symlink_to(folder.relative_to(self.path))
        if not name.is_symlink():  # A copy of the data folder may have followed the links.
            shutil.rmtree(name, ignore_errors=True)
        unused.replace(name)

    def _current_folders(self, view: str) -> list[Path]:
        return [folder for folder in (self.path / view).iterdir() if not folder.is_symlink()] if self.has(view) else []

    def _versions_of(self, view: str) -> list[Path]:
        return sorted(self._versions.glob(f"{glob.escape(view)}.*"))


def _number_of(version: Path) -> str:
    return version.name.partition(".")[2]


def _in_months(months: Sequence[str]) -> str:
    """Return the condition for some months. The range lets DuckDB skip other months' compressed texts."""
    listed = f"month in ({', '.join(map(literal, months))})"
    if "undated" in months:
        return listed
    return f"{listed} and published_on between '{min(months)}-01' and last_day(date '{max(months)}-01')"
