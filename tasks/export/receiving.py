"""Settles what a rebuild reads, and with whose settings."""

from dataclasses import dataclass
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.export.shared_corpus import SharedArticle, read_shared
from triptych.tasks.export.study_file import SUFFIX, StudyFile, read_study_file, study_file_of
from triptych.tasks.ingestion.classifier import extractor_version
from triptych.warehouse.panels import check_has_triplets
from triptych.warehouse.study import has_articles, intended_study


@dataclass(frozen=True)
class Received:
    articles: list[SharedArticle]
    study: StudySettings
    """What the rebuild works with."""
    warnings: list[str]


def receive(path: Path, settings: Settings) -> Received:
    """Reads an export, or refuses it, and changes nothing. A folder without articles takes the sender's settings."""
    study = intended_study(settings, adds_articles=True)
    table = _table_in(path) if path.is_dir() else path
    if not (sent := read_study_file(table)):
        return Received(read_shared(table, study), study, [])
    if not has_articles(settings.data_dir):
        study = sent.study().changed_by(settings)
    check_has_triplets(study.panels)
    advice = "Rebuild into a new --data-dir, which takes the sender's settings, and give no panels of your own."
    return Received(read_shared(table, study, advice), study, _warnings(sent, study, table))


def _table_in(folder: Path) -> Path:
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
