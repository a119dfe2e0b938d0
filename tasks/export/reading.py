"""Reads an export and its settings for a rebuild. The file may have been saved again by a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from pydantic import BaseModel, Json, TypeAdapter, ValidationError

from triptych.config.errors import TriptychError, first_problem
from triptych.config.outlets import Outlet, Outlets
from triptych.config.panels import panels_text, parse_panels
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.addresses.address import article_id, outlet_of, read_address
from triptych.tasks.export.study_file import SUFFIX, StudyFile, read_study_file, study_file_of
from triptych.tasks.ingestion.processor import extractor_version
from triptych.tasks.sources.article_files.articles import text_of
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import read_records
from triptych.tasks.text.dates import DayReader
from triptych.warehouse.curation.entities import LEANINGS
from triptych.warehouse.panels import check_has_triplets
from triptych.warehouse.study import has_articles, intended_study

_REQUIRED_COLUMNS = ("url", "date", "text_sha256")


class _PanelMismatch(ValueError):
    """A row is valid, but does not fit this study's panels."""


class ExportedEntity(BaseModel):
    name: str
    leaning: str | None = None


_ENTITIES: TypeAdapter[list[ExportedEntity]] = TypeAdapter(list[ExportedEntity] | Json[list[ExportedEntity]])


@dataclass(frozen=True)
class ExportedArticle:
    """A row of an export."""

    candidate_id: str
    """Empty in an export of events."""
    outlet: str
    article_id: str
    url: str
    published_on: date | None
    text_sha256: str
    crawl: str
    approved_by: str
    """Empty unless its candidate is approved."""
    origin: str
    main_event: str
    entities: list[ExportedEntity]

    @property
    def key(self) -> tuple[str, str]:
        """Returns the article's id and hash, which together name one text."""
        return self.article_id, self.text_sha256

    def __str__(self) -> str:
        return self.url or f"{self.outlet}, {self.published_on or 'undated'}, article {self.article_id}"


def read_exported_articles(
    path: Path, study: StudySettings, advice_on_panels: str | None = None
) -> list[ExportedArticle]:
    """Reads an export's articles, and refuses a file that is damaged or whose triplets do not fit the panels."""
    records = list(read_records(path, _REQUIRED_COLUMNS))
    if not records:
        raise TriptychError(f"{path} has no rows. Ask for a file from `triptych export --no-text`.")
    if "candidate_id" in records[0].fields:
        check_has_triplets(study.panels)
    days = DayReader(lambda: (record.fields.get("date") for record in records))
    panel_of = {outlet: panel.key for panel in study.panels for outlet in panel.outlets}
    articles: list[ExportedArticle] = []
    places: dict[tuple[str, str], ExportedArticle] = {}
    for record in records:
        try:
            article = _article(record, study.outlets, days)
            panel = panel_of[article.outlet]
            first = places.setdefault((article.candidate_id, panel), article)
            if article.approved_by and first.outlet != article.outlet:
                raise _PanelMismatch(f"its triplet has {first.outlet} and {article.outlet}, which share a panel here")
        except _PanelMismatch as problem:
            advice = advice_on_panels or _advice_on_panels(records)
            raise TriptychError(f"{path}, line {record.line}: {problem}. {advice}") from problem
        except ValueError as problem:
            raise TriptychError(
                f"{path}, line {record.line}: {_error_text(problem)}. Use the file as `triptych export` wrote it."
            ) from problem
        articles.append(article)
    return articles


