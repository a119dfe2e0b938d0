"""Fingerprints all that a view reads, so that a publication passes over the views that cannot have changed."""

import re
from collections.abc import Iterable
from functools import cache

from triptych.config.fingerprint import fingerprint
from triptych.warehouse.publishing.statements import quoted, run
from triptych.warehouse.session import Session

_STAND_INS = {"text_sha256": "name <> 'text'", "matching_sentences": "name = 'content_id'"}
"""Which columns are read of a table that has one of these. A hash of a text is much quicker to read than the text."""


def inputs_of(session: Session, sources: Iterable[str]) -> dict[str, str]:
    """Return each view's fingerprint. A view is taken to read whatever its definition names."""
    objects = {row["name"]: row for row in session.rows("publishing/definitions")}

    @cache
    def named_by(name: str) -> set[str]:
        return set() if objects[name]["is_table"] else objects.keys() & re.findall(r"\w+", objects[name]["definition"])

    @cache
    def content(table: str) -> object:
        stand_ins = (rule for column, rule in _STAND_INS.items() if column in objects[table]["definition"])
        return run(session, "table_content", table=quoted(table), is_read=next(stand_ins, "true"))

    def tables_read_by(source: str) -> list[str]:
        # The versions and the panels stand for the definitions, which DuckDB does not spell the same way twice.
        reached = [source, "schema_versions", "stored_outlets"]
        for name in reached:
            reached += sorted(named_by(name).difference(reached))
        return [name for name in reached if objects[name]["is_table"]]

    return {source: fingerprint(*map(content, tables_read_by(source))) for source in sources}
