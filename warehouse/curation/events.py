"""Events as a curator sees them: who reported each, who did not, and the triplet that it could give."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from triptych.config.panels import Panel
from triptych.config.rules import DateRange
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.session import Row, Session

PAGE_SIZE = 25


@dataclass
class Event:
    """One row of the Events page."""

    first_day: date
    reports: list[Row] = field(default_factory=list)
    """Those that best suit a triplet come first."""
    gaps: dict[str, Row] = field(default_factory=dict)
    """By the key of each outlet that has no report."""
    candidate: Members | None = None

    def reports_of(self, outlets: Sequence[str]) -> list[Row]:
        """Returns the reports of some outlets."""
        return [report for report in self.reports if report["outlet"] in outlets]

    @property
    def triplet_ids(self) -> list[str]:
        """Returns the approved triplets that have one of its articles."""
        return sorted({report["triplet_id"] for report in self.reports} - {None})

    def best_articles(self, panels: Sequence[Panel]) -> list[str | None]:
        """Returns its best candidate's articles, or else each panel's best free report, if there is one."""
        if self.candidate:
            return list(self.candidate)
        return [
            next((report["article_id"] for report in self.reports_of(panel.outlets) if not report["triplet_id"]), None)
            for panel in panels
        ]


def find_events(
    session: Session, dates: DateRange, least_outlets: int, lacking: Sequence[str], only_not_found: bool, page: int
) -> tuple[list[Event], int]:
    """Returns one page of events, the latest day first, and the count of all pages.

    None of the `lacking` outlets has a report on them. With `only_not_found`, one of those is also well held.
    """
    rows = session.rows(
        "curation/events",
        first_day=dates.first,
        last_day=dates.last,
        least_outlets=least_outlets,
        has_lacking=bool(lacking),
        lacking=list(lacking),
        only_not_found=only_not_found,
        most=PAGE_SIZE,
        skipped=PAGE_SIZE * (page - 1),
    )
    events = {row["event_id"]: Event(row["first_day"]) for row in rows}
    for report in session.rows("curation/event_reports", event_ids=list(events)):
        events[report["event_id"]].reports.append(report)
    for gap in session.rows("curation/event_gaps", event_ids=list(events)):
        events[gap["event_id"]].gaps[gap["outlet"]] = gap
    for candidate in session.rows("curation/event_candidates", event_ids=list(events)):
        events[candidate["event_id"]].candidate = Members.of(candidate)
    return list(events.values()), rows[0]["found"] if rows else 0
