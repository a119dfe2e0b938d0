"""Publishes the store: the views that have changed are written again, and triptych.duckdb is made to show them."""

import json
import logging
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from triptych.config.errors import TransientError
from triptych.config.fingerprint import fingerprint
from triptych.warehouse.connection import DatabaseFileError, quoted
from triptych.warehouse.publishing.analysts_file import define_views, published_path
from triptych.warehouse.publishing.parquet import ParquetFolder
from triptych.warehouse.scratch import replacing
from triptych.warehouse.session import Row, Session, sql_text
from triptych.warehouse.store import Store, size_and_time

_COLUMNS_READ = {
    "text_sha256": "name <> 'text'",
    "is_compared": "true",
    "reading_id": "name = 'reading_id'",
    "matching_id": "name = 'matching_id'",
}
"""Which columns are read of a table that has one of these. A hash of a text is much quicker to read than the text."""

logger = logging.getLogger(__name__)


class NotPublished(TransientError):
    """The store has the work, and analysts do not see it yet."""


@dataclass
class _LastPublication:
    """The content of store/publication.json."""

    store_state: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    """By view, a fingerprint of all that it read."""
    views: list[Row] = field(default_factory=list)
    definitions: str = ""
    """A fingerprint of the views as they were last defined in triptych.duckdb."""
    file_state: str = ""


def publish(store: Store, *, expects_writers: bool = False) -> None:
    """Bring what analysts see up to date with the store. Only what has changed is written."""
    try:
        with store.lock("publishing"):
            _publish(store, expects_writers)
    except (OSError, DatabaseFileError) as error:
        cause = (error.strerror or error) if isinstance(error, OSError) else error.args[0]
        raise NotPublished(
            f"What was done is stored, but {published_path(store)} does not show it yet ({cause}). Free some disk "
            f"space for {store.data_dir}, or get permission to write there, and then run `triptych status`."
        ) from error


def publish_or_warn(store: Store) -> None:
    """Publish after work that is stored, and that has succeeded even if this fails."""
    try:
        publish(store)
    except NotPublished as error:
        logger.warning("%s", error)


def _publish(store: Store, expects_writers: bool) -> None:
    record, folder = store.folder / "publication.json", ParquetFolder(store)
    last = _read(record)
    before, revision = asdict(last), store.revision()
    if last.store_state != revision or not (folder.has_marker and all(map(folder.has, last.inputs))):
        with store.snapshot(expects_writers=expects_writers) as session:
            views = session.rows("store/published_views")
            inputs = _inputs_of(session, [view["name"] for view in views])
            changed = [name for name in inputs if inputs[name] != last.inputs.get(name) or not folder.has(name)]
            folder.write(session, changed)
        last.store_state, last.inputs, last.views = revision, inputs, views
    folder.remove_superseded()
    _define_views_if_needed(store, folder, last)
    if asdict(last) != before:
        with replacing(record, store.folder) as draft:
            draft.write_text(json.dumps(asdict(last)))


def _define_views_if_needed(store: Store, folder: ParquetFolder, last: _LastPublication) -> None:
    """Open triptych.duckdb only after an upgrade, a change of panels, a move, or an analyst's own change to it."""
    definitions, file = fingerprint(folder.path, last.views, sql_text("publishing/define_view")), published_path(store)
    is_outdated = definitions != last.definitions
    if (is_outdated or last.file_state != size_and_time(file)) and define_views(store, folder, last.views, is_outdated):
        last.definitions, last.file_state = definitions, size_and_time(file)


def _read(file: Path) -> _LastPublication:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return _LastPublication(**json.loads(file.read_bytes()))
    return _LastPublication()


def _inputs_of(session: Session, sources: Iterable[str]) -> dict[str, str]:
    """Return a fingerprint of all that each view reads, which is taken to be whatever its definition names."""
    objects = {row["name"]: row for row in session.rows("publishing/definitions")}

    @cache
    def named_by(name: str) -> set[str]:
        return set() if objects[name]["is_table"] else objects.keys() & re.findall(r"\w+", objects[name]["definition"])

    @cache
    def content(table: str) -> object:
        rules = (rule for column, rule in _COLUMNS_READ.items() if column in objects[table]["definition"])
        return session.execute_template("publishing/table_content", table=quoted(table), is_read=next(rules, "true"))

    def tables_read_by(source: str) -> list[str]:
        # The versions and the panels stand for the definitions, which DuckDB does not spell the same way twice.
        reached = [source, "schema_versions", "stored_outlets"]
        for name in reached:
            reached += sorted(named_by(name).difference(reached))
        # Its `state` stands for all that was found of the articles in the comparison's scope.
        reached += ["stored_scope"] if "scoped_articles" in reached else []
        return [name for name in reached if objects[name]["is_table"]]

    return {source: fingerprint(*map(content, tables_read_by(source))) for source in sources}
