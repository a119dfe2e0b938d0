"""Reads the views of analysis and agreement."""

from collections.abc import Sequence
from dataclasses import dataclass

from triptych.warehouse.detection import outlet_shares
from triptych.warehouse.panels import StoredPanels, stored_panels
from triptych.warehouse.session import Row, Session
from triptych.warehouse.user_names import is_same_person

_VIEWS = {
    "statistics": {"outlet": "corpus_statistics", "panel": "panel_statistics"},
    "quartiles": {"outlet": "bias_by_quartile", "panel": "panel_bias_by_quartile"},
    "quotes": {"outlet": "bias_in_quotes", "panel": "panel_bias_in_quotes"},
    "leanings": {"outlet": "bias_by_leaning", "panel": "panel_bias_by_leaning"},
    "orderings": {"outlet": "outlet_orderings", "panel": "panel_orderings"},
}


@dataclass(frozen=True)
class Agreement:
    """The rows of the views `span_agreement` and `label_agreement`."""

    spans: list[Row]
    labels: list[Row]


@dataclass(frozen=True)
class BiasFigures:
    """The paper's tables and figures, of each outlet or of each panel."""

    unit: str
    """outlet or panel: the column that names a row's source."""
    names: dict[str, str]
    """What to call each outlet or panel, by key."""
    views: dict[str, str]
    """The view that each of the following lists was read from."""
    statistics: list[Row]
    quartiles: list[Row]
    quotes: list[Row]
    leanings: list[Row]
    orderings: list[Row]


@dataclass(frozen=True)
class Analysis:
    """All that the report shows of annotated and predicted bias."""

    panels: StoredPanels
    extent: Row
    by_outlet: BiasFigures
    by_panel: BiasFigures | None
    """None where each panel is one outlet."""
    targets_without_leaning: list[Row]
    predictions: list[Row]
    agreement: Agreement
    outlet_agreement: list[Row]


def agreement(session: Session, person: str | None = None) -> Agreement:
    """Reads the agreement on spans and on labels: everyone's, or only that in which one person has a part."""

    def is_wanted(row: Row) -> bool:
        return not person or any(is_same_person(person, name or "") for name in (row["annotator"], row["reference"]))

    return Agreement(*(list(filter(is_wanted, _view(session, view))) for view in ("span_agreement", "label_agreement")))


def analysis(session: Session) -> Analysis:
    """Reads all that the report shows."""
    panels = stored_panels(session)
    titles = {panel.key: panels.title_of(panel) for panel in panels.panels}
    return Analysis(
        panels=panels,
        extent=session.rows("analysis/extent")[0],
        by_outlet=_figures(session, "outlet", panels.names),
        by_panel=_figures(session, "panel", titles) if panels.has_groups else None,
        targets_without_leaning=session.rows("analysis/targets_without_leaning"),
        predictions=outlet_shares(session),
        agreement=agreement(session),
        outlet_agreement=_view(session, "outlet_agreement") if panels.has_groups else [],
    )


def entities_named(session: Session, spellings: Sequence[str]) -> dict[str, str]:
    """Returns the entity that each known spelling names."""
    rows = session.rows("analysis/entities_named", spellings=list(spellings))
    return {row["spelling"]: row["entity"] for row in rows}


def _figures(session: Session, unit: str, names: dict[str, str]) -> BiasFigures:
    views = {figure: by_unit[unit] for figure, by_unit in _VIEWS.items()}
    return BiasFigures(unit, names, views, **{figure: _view(session, view) for figure, view in views.items()})


def _view(session: Session, name: str) -> list[Row]:
    return session.rows("analysis/whole_view", view=name)
