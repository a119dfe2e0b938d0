"""Reads the views of analysis and agreement."""

from collections.abc import Sequence
from dataclasses import dataclass

from triptych.warehouse.curation.articles import outlet_names
from triptych.warehouse.curation.people import is_same_person
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class Agreement:
    spans: list[Row]
    labels: list[Row]


@dataclass(frozen=True)
class Analysis:
    outlets: dict[str, str]
    extent: Row
    statistics: list[Row]
    quartiles: list[Row]
    quotes: list[Row]
    leanings: list[Row]
    targets_without_leaning: list[Row]
    orderings: list[Row]
    agreement: Agreement


def agreement(session: Session, person: str | None = None) -> Agreement:
    """Reads the agreement on spans and on labels: everyone's, or only that in which one person has a part."""

    def is_wanted(row: Row) -> bool:
        return not person or any(is_same_person(person, name or "") for name in (row["annotator"], row["reference"]))

    return Agreement(*(list(filter(is_wanted, _view(session, view))) for view in ("span_agreement", "label_agreement")))


def analysis(session: Session) -> Analysis:
    """Reads all that the report shows."""
    return Analysis(
        outlets=outlet_names(session),
        extent=session.rows("analysis/extent")[0],
        statistics=_view(session, "corpus_statistics"),
        quartiles=_view(session, "bias_by_quartile"),
        quotes=_view(session, "bias_in_quotes"),
        leanings=_view(session, "bias_by_leaning"),
        targets_without_leaning=session.rows("analysis/targets_without_leaning"),
        orderings=_view(session, "outlet_orderings"),
        agreement=agreement(session),
    )


def entities_named(session: Session, spellings: Sequence[str]) -> dict[str, str]:
    """Returns the entity that each known spelling names."""
    rows = session.rows("analysis/entities_named", spellings=list(spellings))
    return {row["spelling"]: row["entity"] for row in rows}


def _view(session: Session, name: str) -> list[Row]:
    return session.rows("analysis/whole_view", view=name)
