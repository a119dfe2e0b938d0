"""Approves stored articles, for the pages and the command line alike."""

from collections.abc import Sequence

from triptych.config.errors import TriptychError
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.curation.articles import article, has_words
from triptych.warehouse.curation.decisions import (
    Conflict,
    FrozenArticle,
    Members,
    approve,
    imported_articles,
    repeated_decision,
)
from triptych.warehouse.session import Row, Session

LONGEST_NAME = 60


def person_name(typed: str) -> str:
    """Tidies a person's name, and refuses one that cannot be stored."""
    name = " ".join(typed.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise TriptychError(f"Give a name of 1 to {LONGEST_NAME} printable characters. It is kept with each decision.")
    return name


def approve_stored(
    session: Session,
    members: Members,
    by: str,
    *,
    origin: str | None = None,
    reason: str | None = None,
    seen_hashes: Sequence[str] = (),
) -> int:
    """Approves three stored articles, and returns the decision's id.

    `seen_hashes` are those of the texts that the curator read, so that no other text is approved.
    """
    if repeated := repeated_decision(session, members, "approve", by):
        return repeated
    rows = imported_articles(session, members.candidate_id) or _stored_articles(session, members)
    if seen_hashes and list(seen_hashes) != [row["text_sha256"] for row in rows]:
        raise Conflict("A run has stored another text of one of these articles since you saw it. Read it again.")
    for row in rows:
        if not has_words(row):
            raise TriptychError(f"The article “{row['title'] or row['url']}” has no words to annotate. Pick another.")
    return approve(session, list(map(FrozenArticle.of, rows)), by, origin=origin, reason=reason)


def _stored_articles(session: Session, members: Members) -> list[Row]:
    rows = [article(session, article_id) for article_id in members]
    return [row | {"sentences": sentence_spans(row["text"])} for row in rows]
