"""Describes the views that analysts see, from the comments in `sql/views/`."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from triptych.config.study import StudySettings
from triptych.warehouse.study import save_study


@dataclass(frozen=True)
class ViewColumn:
    name: str
    type: str
    comment: str | None


@dataclass(frozen=True)
class View:
    name: str
    comment: str
    columns: list[ViewColumn]


def published_views(study: StudySettings) -> list[View]:
    """Return the views that a study with these settings has. They are read from an empty store."""
    with TemporaryDirectory() as folder, save_study(Path(folder), study).reading() as empty:
        views = empty.rows("store/published_views")
    return [View(view["name"], view["comment"], [ViewColumn(**each) for each in view["columns"]]) for view in views]
