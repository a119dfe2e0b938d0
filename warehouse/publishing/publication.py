"""One publication: the views that have changed are written again, and triptych.duckdb is made to show them."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from triptych.config.fingerprint import fingerprint
from triptych.warehouse.connection import log_of
from triptych.warehouse.publishing.analysts_file import define_views, published_path
from triptych.warehouse.publishing.inputs import inputs_of
from triptych.warehouse.publishing.parquet import ParquetFolder
from triptych.warehouse.scratch import replacing
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store

_HEADER_BYTES = 3 * 4096


@dataclass
class _Note:
    """What the last publication did."""

    store_state: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    """By view, a fingerprint of all that it read."""
    views: list[Row] = field(default_factory=list)
    definitions: str = ""
    """A fingerprint of the views as they were last defined in triptych.duckdb."""
    file_state: str = ""


def publish(store: Store, *, expects_writers: bool = False) -> None:
    """Bring what analysts see level with the store. Only what has changed is written."""
    note_file, folder = store.folder / "publication.json", ParquetFolder(store)
    with store.lock("publishing"):
        note = _read_note(note_file)
        before = asdict(note)
        with store.exclusive():
            store_state = _state_of(store.path)
        if note.store_state != store_state or not all(map(folder.has, note.inputs)):
            with store.snapshot(expects_writers=expects_writers) as session:
                views = session.rows("store/published_views")
                inputs = inputs_of(session, [view["name"] for view in views])
                changed = [name for name in inputs if inputs[name] != note.inputs.get(name) or not folder.has(name)]
                folder.write(session, changed)
            note.store_state, note.inputs, note.views = store_state, inputs, views
        folder.remove_superseded()
        _define_views_if_needed(store, folder, note)
        if asdict(note) != before:
            with replacing(note_file, store.folder) as draft:
                draft.write_text(json.dumps(asdict(note)))


def _define_views_if_needed(store: Store, folder: ParquetFolder, note: _Note) -> None:
    """The file is opened only after an upgrade, a change of panels, a move, or an analyst's own change to it."""
    definitions, file = fingerprint(folder.path, note.views), published_path(store)
    is_outdated = definitions != note.definitions
    if (is_outdated or note.file_state != _stamp(file)) and define_views(store, folder, note.views, is_outdated):
        note.definitions, note.file_state = definitions, _stamp(file)


def _read_note(file: Path) -> _Note:
    with suppress(FileNotFoundError, ValueError, TypeError):
        return _Note(**json.loads(file.read_bytes()))
    return _Note()


def _state_of(database: Path) -> str:
    """Changes with every commit, because DuckDB counts its checkpoints in the file's headers."""
    with database.open("rb") as file:
        return f"{sha256(file.read(_HEADER_BYTES)).hexdigest()} {_stamp(log_of(database))}"


def _stamp(file: Path) -> str:
    with suppress(FileNotFoundError):
        return f"{file.stat().st_size} {file.stat().st_mtime_ns}"
    return "absent"
