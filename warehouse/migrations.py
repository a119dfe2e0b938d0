"""Brings a store to today's schema: numbered migrations, then the views."""

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.session import Session, sql_files

_VIEWS = "views"
_PANEL_VIEWS = "panel_views"


def is_current(session: Session) -> bool:
    """Tell whether a store has every migration and today's views, and refuse one from a newer Triptych."""
    in_force = _versions(session)
    migrations = sql_files("migrations")
    if in_force.keys() - migrations.keys() - {_VIEWS}:
        raise TriptychError("This warehouse was written by a newer Triptych. Upgrade Triptych to open it.")
    return migrations.keys() <= in_force.keys() and in_force[_VIEWS] == _views_fingerprint()


def apply_migrations(session: Session) -> None:
    """Apply, in order, the migrations that this store has not had."""
    session.execute("store/create_schema_versions")
    in_force = _versions(session)
    for name, text in sql_files("migrations").items():
        if name not in in_force:
            session.connection.execute(text)
            session.execute("store/record_schema_version", name=name, fingerprint=fingerprint(text))


def create_views(session: Session) -> None:
    """Make every view anew, with the panels' keys in the names of columns. Views hold no data, so none is migrated."""
    panels = stored_panels(session)
    keys = [panel.key for panel in panels.panels]
    # A study of two panels has no candidates, but the view still needs a name for the third's columns.
    first, second, third = [*keys, *(name for name in ("third", "none", "no_panel") if name not in keys)][:3]
    for view in sql_files(_VIEWS).values():
        session.connection.execute(view.format(first=first, second=second, third=third))
    # Where each panel is one outlet these would repeat other views, and make every publication slower.
    for name, view in sql_files(_PANEL_VIEWS).items():
        session.connection.execute(view if panels.has_groups else f"drop view if exists {name}")
    session.execute("store/record_schema_version", name=_VIEWS, fingerprint=_views_fingerprint())


def _views_fingerprint() -> str:
    return fingerprint(*sql_files(_VIEWS).values(), *sql_files(_PANEL_VIEWS).values())


def _versions(session: Session) -> dict[str, str]:
    return {row["name"]: row["fingerprint"] for row in session.rows("store/schema_versions")}
