"""Sets entities' leanings from a table with the columns entity and leaning."""

from dataclasses import dataclass, field
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.importing.report import left_out_warnings
from triptych.tasks.sources.article_files.articles import UnusableRow, text_of
from triptych.tasks.sources.article_files.columns import ARTICLE_COLUMNS, Columns
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import read_records
from triptych.warehouse.analysis import entities_named
from triptych.warehouse.curation.entities import LEANINGS, set_leanings
from triptych.warehouse.store import Store

COLUMNS = ("entity", "leaning")
MAX_ROWS = 100_000


@dataclass
class LeaningsReport:
    file: Path
    leanings: dict[str, str] = field(default_factory=dict)
    """By entity."""
    unusable: list[UnusableRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        """Returns the counts for the run's record."""
        return {"leanings_imported": len(self.leanings), "rows_unusable": len(self.unusable)}

    @property
    def summary(self) -> str:
        """Says in one line what was imported."""
        return f"{self.file}: {len(self.leanings):,} leanings imported, {len(self.unusable):,} rows left out."


def holds_leanings(path: Path) -> bool:
    """Tells whether a file is a table of leanings. One column is enough, so that a misnamed one gets its own error."""
    is_table = {".csv", ".tsv", ".txt"} & set(map(str.lower, path.suffixes[-2:]))
    return (
        bool(is_table)
        and not _has_columns(path, ARTICLE_COLUMNS)
        and any(_has_columns(path, [name]) for name in COLUMNS)
    )


def _has_columns(path: Path, columns: Columns | list[str]) -> bool:
    try:
        next(read_records(path, columns), None)
    except TriptychError:
        return False
    return True


def import_leanings(path: Path, store: Store) -> LeaningsReport:
    """Stores a table's leanings. A blank one changes nothing, so a list that is half filled in can be imported."""
    report = LeaningsReport(path)
    given = _read(report)
    with store.writing() as session:
        entities = entities_named(session, [spelling for _, spelling, _ in given])
        first_lines: dict[str, int] = {}
        for line, spelling, leaning in given:
            if not (entity := entities.get(spelling)):
                report.unusable.append(UnusableRow(line, f"no triplet has the entity “{spelling[:60]}”"))
            elif report.leanings.setdefault(entity, leaning) == leaning:
                first_lines.setdefault(entity, line)
            else:
                raise TriptychError(
                    f"{path}, lines {first_lines[entity]} and {line} give {entity} two leanings. Remove one."
                )
        set_leanings(session, report.leanings, f"{path.name} (imported)")
    report.unusable.sort(key=lambda row: row.line)
    if not report.leanings:
        why = f"line {report.unusable[0].line}: {report.unusable[0].problem}" if report.unusable else "all are blank"
        raise TriptychError(
            f"No leaning in {path} can be used ({why}). Give one of {', '.join(LEANINGS)} to names from `entities`."
        )
    report.warnings = left_out_warnings(str(path), report.unusable, store.data_dir)
    return report


def _read(report: LeaningsReport) -> list[tuple[int, str, str]]:
    given = []
    for number, record in enumerate(read_records(report.file, COLUMNS)):
        if number == MAX_ROWS:
            raise TriptychError(f"{report.file} has over {MAX_ROWS:,} rows, the most for leanings. Split it up.")
        try:
            if leaning := _leaning(record):
                given.append((record.line, " ".join(text_of(record, "entity").split()), leaning))
        except ValueError as problem:
            report.unusable.append(UnusableRow(record.line, str(problem)))
    return given


def _leaning(record: Record) -> str:
    if record.problem:
        raise ValueError(record.problem)
    leaning = text_of(record, "leaning").lower().rstrip(".")
    if leaning not in ("", *LEANINGS):
        raise ValueError(f"“{leaning[:40]}” is none of {', '.join(LEANINGS)}")
    return leaning
