"""Reads what the report shows of the comparison of outlets, in amounts that do not grow with the study."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import pyarrow as pa

from triptych.warehouse.session import Row, Session

TERMS_SHOWN = 10
LEAST_RATIO = 1.5
"""A term is shown only if one side uses it so many times as often as the other."""
EVENTS_SHOWN = 6
STORIES_SHOWN = 6
PASSAGES_SHOWN = 2
"""Of each kind, for each panel and event."""
LEAST_ARTICLES = 5
"""A story or a person with fewer articles is not shown."""


@dataclass(frozen=True)
class ComparisonFigures:
    """The report's figures on the comparison. Each field has the rows of the file of its name in sql/report."""

    basis: Row
    left_out: Row
    sources: list[Row]
    contrasts: list[Row]
    alone_examples: list[Row]
    terms: list[Row]
    cited: list[Row]
    namings: list[Row]
    tones: list[Row]
    attention: pa.Table
    top_stories: list[Row]
    lacking: list[Row]
    largest_events: list[Row]
    told_by_one: list[Row]


def comparison_figures(session: Session) -> ComparisonFigures:
    """Read the comparison of the scope that the session's views hold."""
    basis = session.rows("report/basis")[0]
    days = {"first_day": basis["earliest"], "last_day": basis["latest"]}
    session.execute("report/hold_articles", **days)
    return ComparisonFigures(
        basis=basis,
        left_out=session.rows("report/left_out", **days)[0],
        sources=session.rows("report/sources"),
        contrasts=session.rows("report/contrasts"),
        alone_examples=session.rows("report/alone_examples", most=4),
        cited=session.rows("report/cited", most=4),
        terms=session.rows("report/terms", most_terms=TERMS_SHOWN, least_ratio=LEAST_RATIO),
        namings=session.rows("report/namings", most_people=5, least_articles=LEAST_ARTICLES),
        tones=session.rows("report/tones", most_people=8, most_sentences=3),
        attention=session.table("report/attention"),
        top_stories=session.rows("report/top_stories", most_stories=STORIES_SHOWN, least_articles=LEAST_ARTICLES),
        lacking=session.rows("report/lacking", most_events=EVENTS_SHOWN),
        largest_events=session.rows("report/largest_events", most_events=EVENTS_SHOWN, most_headlines=4),
        told_by_one=_without_repeats(session.rows("report/told_by_one")),
    )


def story_choices(session: Session, chosen: str | None) -> list[Row]:
    """Return the stories that the Report page offers as scopes."""
    return session.rows("report/choices", story=chosen or "")


def _without_repeats(passages: list[Row]) -> list[Row]:
    """Keep the first few passages of each kind, panel and event. Several outlets of a panel may tell the same."""
    kept: dict[tuple[object, ...], list[Row]] = {}
    for row in passages:
        earlier = kept.setdefault((row["event_id"], row["position"], row["kind"]), [])
        if len(earlier) < PASSAGES_SHOWN and not any(_is_repeat(row, each) for each in earlier):
            earlier.append(row)
    return [row for rows in kept.values() for row in rows]


def _is_repeat(row: Row, earlier: Row) -> bool:
    is_matched = row["outlet"] in earlier["also_in"] or earlier["outlet"] in row["also_in"]
    return is_matched or SequenceMatcher(None, row["text"].split(), earlier["text"].split()).ratio() > 0.5
