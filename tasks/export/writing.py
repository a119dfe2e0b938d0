"""Writes approved triplets or candidates to a stream, or to a file or folder with their datasheet and study file."""

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import IO, Literal

from triptych.config.errors import TriptychError, UsageError
from triptych.tasks.export.datasheet import datasheet
from triptych.tasks.export.destination import destination
from triptych.tasks.export.formats import write_csv, write_json_lines
from triptych.tasks.export.study_file import study_file_of, study_text
from triptych.warehouse.exporting import Export, Provenance, Selection, exporting, provenance_of_study
from triptych.warehouse.publishing import write_standalone_copy
from triptych.warehouse.store import Store

Format = Literal["csv", "jsonl", "parquet", "basil"]
Output = str | IO[str]
"""A path as it was typed, since a final slash makes it a folder; or an open file."""

_FORMAT_OF_SUFFIX: dict[str, Format] = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"}

logger = logging.getLogger(__name__)


def write_export(store: Store, what: str, selection: Selection, named: Format | None, output: Output) -> int:
    """Write the selected triplets or candidates, and return how many they are. An empty export replaces no file."""
    is_folder = named == "basil" or _names_a_folder(output)
    form = _format(named, output, is_folder, selection.with_text)
    if what not in ("triplets", "candidates"):
        raise UsageError(f"Export triplets, candidates or database, not {what!r}")
    if what == "triplets":
        if selection.status not in (None, "approved"):
            raise UsageError(f"Triplets are all approved. Use `export candidates --status {selection.status}`")
        selection = replace(selection, status="approved")
    advice = "Approve some in `triptych serve`, or export candidates" if what == "triplets" else "Align first"
    nothing = f"There are no such {what}. {advice}, or loosen the filters."
    with exporting(store, selection) as export:
        if not isinstance(output, str):
            _write_stream(export, form, output)
        elif not export.candidates and Path(output).expanduser().is_file():
            raise TriptychError(f"{nothing} {output} is left as it was.")
        elif is_folder:
            _write_folder(store, export, form, Path(output))
        else:
            with destination(path := Path(output), store, is_folder=False) as draft:
                _write_path(export, form, draft)
                if export.candidates:
                    _write_beside(store, path, export.provenance(), selection, form)
    if not export.candidates:
        logger.warning(nothing)
    return export.candidates


def write_database(store: Store, selection: Selection, output: Output) -> int:
    """Write every published view as a table of one DuckDB file, and return how many they are."""
    if selection != Selection(status=None) or not isinstance(output, str):
        raise UsageError("The database is exported whole, with its texts. Give it --output, and no other option")
    with destination(path := Path(output), store, is_folder=False) as draft:
        tables = write_standalone_copy(store, draft)
        _write_beside(store, path, provenance_of_study(store), Selection(), "database")
    return tables


def _names_a_folder(output: Output) -> bool:
    return isinstance(output, str) and (output.endswith(("/", os.sep)) or Path(output).expanduser().is_dir())


def _format(named: Format | None, output: Output, is_folder: bool, with_text: bool) -> Format:
    implied = _FORMAT_OF_SUFFIX.get(Path(output).suffix.lower()) if isinstance(output, str) else "csv"
    form = named or ("parquet" if is_folder else implied)
    if form not in ("csv", "jsonl", "parquet", "basil"):
        raise UsageError(f"Give --format, or end {output} in .csv, .jsonl or .parquet, or in / for a folder")
    if not isinstance(output, str) and form not in ("csv", "jsonl"):
        raise UsageError(f"--format {form} needs --output")
    if form == "basil" and not with_text:
        raise UsageError("BASIL's layout is made of sentences. Use --no-text with csv, jsonl or parquet")
    return form


def _write_folder(store: Store, export: Export, form: Format, folder: Path) -> None:
    """Hugging Face looks for a dataset's card under the name README.md."""
    name = "articles" if form == "basil" else f"corpus.{form}"
    with destination(folder, store, is_folder=True) as draft:
        draft.mkdir()
        # Left empty, the folder can take the export once there is something to put in it.
        if export.candidates:
            _write_path(export, form, draft if form == "basil" else draft / name)
            provenance = export.provenance()
            study_file_of(draft / name).write_text(study_text(provenance), encoding="utf-8")
            (draft / "README.md").write_text(datasheet(provenance, export.selection, name, form), encoding="utf-8")


def _write_beside(store: Store, path: Path, provenance: Provenance, selection: Selection, form: str) -> None:
    with (
        destination(study_file_of(path), store, is_folder=False) as study_file,
        destination(path.with_name(f"{path.name}.datasheet.md"), store, is_folder=False) as sheet,
    ):
        study_file.write_text(study_text(provenance), encoding="utf-8")
        sheet.write_text(datasheet(provenance, selection, path.name, form), encoding="utf-8")


def _write_path(export: Export, form: Format, path: Path) -> None:
    if form == "parquet":
        export.write_parquet(path)
    elif form == "basil":
        from triptych.tasks.basil.writing import write_basil

        # The table last, because another query would end its stream of rows.
        gold, table = export.gold(), export.table(with_sentences=True)
        write_basil((dict(zip(table.columns, row, strict=True)) for row in table.rows), gold, path)
    else:
        # Without the byte order mark, Excel reads the system's encoding.
        with path.open("w", encoding="utf-8-sig" if form == "csv" else "utf-8", newline="") as stream:
            _write_stream(export, form, stream)


def _write_stream(export: Export, form: Format, stream: IO[str]) -> None:
    table = export.table()
    (write_csv if form == "csv" else write_json_lines)(table.columns, table.rows, stream)
