"""Runs the statements of sql/publishing/ whose braces stand for names of tables and columns."""

from typing import Any

from triptych.warehouse.session import SQL_FOLDER, Session


def run(session: Session, statement: str, /, **fields: str) -> tuple[Any, ...]:
    """Run a file's statements, and return the first row of the last statement's result."""
    text = (SQL_FOLDER / "publishing" / f"{statement}.sql").read_text(encoding="utf-8")
    return session.connection.execute(text.format(**fields)).fetchone() or ()


def quoted(*names: str) -> str:
    """Quote the parts of a name for SQL, and join them with dots."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)
