"""Writes approved triplets or candidates to a file, a folder or a stream."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import IO, Literal

from triptych.config.errors import TriptychError, UsageError
from triptych.tasks.export.destination import destination
from triptych.tasks.export.formats import write_csv, write_json_lines
from triptych.warehouse.exporting import Export, Selection, exporting
from triptych.warehouse.publishing import write_standalone_copy
from triptych.warehouse.store import Store

Format = Literal["csv", "jsonl", "parquet", "basil"]

_FORMAT_OF_SUFFIX: dict[str, Format] = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"}

logger = logging.getLogger(__name__)


def write_export(store: Store, what: str, selection: Selection, named: Format | None, output: Path | IO[str]) -> int:
    """Write the selected triplets or candidates, and return how many they are. An empty export replaces no file."""
    form = _format(named, output, selection.with_text)
    if what not in ("triplets", "candidates"):
        raise UsageError(f"Export triplets, candidates or database, not {what!r}")
    if what == "triplets":
        if selection.status not in (None, "approved"):
            raise UsageError(f"Triplets are all approved. Use `export candidates --status {selection.status}`")
        selection = replace(selection, status="approved")
    advice = "Approve some in `triptych serve`, or export candidates" if what == "triplets" else "Align first"
    nothing = f"There are no such {what}. {advice}, or loosen the filters."
    with exporting(store, selection) as export:
        if not isinstance(output, Path):
            _write_stream(export, form, output)
        elif not export.candidates and output.expanduser().is_file():
            raise TriptychError(f"{nothing} {output} is left as it was.")
        else:
            with destination(output, store, is_folder=form == "basil") as draft:
                _write_path(export, form, draft)
    if not export.candidates:
        logger.warning(nothing)
    return export.candidates


def write_database(store: Store, selection: Selection, output: Path | IO[str]) -> int:
    """Write every published view as a table of one DuckDB file, and return how many they are."""
    if selection != Selection(status=None) or not isinstance(output, Path):
        raise UsageError("The database is exported whole, with its texts. Give it --output, and no other option")
    with destination(output, store, is_folder=False) as draft:
        return write_standalone_copy(store, draft)


def _format(named: Format | None, output: Path | IO[str], with_text: bool) -> Format:
    form = named or (_FORMAT_OF_SUFFIX.get(output.suffix.lower()) if isinstance(output, Path) else "csv")
    if form not in ("csv", "jsonl", "parquet", "basil"):
        raise UsageError(f"Give --format, or end {output} in .csv, .jsonl or .parquet")
    if not isinstance(output, Path) and form not in ("csv", "jsonl"):
        raise UsageError(f"--format {form} needs --output")
    if form == "basil" and not with_text:
        raise UsageError("BASIL's layout is made of sentences. Use --no-text with csv, jsonl or parquet")
    return form


def _write_path(export: Export, form: Format, path: Path) -> None:
    if form == "parquet":
        export.write_parquet(path)
    elif form == "basil":
        from triptych.tasks.basil.exporting import write_basil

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
