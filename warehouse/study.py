"""Opens a data folder as a study: reads the settings that it remembers, and changes those that a command gives."""

import json
import logging
from dataclasses import asdict, fields, replace
from itertools import chain, count
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.config.outlets import Outlet, Outlets, bundled_keys, load_outlet
from triptych.config.panels import Panel, Panels, panels_text
from triptych.config.rules import Rules
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.warehouse.migrations import create_views
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

logger = logging.getLogger(__name__)


def read_study(session: Session) -> StudySettings:
    """Return the settings that the study remembers."""
    (row,) = session.rows("study/settings")
    rules = Rules(**{field.name: row[field.name] for field in fields(Rules)})
    definitions = json.loads(row["outlet_definitions"])
    return StudySettings(stored_panels(session).panels, rules, definitions, row["politics_model"], row["is_demo"])


def read_outlets(session: Session) -> Outlets:
    """Return the study's outlets. One of a user's own has only its name in a store of release 0.1.0."""
    definitions = read_study(session).definitions
    return tuple(
        load_outlet(key, definitions)
        if key in definitions or key in bundled_keys()
        else Outlet.model_construct(key=key, name=name, domains=())
        for key, name in stored_panels(session).names.items()
    )


def intended_study(settings: Settings, *, adds_articles: bool = False, is_demo: bool = False) -> StudySettings:
    """Return what the study's settings would become, or refuse them, without changing or making anything."""
    store = Store(settings.data_dir)
    if not store.path.exists():
        return StudySettings(is_demo=is_demo).changed_by(settings)
    with store.reading_migrated() as session:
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
            _refuse_to_orphan_decisions(session, study)
    return study


def has_articles(data_dir: Path) -> bool:
    """Tell whether a data folder exists and holds any article."""
    if not (store := Store(data_dir)).path.exists():
        return False
    with store.reading_migrated() as session:
        return bool(session.rows("study/has_articles")[0]["has_articles"])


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
            earlier = stored_panels(session).panels
            _refuse_to_orphan_decisions(session, study)
            _save(session, study)
            if [set(panel.outlets) for panel in study.panels] != [set(panel.outlets) for panel in earlier]:
                session.execute("study/forget_alignment")
            if study.panels != earlier:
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
    """Tell whether the store has exactly these settings."""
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


def _refuse_to_orphan_decisions(session: Session, study: StudySettings) -> None:
    """A decision names three articles by position, so their outlets must keep those positions."""
    held = session.rows("study/outlets_in_decisions")
    places = {(position, key) for position, panel in enumerate(study.panels, 1) for key in panel.outlets}
    if not (lost := [row for row in held if (row["position"], row["outlet"]) not in places]):
        return
    first, nearest = lost[0], _nearest_allowed(study, held)
    ways = [
        "Leave the panels as they are"
        if nearest == stored_panels(session).panels
        else f"Keep the decided outlets where they are, with --panels {panels_text(nearest)}",
        *([] if any(row["annotated"] for row in lost) else ["or undo those decisions first"]),
        "or start a new data folder with --data-dir",
    ]
    raise TriptychError(
        f"The panels {panels_text(study.panels)} would orphan what people have done: {first['outlet']} is in panel "
        f"{first['position']} of {first['candidates']:,} decided or annotated "
        f"{'candidate' if first['candidates'] == 1 else 'candidates'}. {', '.join(ways)}."
    )


def _nearest_allowed(wanted: StudySettings, held: list[Row]) -> Panels:
    """The wanted panels, with each outlet that people's work holds put back at its position."""
    held_outlets = {row["outlet"] for row in held}
    taken = {*held_outlets, *bundled_keys(), *wanted.definitions}
    panels = []
    for position, ordinal in enumerate(("first", "second", "third"), 1):
        rows, given = [row for row in held if row["position"] == position], wanted.panels[position - 1 : position]
        added = [key for panel in given for key in panel.outlets if key not in held_outlets]
        outlets = (*(row["outlet"] for row in rows), *added)
        given_names = (panel.key for panel in given)
        spare_names = chain([ordinal], (f"panel_{number}" for number in count(1)))
        names = chain(given_names, (row["panel"] for row in rows), outlets, spare_names)
        key = next(name for name in names if name not in taken or outlets == (name,))
        taken.add(key)
        panels.append(Panel(key, outlets))
    return tuple(panels)
