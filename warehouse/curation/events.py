"""Lists events for curators: who reported each, who did not, and the triplet that it could give."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, product

from triptych.config.errors import TriptychError
from triptych.config.panels import Panel
from triptych.config.run_options import DateRange
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.search import ResultPage, read_page, search_parameters
from triptych.warehouse.session import Row, Session

PAGE_SIZE = 25
LISTED_STORIES = 12


@dataclass
class Event:
    """One row of the Events page."""

    first_day: date
    typical_id: str
    """Its most typical article."""
    reports: list[Row] = field(default_factory=list)
    """Those that best suit a triplet come first."""
    gaps: dict[str, Row] = field(default_factory=dict)
    """By the key of each outlet that has no report."""
    undecided: list[Members] = field(default_factory=list)
    """Its candidates that can still be approved, the best first."""
    rejected: list[Members] = field(default_factory=list)
    story: Row | None = None
    """Its running story, if that has other events."""

    @property
    def title(self) -> str:
        """Returns the headline of its most typical article, as the view `events` does."""
        return next((report["title"] for report in self.reports if report["article_id"] == self.typical_id), "")

    @property
    def triplet_ids(self) -> list[str]:
        """Returns the approved triplets that have one of its articles."""
        return sorted({report["triplet_id"] for report in self.reports} - {None})

    def reports_of(self, outlets: Sequence[str]) -> list[Row]:
        """Returns the reports of some outlets."""
        return [report for report in self.reports if report["outlet"] in outlets]

    def next_articles(self, panels: Sequence[Panel]) -> Sequence[str | None]:
        """Returns an article for each panel with which to make a triplet, or nothing if no choice is left.

        They are its best undecided candidate, or else the best reports that are in no triplet and were not rejected
        together. None stands for a panel without such a report, which is offered only until the event has a triplet.
        """
        free = [
            [report["article_id"] for report in self.reports_of(panel.outlets) if not report["triplet_id"]]
            for panel in panels
        ]
        if all(free):
            return next((ids for ids in chain(self.undecided, product(*free)) if ids not in self.rejected), ())
        return () if self.triplet_ids else [next(iter(ids), None) for ids in free]


def find_events(
    session: Session,
    page: int,
    *,
    dates: DateRange,
    words: str,
    least_outlets: int,
    lacking: Sequence[str],
    only_not_found: bool,
    story_id: str,
) -> tuple[list[Event], ResultPage]:
    """Returns one page of the events that overlap some days, the latest first, or those of a story in order.

    None of the `lacking` outlets has a report on them. With `only_not_found`, one of those is also well held.
    """
    found = read_page(
        session,
        "curation/events",
        page,
        PAGE_SIZE,
        first_day=dates.first,
        last_day=dates.last,
        least_outlets=least_outlets,
        has_lacking=bool(lacking),
        lacking=list(lacking),
        only_not_found=only_not_found,
        story_id=story_id,
        **search_parameters(words),
    )
    events = {row["event_id"]: Event(row["first_day"], row["article_id"]) for row in found.rows}
    for report in session.rows("curation/event_reports", event_ids=list(events)):
        events[report["event_id"]].reports.append(report)
    for gap in session.rows("curation/event_gaps", event_ids=list(events)):
        events[gap["event_id"]].gaps[gap["outlet"]] = gap
    for candidate in session.rows("curation/event_candidates", event_ids=list(events)):
        event = events[candidate["event_id"]]
        (event.rejected if candidate["is_rejected"] else event.undecided).append(Members.of(candidate))
    for story in session.rows("curation/event_stories", event_ids=list(events)):
        events[story["event_id"]].story = story
    return list(events.values()), found


def find_story(session: Session, story_id: str) -> Row:
    """Returns a row of the view `stories`."""
    if found := session.rows("curation/story", story_id=story_id):
        return found[0]
    raise TriptychError(
        "The study has no such story. Its id can change with new articles, so find it on the Events page."
    )


def largest_stories(session: Session, dates: DateRange) -> list[Row]:
    """Returns the stories that have most events on some days."""
    return session.rows("curation/largest_stories", first_day=dates.first, last_day=dates.last, most=LISTED_STORIES)
