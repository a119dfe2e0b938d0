"""Opens a data folder as a study: reads the settings that it remembers, and changes those that a command gives."""

import json
import logging
from dataclasses import asdict, fields, replace
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.config.panels import Panel, Panels, panels_text
from triptych.config.rules import Rules
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.warehouse.migrations import create_views, read_panels
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

logger = logging.getLogger(__name__)


def read_study(session: Session) -> StudySettings:
    (row,) = session.rows("study/settings")
    rules = Rules(**{field.name: row[field.name] for field in fields(Rules)})
    definitions = json.loads(row["outlet_definitions"])
    return StudySettings(read_panels(session), rules, definitions, row["politics_model"], row["is_demo"])


def intended_study(settings: Settings, *, adds_articles: bool = False, is_demo: bool = False) -> StudySettings:
    """Return what the study's settings would become, or refuse them, without changing or making anything."""
    store = Store(settings.data_dir)
    if not store.path.exists():
        return StudySettings(is_demo=is_demo).changed_by(settings)
    with store.first_reading() as session:
        remembered = read_study(session)
        if adds_articles and remembered.is_demo and not is_demo:
            raise TriptychError(
                f"{store.data_dir} holds the demo's invented articles, which must not mix with real ones. "
                "Delete that folder, or name another with --data-dir."
            )
        if is_demo and not remembered.is_demo and session.rows("study/has_articles")[0]["has_articles"]:
            raise TriptychError(
                f"The warehouse in {store.data_dir} holds other articles, and the demo's invented ones "
                "must not mix with them. Name a new folder with --data-dir."
            )
        study = replace(remembered, is_demo=remembered.is_demo or is_demo).changed_by(settings)
        if study.panels != remembered.panels:
            _refuse_to_orphan_decisions(session, remembered.panels, study.panels)
    return study


def save_study(data_dir: Path, study: StudySettings) -> Store:
    """Give a data folder these settings, making its store if it has none. Each change is logged."""
    store = Store(data_dir)
    # Asking for the outlets refuses an unknown one before the folder is made.
    if study.outlets and store.create_if_absent(lambda session: _save(session, study)):
        return store
    with store.reading() as session:
        remembered = read_study(session)
    if _as_stored(study) != _as_stored(remembered):
        with store.writing() as session:
            _refuse_to_orphan_decisions(session, remembered.panels, study.panels)
            _save(session, study)
            if study.panels != remembered.panels:
                session.execute("study/forget_alignment")
                create_views(session)
        if changes := study.changes_from(remembered):
            logger.info("Changed the study: %s. Later commands keep this.", "; ".join(changes))
    return store


def prepare_study(settings: Settings, *, is_demo: bool = False) -> StudySettings:
    """Check that the study can take articles, and make its store if it has none. One that exists is not changed."""
    study, store = intended_study(settings, adds_articles=True, is_demo=is_demo), Store(settings.data_dir)
    if not store.path.exists():
        save_study(settings.data_dir, replace(study, politics_model=None))  # The model has not been checked yet.
    store.require_writable()
    return study


def is_saved(session: Session, study: StudySettings) -> bool:
    return _as_stored(study) == _as_stored(read_study(session))


def _as_stored(study: StudySettings) -> dict[str, object]:
    return {
        **asdict(study.rules),
        "panels": study.panels,
        "outlet_definitions": json.dumps(study.definitions, default=str),
        "politics_model": study.politics_model,
        "is_demo": study.is_demo,
    }


def _save(session: Session, study: StudySettings) -> None:
    panel_of = {key: (position, panel) for position, panel in enumerate(study.panels, 1) for key in panel.outlets}
    outlets = [
        {"place": place, "position": position, "panel": panel.key, "outlet": outlet.key, "name": outlet.name}
        for place, (outlet, (position, panel)) in enumerate(zip(study.outlets, panel_of.values(), strict=True), 1)
    ]
    session.execute("study/save", **_as_stored(study), outlets=outlets)


def _refuse_to_orphan_decisions(session: Session, earlier: Panels, later: Panels) -> None:
    """A decision names three articles by position, so their outlets must keep those positions."""
    used = session.rows("study/outlets_in_decisions")
    places = {(position, key) for position, panel in enumerate(later, 1) for key in panel.outlets}
    if lost := [row for row in used if (row["position"], row["outlet"]) not in places]:
        raise TriptychError(
            f"The panels {panels_text(later)} would orphan what people have done: {lost[0]['candidates']:,} decided "
            f"candidates have an article of {lost[0]['outlet']} in panel {lost[0]['position']}. Keep their outlets "
            f"where they are and add to them, as in --panels {panels_text(_joined(earlier, later))}, "
            "or start a new data folder with --data-dir."
        )


def _joined(earlier: Panels, later: Panels) -> Panels:
    """The earlier panels, each with the outlets that the later one at its position would bring to the study."""
    present = {key for panel in earlier for key in panel.outlets}
    joined = []
    for index, (panel, name) in enumerate(zip(earlier, ("first", "second", "third"), strict=False)):
        added = tuple(key for other in later[index : index + 1] for key in other.outlets if key not in present)
        joined.append(Panel(name if added and panel.key in present else panel.key, panel.outlets + added))
    return tuple(joined)
