"""Reads the rows and the provenance of an export from a snapshot of the store, and finds texts for a rebuild."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

from triptych.config.errors import UsageError
from triptych.config.exports import EXPORT_KINDS, ExportKind, ExportOptions
from triptych.config.study import StudySettings
from triptych.warehouse.basil import gold_articles
from triptych.warehouse.connection import literal
from triptych.warehouse.panels import StoredPanels, stored_panels, triplet_panels
from triptych.warehouse.querying import QueryResult
from triptych.warehouse.samples import Sample, check_sample, read_samples
from triptych.warehouse.session import Row, Session, sql_text
from triptych.warehouse.store import Store
from triptych.warehouse.study import named_study

_FOR_BASIL = ("sentence_starts", "sentence_ends")
_NOT_EXPORTED = ("group_day", "line", *_FOR_BASIL)
_OF_A_SAMPLE = ("sample_place", "stratum", "weight")
_READ_BY_REBUILD = ("candidate_id", "position", "approved_by", "origin", "main_event", "entities")
_PUBLISHERS_TEXT = re.compile(r"text|(?:\w+_)?title")


@dataclass(frozen=True)
class ExportColumn:
    """A column of an export."""

    name: str
    type: str = "VARCHAR"
    """As DuckDB names it."""
    has_nulls: bool = True
    imported_as: str | None = None
    """For an imported column, its key in `articles.extra`."""


@dataclass(frozen=True)
class Provenance:
    """What an export holds, where its articles came from and how they were chosen."""

    kind: ExportKind
    selection: ExportOptions
    groups: int
    columns: list[ExportColumn]
    withheld_columns: list[str]
    study: StudySettings
    panels: StoredPanels
    versions: dict[str, list[str]]
    """Of each part of the code and each model, all that the study's runs have used, the earliest first."""
    contents: Row
    decisions: Counter[str]
    """Empty unless the groups are candidates."""
    years: list[Row]
    sources: list[Row]
    funnel: list[Row]
    partial_crawls: list[Row]
    has_listed_articles: bool
    samples: list[Sample]
    """The sample that is exported, or else all of the study's."""
    comparison: Row | None
    """In an export of the comparison, the row of `comparison_scope`."""

    @property
    def noun(self) -> str:
        """Returns what a group is called. Candidates are triplets if all are approved."""
        return "triplet" if self.kind.has_triplets and self.decisions["approved"] == self.groups else self.kind.unit

    @property
    def outlets_with_articles(self) -> list[str]:
        """Returns the keys of the outlets that the study has any article of, in the order of the panels."""
        stored = {key for row in self.funnel if row["stage"] in ("filter", "export") for key in row["by_outlet"]}
        return [key for key in self.panels.names if key in stored]

    @property
    def exported_outlets(self) -> list[str]:
        """Returns the keys of the outlets that the export has any article of, in the order of the panels."""
        return [key for key in self.panels.names if key in self.contents["outlets"]]


