"""Writes an export to a stream, or to a file or folder with its datasheet and study file."""

import logging
import os
from pathlib import Path
from typing import IO, Literal

from triptych.config.errors import TriptychError, UsageError
from triptych.config.exports import ExportOptions
from triptych.tasks.export.datasheet import datasheet
from triptych.tasks.export.destination import destination
from triptych.tasks.export.formats import write_csv, write_json_lines
from triptych.tasks.export.study_file import study_file_of, study_text
from triptych.warehouse.exporting import Export, Provenance, exporting, provenance_of_study
from triptych.warehouse.publishing import write_standalone_copy
from triptych.warehouse.store import Store

Format = Literal["csv", "jsonl", "parquet", "basil"]
Output = str | IO[str]
"""A path as it was typed, since a final slash makes it a folder; or an open file."""

_FORMAT_OF_SUFFIX: dict[str, Format] = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"}

logger = logging.getLogger(__name__)


def write_export(store: Store, what: str, selection: ExportOptions, named: Format | None, output: Output) -> int:
    """Writes one of `EXPORT_KINDS`, and returns the number of groups. An empty export replaces no file."""
    is_folder = named == "basil" or _names_a_folder(output)
    form = _format(named, output, is_folder, selection.with_text)
    with exporting(store, what, selection) as export:
        if form == "basil" and not export.kind.has_triplets:
            raise UsageError(f"BASIL's layout holds triplets. Export {what} as csv, jsonl or parquet")
        nothing = f"There are no such {what}. {export.kind.advice}, or loosen the filters."
        if export.comparison:
            nothing = f"The comparison holds no event. {export.kind.advice}, or widen its scope."
            logger.info("The latest comparison or report is of %s.", export.comparison["scope"])
        if not isinstance(output, str):
            _write_stream(export, form, output)
        elif not export.groups and Path(output).expanduser().is_file():
            raise TriptychError(f"{nothing} {output} is left as it was.")
        elif is_folder:
            _write_folder(store, export, form, Path(output))
        else:
            with destination(path := Path(output), store, is_folder=False) as draft:
                _write_path(export, form, draft)
                if export.groups:
                    _write_beside(store, path, export.provenance(), form)
    if not export.groups:
        logger.warning(nothing)
    if export.withheld_columns:
        names = ", ".join(export.withheld_columns)
        logger.warning(f"These imported columns may hold the publishers' words, so they are left out: {names}.")
    return export.groups


def write_database(store: Store, selection: ExportOptions, output: Output) -> int:
    """Writes every published view as a table of one DuckDB file, and returns their number."""
    if selection != ExportOptions() or not isinstance(output, str):
        raise UsageError("The database is exported whole, with its texts. Give it --output, and no other option")
    with destination(path := Path(output), store, is_folder=False) as draft:
        tables = write_standalone_copy(store, draft)
        _write_beside(store, path, provenance_of_study(store), "database")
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
    """Writes the corpus, its study file and its datasheet, which Hugging Face reads as README.md."""
    name = "articles" if form == "basil" else f"corpus.{form}"
    with destination(folder, store, is_folder=True) as draft:
        draft.mkdir()
        # Left empty, the folder can take the export once there is something to put in it.
        if export.groups:
            _write_path(export, form, draft if form == "basil" else draft / name)
            provenance = export.provenance()
            study_file_of(draft / name).write_text(study_text(provenance), encoding="utf-8")
            (draft / "README.md").write_text(datasheet(provenance, name, form), encoding="utf-8")


def _write_beside(store: Store, path: Path, provenance: Provenance, form: str) -> None:
    with (
        destination(study_file_of(path), store, is_folder=False) as study_file,
        destination(path.with_name(f"{path.name}.datasheet.md"), store, is_folder=False) as sheet,
    ):
        study_file.write_text(study_text(provenance), encoding="utf-8")
        sheet.write_text(datasheet(provenance, path.name, form), encoding="utf-8")


def _write_path(export: Export, form: Format, path: Path) -> None:
    if form == "parquet":
        export.write_parquet(path)
    elif form == "basil":
        from triptych.tasks.basil.writing import write_basil

        # The table last, because another query would end its stream of rows.
        gold, table = export.gold(), export.table(for_basil=True)
        imported = [column.name for column in export.columns if column.imported_as]
        write_basil((dict(zip(table.columns, row, strict=True)) for row in table.rows), gold, imported, path)
    else:
        # Without the byte order mark, Excel reads the system's encoding.
        with path.open("w", encoding="utf-8-sig" if form == "csv" else "utf-8", newline="") as stream:
            _write_stream(export, form, stream)


def _write_stream(export: Export, form: Format, stream: IO[str]) -> None:
    table = export.table()
    (write_csv if form == "csv" else write_json_lines)(table.columns, table.rows, stream)
