"""Opens sheets for the annotation routes, and says what their pages may know."""

from typing import Annotated

from fastapi import Path

from triptych.tasks.annotation.blind import Json
from triptych.tasks.annotation.editing import SheetEditor
from triptych.tasks.annotation.masking import Masker
from triptych.warehouse.annotation.sheets import all_work, sheet_for
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.session import Row, Session
from triptych.warehouse.study import read_outlets

KEY_PATTERN = r"^[a-z0-9-]{1,40}$"
SheetId = Annotated[str, Path(pattern=KEY_PATTERN)]


def open_editor(session: Session, sheet_id: str, person: str) -> SheetEditor:
    """Returns the editor of a sheet that is in force and that this person may see."""
    return SheetEditor(session, sheet_for(session, sheet_id, person), person)


def shown_sheet(editor: SheetEditor) -> Json:
    """Returns all that a page learns of a sheet and its triplet."""
    triplet = editor.triplet
    return {
        "id": editor.sheet.sheet_id,
        "is_finished": bool(editor.sheet.finished_at),
        "main_event": triplet.masker.hide(editor.sheet.main_event or ""),
        "entities": [triplet.masker.hide(name) for name in triplet.entities],
        "articles": triplet.shown_articles(),
        "letters": triplet.letters,
        "wording": triplet.wording,
        "spans": triplet.shown_marks(editor.entries.marks),
        "questions": triplet.shown_questions(prior=False),
        "answers": triplet.shown_answers(editor.entries.answers),
    }


def listed_work(session: Session) -> list[Row]:
    """Returns people's sheets, each with a `label` that names no outlet. It refuses a study of two panels."""
    triplet_panels(session)
    masker = Masker(read_outlets(session))
    return [{**row, "label": masker.hide(row["main_event"] or "Unnamed event")} for row in all_work(session)]
