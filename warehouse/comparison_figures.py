"""Reads what the report shows of the comparison of outlets, and of their coverage of events."""

from dataclasses import dataclass

from triptych.warehouse.panels import stored_panels
from triptych.warehouse.session import Row, Session

TERMS_SHOWN = 12
SPEAKERS_SHOWN = 12
NAMED_PEOPLE_SHOWN = 5


@dataclass(frozen=True)
class OutletFigures:
    """A panel, or one outlet of a panel of several, with its own rows of each view."""

    name: str
    position: int
    is_panel: bool
    shared: dict[str, Row]
    """By kind: sentence or quotation."""
    terms: list[Row]
    speakers: dict[str, Row]
    namings: list[Row]


@dataclass(frozen=True)
class ComparisonFigures:
    basis: Row
    sources: list[OutletFigures]
    speakers: list[str]
    named_people: list[str]
    coverage: dict[str, Row]
    """By outlet."""


def comparison_figures(session: Session) -> ComparisonFigures:
    """Read the stored comparison, with each panel followed by its outlets if it has several."""
    panels = stored_panels(session)
    shared = session.rows("analysis/whole_view", view="shared_reporting")
    terms = session.rows("report/terms", most_terms=TERMS_SHOWN)
    speakers = session.rows("report/speakers", most_people=SPEAKERS_SHOWN)
    namings = session.rows("report/namings", most_people=NAMED_PEOPLE_SHOWN)
    sources = []
    for position, panel in enumerate(panels.panels, 1):
        outlets = panel.outlets if len(panel.outlets) == 1 else (None, *panel.outlets)
        for outlet in outlets:
            own_shared, own_terms, own_speakers, own_namings = (
                [row for row in rows if (row["panel"], row["outlet"]) == (panel.key, outlet)]
                for rows in (shared, terms, speakers, namings)
            )
            sources.append(
                OutletFigures(
                    panels.name_of(outlet) if outlet else panels.title_of(panel),
                    position,
                    is_panel=outlet == outlets[0],
                    shared={row["kind"]: row for row in own_shared},
                    terms=own_terms,
                    speakers={row["speaker"]: row for row in own_speakers},
                    namings=own_namings,
                )
            )
    return ComparisonFigures(
        session.rows("report/basis")[0],
        sources,
        list(dict.fromkeys(row["speaker"] for row in speakers)),
        list(dict.fromkeys(row["person"] for row in namings)),
        {row["outlet"]: row for row in session.rows("report/coverage")},
    )