def _article(record: Record, outlets: Outlets, days: DayReader) -> ExportedArticle:
    if record.problem:
        raise ValueError(record.problem)
    url, day, text_sha256 = (text_of(record, name) for name in _REQUIRED_COLUMNS)
    candidate_id = text_of(record, "candidate_id")
    if text_of(record, "approved_by") and not candidate_id:
        raise ValueError("it is approved, but has no candidate_id")
    own_id = text_of(record, "article_id").lower()
    own_id = own_id if re.fullmatch("[0-9a-f]{16}", own_id) else ""  # A spreadsheet may have made a number of it.
    if not ((url or own_id) and re.fullmatch("[0-9a-f]{64}", text_sha256.lower())):
        raise ValueError("it needs a url and a text_sha256 of 64 hex digits")
    outlet = _outlet(url, text_of(record, "outlet").lower(), outlets)
    entities = _ENTITIES.validate_python(record.fields.get("entities") or [])
    if any(not entity.name.strip() or entity.leaning not in (*LEANINGS, None) for entity in entities):
        raise ValueError(f"each of its entities needs a name, and no leaning but {', '.join(LEANINGS)}")
    return ExportedArticle(
        candidate_id=candidate_id,
        outlet=outlet.key,
        article_id=own_id or article_id(read_address(url, outlet).normalised),
        url=url,
        published_on=days.day(day, outlet.timezone) if day else None,
        text_sha256=text_sha256.lower(),
        crawl=text_of(record, "crawl").upper(),
        approved_by=text_of(record, "approved_by"),
        origin=text_of(record, "origin"),
        main_event=text_of(record, "main_event"),
        entities=entities,
    )


def _outlet(url: str, named: str, outlets: Outlets) -> Outlet:
    if found := outlet_of(url, outlets) or next((outlet for outlet in outlets if outlet.key == named), None):
        return found
    raise _PanelMismatch("its address is of none of your outlets")


def _advice_on_panels(records: Sequence[Record]) -> str:
    """Returns advice that names the sender's panels, as far as the rows show them."""
    panels: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    with suppress(ValueError, TriptychError):
        for record in records:
            outlet = text_of(record, "outlet")
            panels[text_of(record, "position"), text_of(record, "panel") or outlet].add(outlet)
        written = ",".join(f"{key}={'+'.join(sorted(outlets))}" for (_, key), outlets in sorted(panels.items()))
        return f"Give --panels {panels_text(parse_panels(written))}, as the sender did, and any outlets file of theirs."
    return "Give the sender's --panels, and any outlets file of theirs."


def _error_text(problem: ValueError) -> str:
    return (
        f"its entities are unreadable ({first_problem(problem)})"
        if isinstance(problem, ValidationError)
        else str(problem)
    )


@dataclass(frozen=True)
class ExportedCorpus:
    """An export's articles, with the settings to rebuild them under."""

    articles: list[ExportedArticle]
    study: StudySettings
    """The settings that the rebuild uses."""
    warnings: list[str]


def read_export(path: Path, settings: Settings) -> ExportedCorpus:
    """Reads an export, or refuses it, and changes nothing. A folder without articles takes the sender's settings."""
    study = intended_study(settings, adds_articles=True)
    table = _data_file_in(path) if path.is_dir() else path
    if not (sent := read_study_file(table)):
        return ExportedCorpus(read_exported_articles(table, study), study, [])
    if not has_articles(settings.data_dir):
        study = sent.study().changed_by(settings)
    advice = "Rebuild into a new --data-dir, which takes the sender's settings, and give no panels of your own."
    return ExportedCorpus(read_exported_articles(table, study, advice), study, _warnings(sent, study, table))


def _data_file_in(folder: Path) -> Path:
    tables = [file.with_name(file.name.removesuffix(SUFFIX)) for file in folder.glob(f"*{SUFFIX}")]
    if len(tables) != 1 or not tables[0].is_file():
        raise TriptychError(f"{folder} is not the folder of one export in CSV, JSON Lines or Parquet. Name the file.")
    return tables[0]


def _warnings(sent: StudyFile, study: StudySettings, table: Path) -> list[str]:
    warnings = []
    if changes := study.changes_from(sent.study()):
        warnings.append(
            f"Your study keeps its own settings, which change those of {study_file_of(table).name}: "
            f"{'; '.join(changes)}. A new --data-dir would take the sender's."
        )
    if set(sent.versions.get("extractor", ())) - {extractor_version()}:
        warnings.append(
            "The sender read pages with another version of Triptych, so some texts may differ. "
            f"Their runs used {', '.join(sent.versions.get('triptych', [sent.exported_by]))}."
        )
    return warnings
