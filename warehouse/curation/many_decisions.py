"""Stores many decisions in a few statements. Only those that cannot conflict are taken, so it refuses none."""

from collections.abc import Sequence

import pyarrow as pa

from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session

_TEXT, _OFFSETS = pa.string(), pa.list_(pa.int32())
_WISHES = pa.schema({"line": pa.int64(), "candidate_id": _TEXT, "action": _TEXT, "by": _TEXT, "reason": _TEXT})
_TEXTS = pa.schema({"article_id": _TEXT, "text": _TEXT, "sentence_starts": _OFFSETS, "sentence_ends": _OFFSETS})


class ManyDecisions:
    """Rows with a line, a candidate_id, an action, by and a reason."""

    def __init__(self, session: Session, wishes: Sequence[Row]) -> None:
        self._session = session
        session.register(wishes=pa.Table.from_pylist(wishes, _WISHES))

    def repeated(self) -> set[int]:
        """Returns the lines whose very decision is in force."""
        return {row["line"] for row in self._session.rows("curation/repeated_wishes")}

    def plain(self) -> dict[int, Members]:
        """Returns the lines that bear on no other line and on nothing that is stored, with their articles."""
        return {row["line"]: Members.of(row) for row in self._session.rows("curation/plain_wishes")}

    def texts(self, article_ids: Sequence[str]) -> list[Row]:
        """Returns each article's article_id and text."""
        return self._session.rows("curation/texts", article_ids=list(article_ids)) if article_ids else []

    def store(self, lines: Sequence[int], texts: Sequence[Row]) -> None:
        """Stores some plain lines. `texts` are those of their approvals, with sentence_starts and sentence_ends."""
        self._session.register(texts=pa.Table.from_pylist(texts, _TEXTS))
        self._session.execute("curation/add_decisions", lines=list(lines), now=utc_now())
