"""Reads the decisions, gold standards and stored articles that a BASIL import or export needs."""

from collections.abc import Sequence

from triptych.warehouse.session import Row, Session


def decided_candidates(session: Session) -> dict[str, Row]:
    """Returns the last decision and the description of each decided candidate, by its id."""
    return {row["candidate_id"]: row for row in session.rows("basil/decided_candidates")}


def gold_articles(session: Session) -> dict[tuple[str, str], Row]:
    """Returns all that the gold standard says of each article, by candidate id and article id."""
    return {(row["candidate_id"], row["article_id"]): row for row in session.rows("basil/gold_articles")}


def stored_from_elsewhere(session: Session, article_ids: Sequence[str], file: str) -> dict[str, str]:
    """Returns the text's hash, by article id, of those of these articles that came whole from another file."""
    rows = session.rows("basil/stored_from_elsewhere", article_ids=list(article_ids), file=file)
    return {row["article_id"]: row["text_sha256"] for row in rows}
