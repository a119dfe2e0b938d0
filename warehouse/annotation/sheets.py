"""Sheets: one annotator's work on a triplet, or a gold standard for it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime

from triptych.config.errors import TriptychError
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.session import Row, Session
from triptych.warehouse.user_names import is_same_person

_SET_ASIDE = {
    "released": "{released_by} has released this annotation. Resume it on the Annotate page.",
    "approval_undone": "This triplet's approval was undone. Take another on the Annotate page.",
    "text_changed": "This triplet was approved again with another text. Take another on the Annotate page.",
    "replaced": "This gold standard was replaced by an import.",
}


class SetAside(Conflict):
    """The sheet was released or replaced, or its approval was undone. It can be changed again if it is restored."""


@dataclass(frozen=True)
class Sheet:
    """An annotation or a gold standard. Its `edition` is a fingerprint of the three approved texts."""

    sheet_id: str
    kind: str
    candidate_id: str
    edition: str
    decision_id: int
    reading_order: Sequence[int]
    """Positions, shuffled for this sheet."""
    lettering: Sequence[int]
    """The positions of articles A, B and C, which all sheets of a triplet share."""
    mentions: Sequence[Row]
    main_event: str | None
    opened_by: str
    finished_at: datetime | None
    released_by: str | None
    set_aside_because: str | None

    @classmethod
    def of(cls, row: Row) -> "Sheet":
        """Takes the fields from a row of `sheets`."""
        return cls(**{each.name: row[each.name] for each in fields(cls)})

    def check_in_force(self) -> None:
        """Refuses a sheet that is set aside."""
        if self.set_aside_because:
            raise SetAside(f"{_SET_ASIDE[self.set_aside_because].format_map(vars(self))} What was saved is kept.")

    def check_owner(self, person: str) -> None:
        """Refuses someone else's annotation. A gold standard is everyone's."""
        if self.kind == "annotated" and not is_same_person(self.opened_by, person):
            raise TriptychError("This is someone else's annotation. Take your own on the Annotate page.")

    def check_unfinished(self) -> None:
        """Refuses a sheet that is finished."""
        if self.finished_at:
            raise Conflict("This is finished. Reload the page and reopen it to make a change.")


def sheet_named(session: Session, sheet_id: str) -> Sheet:
    """Returns the annotation or adjudication with this id, whoever's it is."""
    for row in session.rows("annotation/sheet", sheet_id=sheet_id):
        if row["kind"] != "imported":
            return Sheet.of(row)
    raise TriptychError("There is no annotation at this address. Open it from the Annotate page.")


def sheet_for(session: Session, sheet_id: str, person: str) -> Sheet:
    """Returns a sheet that is in force and that this person may see: their own, or a gold standard."""
    sheet = sheet_named(session, sheet_id)
    sheet.check_owner(person)
    sheet.check_in_force()
    return sheet


def sheets_on(session: Session, edition: str) -> list[Sheet]:
    """Returns every sheet on one triplet's texts, the earliest first."""
    return [Sheet.of(row) for row in session.rows("annotation/sheets_of_edition", edition=edition)]


def in_force(sheets: Sequence[Sheet], kind: str) -> list[Sheet]:
    """Picks the sheets of one kind that count now."""
    return [sheet for sheet in sheets if sheet.kind == kind and not sheet.set_aside_because]


def all_work(session: Session) -> list[Row]:
    """Returns people's sheets that count now or were released, the latest first. `active_at` is the last save."""
    return session.rows("annotation/work")


def unfinished_annotations(session: Session, person: str) -> list[Row]:
    """Returns the annotations on which a person is at work."""
    begun = (row for row in all_work(session) if row["is_annotation"] and not row["finished_at"])
    return [row for row in begun if is_same_person(row["opened_by"], person)]
