"""Reads and writes the file beside an export that holds its study's settings, outlet rules and versions."""

from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from triptych.config.errors import TriptychError, first_problem
from triptych.config.outlets import bundled_keys, load_outlet, outlet_table
from triptych.config.panels import outlet_keys, panels_text
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.warehouse.exporting import Provenance

SUFFIX = ".study.json"
_NUMBERS = {"min_words", "max_words", "lead_sentences", "window_days"}


class StudyFile(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    """The content of a study file. It names no path or server of the sender's."""

    exported_by: str
    """The version of Triptych."""
    versions: dict[str, list[str]]
    panels: str
    min_words: int
    max_words: int
    lead_sentences: int
    window_days: int
    outlets: dict[str, dict[str, Any]]
    """Each outlet's whole table, as in an outlets file, because the bundled ones change between releases."""
    politics_model: bytes | None

    def study(self) -> StudySettings:
        """Returns the sender's settings. An outlet whose rules are the bundled ones goes on following those."""
        # The sender's licence to read an outlet that has withdrawn is not the recipient's.
        tables = {
            key: {name: value for name, value in table.items() if name != "withdrawn"}
            for key, table in self.outlets.items()
        }
        own = {
            key: table
            for key, table in tables.items()
            if load_outlet(key, tables) != (load_outlet(key) if key in bundled_keys() else None)
        }
        # The recipient's variables and settings file have no say here.
        given = Settings.model_construct(panels=self.panels, **self.model_dump(include=_NUMBERS))
        return replace(StudySettings(definitions=own).changed_by(given), politics_model=self.politics_model)


def study_file_of(table: Path) -> Path:
    """Returns where an export's study file lies."""
    return table.with_name(table.name + SUFFIX)


def study_text(provenance: Provenance) -> str:
    """Returns the content of a study file."""
    study = provenance.study
    content = StudyFile(
        exported_by=version("triptych"),
        versions=provenance.versions,
        panels=panels_text(study.panels),
        outlets={key: outlet_table(key, study.definitions) for key in outlet_keys(study.panels)},
        politics_model=study.politics_model,
        **vars(study.rules),
    )
    return content.model_dump_json(indent=2) + "\n"


def read_study_file(table: Path) -> StudyFile | None:
    """Reads and checks the study file beside an export. Returns None if it has none."""
    if not (path := study_file_of(table)).exists():
        return None
    try:
        content = StudyFile.model_validate_json(path.read_text(encoding="utf-8-sig"))
        Settings.model_validate(content.model_dump(include=_NUMBERS))
        content.study()
    except (ValueError, TriptychError) as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise TriptychError(
            f"Cannot use {path} ({problem}). Ask for it again, use the sender's version of Triptych, or move the file "
            "away to rebuild with your own settings."
        ) from error
    return content
