"""Brings a store to today's schema: numbered migrations, then the views."""

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.config.panels import Panel, Panels
from triptych.warehouse.session import Session, sql_files

_VIEWS = "views"


def is_current(session: Session) -> bool:
    in_force = _versions(session)
    migrations = sql_files("migrations")
    if in_force.keys() - migrations.keys() - {_VIEWS}:
        raise TriptychError("This warehouse was written by a newer Triptych. Upgrade Triptych to open it.")
    return migrations.keys() <= in_force.keys() and in_force[_VIEWS] == fingerprint(*sql_files(_VIEWS).values())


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
    keys = [panel.key for panel in read_panels(session)]
    # A study of two panels has no candidates, but the view still needs a name for the third's columns.
    first, second, third = [*keys, *(name for name in ("third", "none", "no_panel") if name not in keys)][:3]
    views = sql_files(_VIEWS).values()
    for view in views:
        session.connection.execute(view.format(first=first, second=second, third=third))
    session.execute("store/record_schema_version", name=_VIEWS, fingerprint=fingerprint(*views))


def read_panels(session: Session) -> Panels:
    return tuple(Panel(row["panel"], tuple(row["outlets"])) for row in session.rows("study/panels"))


def outlet_keys(session: Session) -> list[str]:
    return [row["outlet"] for row in session.rows("store/outlets")]


def _versions(session: Session) -> dict[str, str]:
    return {row["name"]: row["fingerprint"] for row in session.rows("store/schema_versions")}
