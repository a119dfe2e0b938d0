"""Opens sheets for the annotation routes, and says what their pages may know."""

from typing import Annotated

from fastapi import Path

from triptych.app.web.site import Site
from triptych.tasks.annotation.blind import Json
from triptych.tasks.annotation.editing import SheetEditor
from triptych.tasks.annotation.masking import Masker
from triptych.warehouse.annotation.sheets import all_work, sheet_for
from triptych.warehouse.session import Row, Session

KEY_PATTERN = r"^[a-z0-9-]{1,40}$"
SheetId = Annotated[str, Path(pattern=KEY_PATTERN)]


def open_editor(session: Session, site: Site, sheet_id: str, person: str) -> SheetEditor:
    """Returns the editor of a sheet that is in force and that this person may see."""
    return SheetEditor(session, sheet_for(session, sheet_id, person), person, site.outlets, site.domains)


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


def listed_work(session: Session, site: Site) -> list[Row]:
    """Returns people's sheets, each with a `label` that names no outlet."""
    masker = Masker(site.outlets, site.domains)
    return [{**row, "label": masker.hide(row["main_event"] or "Unnamed event")} for row in all_work(session)]
