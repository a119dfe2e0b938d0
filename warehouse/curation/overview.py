"""Where a study stands, from what was read to the gold standard."""

from dataclasses import dataclass

from triptych.warehouse.curation.queue import status_counts
from triptych.warehouse.panels import StoredPanels, stored_panels
from triptych.warehouse.samples import Sample, read_samples
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class StudyOverview:
    panels: StoredPanels
    funnel: list[Row]
    statuses: dict[str, int]
    """Candidates by their status in the queue."""
    stages: dict[str, int]
    """Approved triplets by how far their annotation has come."""
    years: dict[int, Row]
    people: list[Row]
    coverage: list[Row]
    samples: list[Sample]


def read_overview(session: Session) -> StudyOverview:
    """Reads all that the overview shows."""
    return StudyOverview(
        panels=stored_panels(session),
        funnel=session.rows("curation/funnel"),
        statuses=status_counts(session),
        stages={row["stage"]: row["count"] for row in session.rows("annotation/stages")},
        years={row["year"]: row for row in session.rows("curation/years")},
        people=session.rows("curation/people"),
        coverage=session.rows("curation/monthly_coverage"),
        samples=read_samples(session),
    )
