"""Opens a data folder as a study: reads the settings that it remembers, and changes those that a command gives."""

import json
import logging
from dataclasses import asdict, fields, replace
from pathlib import Path

from triptych.config.alignment import AlignmentRules
from triptych.config.errors import TriptychError
from triptych.config.outlet_names import best_name
from triptych.config.outlets import bundled_keys, load_outlet, shared_domain
from triptych.config.panels import Panel, Panels, nearest_allowed, panels_text
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.warehouse.migrations import create_views
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

logger = logging.getLogger(__name__)


def read_study(session: Session) -> StudySettings:
    """Return the settings that the study remembers."""
    (row,) = session.rows("study/settings")
    rules = AlignmentRules(**{field.name: row[field.name] for field in fields(AlignmentRules)})
    definitions = json.loads(row["outlet_definitions"])
    return StudySettings(stored_panels(session).panels, rules, definitions, row["politics_model"], row["is_demo"])


def named_study(session: Session) -> StudySettings:
    """Return the settings with every outlet's name as users see it, for masking, comparing and exporting.

    Articles are read with `read_study`, so that no result depends on what was stored before.
    """
    return read_study(session).with_names(stored_panels(session).names)


def name_outlets(session: Session) -> None:
    """Name the outlets whose rules give no name, from what their stored articles call them."""
    definitions = json.loads(session.rows("study/settings")[0]["outlet_definitions"])
    for key, name in stored_panels(session).names.items():
        if key in definitions and not (outlet := load_outlet(key, definitions)).is_named:
            stated = {row["site_name"]: row["articles"] for row in session.rows("study/site_names", outlet=key)}
            if (best := best_name(outlet, stated)) != name:
                session.execute("study/rename_outlet", outlet=key, name=best)


def intended_study(settings: Settings, *, adds_articles: bool = False, is_demo: bool = False) -> StudySettings:
    """Return what the study's settings would become, or refuse them, without changing or making anything."""
    store = Store(settings.data_dir)
    if not store.path.exists():
        study = StudySettings(is_demo=is_demo).changed_by(settings)
        _refuse_shared_domain(study)
        return study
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
        # A folder that was stored with such outlets can still be aligned.
        if adds_articles or (study.panels, study.definitions) != (remembered.panels, remembered.definitions):
            _refuse_shared_domain(study)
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
    name_outlets(session)


def _refuse_shared_domain(study: StudySettings) -> None:
    if shared := shared_domain(study.outlets):
        domain, first, second = shared
        raise TriptychError(
            f"The outlets {first} and {second} both claim the domain {domain}, so its articles would go to only one. "
            "Give each its own domains in an outlets file (--outlets), or take one out of --panels."
        )


def _refuse_to_orphan_decisions(session: Session, study: StudySettings) -> None:
    """Refuse panels that move or drop an outlet of a decision, which names three articles by position."""
    held = session.rows("study/outlets_in_decisions")
    places = {(position, key) for position, panel in enumerate(study.panels, 1) for key in panel.outlets}
    if not (lost := [row for row in held if (row["position"], row["outlet"]) not in places]):
        return
    first, remembered = lost[0], read_study(session)
    decided = {row["outlet"]: row["position"] for row in held}
    allowed = nearest_allowed(study.panels, remembered.panels, decided, {*bundled_keys(), *study.definitions})
    if allowed == remembered.panels:
        advice = "Leave the panels as they are"
    elif allowed:
        advice = f"Keep the decided outlets where they are, with --panels {_as_typed(allowed, study, remembered)}"
    else:
        advice = f"Keep the outlets of {panels_text(remembered.panels)} in that order and add each new one with +"
    undo = "" if any(row["annotated"] for row in lost) else " or undo those decisions first,"
    raise TriptychError(
        f"The panels {_as_typed(study.panels, study, remembered)} would orphan what people have done: "
        f"{first['outlet']} is in panel {first['position']} of {first['candidates']:,} decided or annotated "
        f"{'candidate' if first['candidates'] == 1 else 'candidates'}. "
        f"{advice},{undo} or start a new data folder with --data-dir."
    )


def _as_typed(panels: Panels, study: StudySettings, remembered: StudySettings) -> str:
    """Spell panels with each new domain in place of its key, which the folder does not know yet."""
    known = {*remembered.definitions, *bundled_keys()}
    domains = {each.key: each.domains[0] for each in study.outlets if each.key not in known and not each.is_named}
    typed = ((key, outlets, tuple(domains.get(each, each) for each in outlets)) for key, outlets in panels)
    return panels_text([Panel(members[0] if outlets == (key,) else key, members) for key, outlets, members in typed])
