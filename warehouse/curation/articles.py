"""Single articles, and curators' corrections of them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta

from triptych.config.errors import TriptychError
from triptych.config.run_options import DateRange
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.curation.search import ResultPage, read_page, search_parameters
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session

EARLIEST_DAY = date(1800, 1, 1)
MOST_DAYS_SEARCHED_IN_FULL = 31
MOST_TEXTS_READ_SINGLY = 30
"""A query for several texts decompresses all that are stored, which is worth it only for many."""


@dataclass(frozen=True)
class Correction:
    """What a curator overrules of an article. None leaves a field to the pipeline."""

    published_on: date | None = None
    is_political: bool | None = None
    is_editorial: bool | None = None

    def __str__(self) -> str:
        parts = [
            f"published on {self.published_on}" if self.published_on else "",
            {True: "political", False: "not political", None: ""}[self.is_political],
            {True: "editorial", False: "not editorial", None: ""}[self.is_editorial],
        ]
        return ", ".join(filter(None, parts)) or "left to the pipeline"

    @classmethod
    def of(cls, row: Row) -> "Correction":
        """Takes the fields from a row of `corrections`."""
        return cls(row["published_on"], row["is_political"], row["is_editorial"])


def article(session: Session, article_id: str) -> Row:
    """Returns a stored article with its text, as curators have corrected it."""
    for row in session.rows("curation/article", article_id=article_id):
        return row
    raise TriptychError(f"There is no stored article {article_id}. Search for it by its headline.")


def articles_by_id(session: Session, article_ids: Collection[str]) -> dict[str, Row]:
    """Returns those of some articles that are stored, with their texts."""
    if len(article_ids) > MOST_TEXTS_READ_SINGLY:
        rows = session.rows("curation/texts", article_ids=list(article_ids))
    else:
        rows = [row for each in article_ids for row in session.rows("curation/article", article_id=each)]
    return {row["article_id"]: row for row in rows}


def has_words(stored: Row) -> bool:
    """Tells whether an article's body has any word, as that of a video's page may not."""
    return any(map(str.isalnum, stored["text"]))


def corrections_of(session: Session, article_id: str) -> list[Row]:
    """Returns an article's corrections, the latest first."""
    return session.rows("curation/corrections", article_id=article_id)


def correction_in_force(session: Session, article_id: str) -> Correction:
    """Returns an article's latest correction, or an empty one."""
    return next(map(Correction.of, corrections_of(session, article_id)), Correction())


def latest_possible_day(stored: Row) -> date:
    """Returns the last day on which an article can have appeared: that of its capture, or today, in any time zone."""
    return date.fromordinal((stored["captured_at"] or utc_now()).toordinal()) + timedelta(1)


def correct(session: Session, article_id: str, correction: Correction, by: str, seen: int | None = None) -> None:
    """Stores a correction, unless it is in force. `seen` is the id of the latest one that the person saw, or 0."""
    latest_day = latest_possible_day(article(session, article_id))
    if correction.published_on and not EARLIEST_DAY <= correction.published_on <= latest_day:
        raise TriptychError(
            f"This article cannot have been published on {correction.published_on}. "
            f"Give a day from {EARLIEST_DAY} to {latest_day}."
        )
    if correction == correction_in_force(session, article_id):
        return
    for latest in corrections_of(session, article_id)[:1]:
        if seen not in (None, latest["correction_id"]):
            raise Conflict(
                f"{latest['corrected_by']} has corrected this article since you saw it: {Correction.of(latest)}. "
                "Look at it again."
            )
    session.execute("curation/add_correction", article_id=article_id, by=by, now=utc_now(), **asdict(correction))


def headlines(session: Session, article_ids: Sequence[str], as_approved: bool = False) -> dict[str, Row]:
    """Returns the outlet, title and day of each article, by its id."""
    rows = session.rows("curation/headlines", article_ids=list(article_ids), as_approved=as_approved)
    return {row["article_id"]: row for row in rows}


def search_articles(
    session: Session,
    words: str,
    outlets: Sequence[str],
    dates: DateRange,
    page: int = 1,
    hints: Sequence[str] = (),
    runners_up: Sequence[str] = (),
    left_out: Sequence[str] = (),
) -> ResultPage:
    """Returns one page of the articles that have all the words.

    Empty `outlets` allow any. `hints` are words that rank the results. `runners_up` go first, and `left_out` nowhere;
    both are ids.
    """
    return read_page(
        session,
        "curation/search_articles",
        page,
        **search_parameters(words),
        any_outlet=not outlets,
        outlets=list(outlets),
        has_dates=dates != DateRange(),
        first_day=dates.first,
        last_day=dates.last,
        in_text=(dates.last - dates.first).days < MOST_DAYS_SEARCHED_IN_FULL,
        hints=list(hints),
        runners_up=list(runners_up),
        left_out=list(left_out),
    )