class Export:
    """The selected articles, in groups such as candidates or events.

    Attributes:
        groups: How many groups there are.
        columns: The kind's own, and then the imported ones.
        withheld_columns: The imported columns that an export without text leaves out, because they may hold some.
        comparison: In an export of the comparison, the row of `comparison_scope`.
    """

    def __init__(self, session: Session, kind: ExportKind, selection: ExportOptions) -> None:
        self.kind, self.selection, self._session = kind, selection, session
        if selection.sample:
            check_sample(session, selection.sample)
        session.execute(f"export/{kind.query}", **asdict(selection))
        self._id_column = f"^{kind.unit}_id$"
        (size,) = session.rows("export/size", id_column=self._id_column)
        self.groups: int = size["groups"]
        self._needs_stored_texts = selection.with_text and size["needs_stored_texts"]
        self.columns: list[ExportColumn] = []
        self.withheld_columns: list[str] = []
        self._choose_columns()
        is_comparison = kind.query == "comparison"
        self.comparison = session.rows("analysis/whole_view", view="comparison_scope")[0] if is_comparison else None

    def table(self, *, for_basil: bool = False) -> QueryResult:
        """Returns the names of the columns and a stream of the rows. BASIL's layout also needs sentence offsets."""
        result = self._session.connection.execute(self._query(*(_FOR_BASIL if for_basil else ())))
        columns = [column[0] for column in result.description]
        return QueryResult(columns, chain.from_iterable(iter(lambda: result.fetchmany(1000), [])))

    def write_parquet(self, path: Path) -> None:
        """Writes the rows as one Parquet file."""
        self._session.connection.execute(
            f"copy ({self._query()}) to {literal(path)} (format parquet, compression zstd, row_group_size 8192)"
        )

    def gold(self) -> dict[tuple[str, str], Row]:
        """Returns what the gold standard says of each article, by candidate id and article id."""
        return gold_articles(self._session)

    def provenance(self) -> Provenance:
        """Reads what the datasheet and the study file say."""
        session, has_triplets = self._session, self.kind.has_triplets
        versions: dict[str, dict[str, None]] = {}
        for row in session.rows("export/versions"):
            for part, version in json.loads(row["versions"]).items():
                versions.setdefault(part, {})[version] = None
        return Provenance(
            kind=self.kind,
            selection=self.selection,
            groups=self.groups,
            columns=self.columns,
            withheld_columns=self.withheld_columns,
            study=named_study(session),
            panels=stored_panels(session),
            versions={part: list(used) for part, used in versions.items()},
            contents=session.rows("export/contents", has_triplets=has_triplets)[0],
            decisions=Counter(session.rows("export/decisions")[0] if has_triplets else {}),
            years=session.rows("export/years", id_column=self._id_column),
            sources=session.rows("export/sources", has_triplets=has_triplets),
            funnel=session.rows("export/funnel"),
            partial_crawls=session.rows("export/partial_crawls"),
            has_listed_articles=session.rows("export/has_listed_articles")[0]["has_listed_articles"],
            samples=read_samples(session, self.selection.sample) if has_triplets else [],
            comparison=self.comparison,
        )

    def _choose_columns(self) -> None:
        own, with_text = [ExportColumn(**row) for row in self._session.rows("export/columns")], self.selection.with_text
        left_out = _NOT_EXPORTED + (() if self.selection.sample else _OF_A_SAMPLE)
        self.columns += [
            column
            for column in own
            if column.name not in left_out and (with_text or not _PUBLISHERS_TEXT.fullmatch(column.name))
        ]
        taken = {*(column.name for column in own), *_READ_BY_REBUILD}
        for row in self._session.rows("export/imported_columns"):
            # Without punctuation, a name is no formula to a spreadsheet and needs no escaping in SQL.
            name = re.sub(r"\W+", "_", row["name"].lower()).strip("_") or "column"
            while name in taken:
                name = f"imported_{name}"
            taken.add(name)
            if with_text or row["holds_labels"]:
                self.columns.append(ExportColumn(name, imported_as=row["name"]))
            else:
                self.withheld_columns.append(name)

    def _query(self, *more_columns: str) -> str:
        columns = [
            f'map_extract(extra, {literal(each.imported_as)})[1] as "{each.name}"' if each.imported_as else each.name
            for each in self.columns
        ]
        # A join decompresses every stored text, so it is made only when some are wanted.
        texts = f"select article_id, text from stored_articles where {self._needs_stored_texts}"
        return sql_text("export/rows").format(columns=", ".join([*columns, *more_columns]), texts=texts)


@contextmanager
def exporting(store: Store, what: str, selection: ExportOptions) -> Iterator[Export]:
    """Selects one of `EXPORT_KINDS` from a snapshot of the store. It refuses options that the kind does not take."""
    if not (kind := EXPORT_KINDS.get(what)):
        raise UsageError(f"Export {', '.join(EXPORT_KINDS)} or database, not {what!r}")
    for option, value in asdict(replace(selection, with_text=True)).items():
        if value is not getattr(ExportOptions, option) and f"${option}" not in sql_text(f"export/{kind.query}"):
            raise UsageError(f"--{option.replace('_', '-')} does not go with `export {what}`")
    if what == "triplets":
        if selection.status not in (None, "approved"):
            raise UsageError(f"Triplets are all approved. Use `export candidates --status {selection.status}`")
        selection = replace(selection, status="approved")
    with store.snapshot() as session:
        if kind.has_triplets:
            triplet_panels(session)
        yield Export(session, kind, selection)


def provenance_of_study(store: Store) -> Provenance:
    """Returns the provenance of all the approved triplets, of which a study of two panels has none."""
    with store.snapshot() as session:
        return Export(session, EXPORT_KINDS["triplets"], ExportOptions("approved")).provenance()


def known_text(session: Session, article_id: str, text_sha256: str, outlet: str) -> Row | None:
    """Returns this very text of an article, with its address and title, if it is approved or stored."""
    rows = session.rows("export/known_text", article_id=article_id, text_sha256=text_sha256, outlet=outlet)
    return next(iter(rows), None)
