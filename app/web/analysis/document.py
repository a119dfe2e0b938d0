"""The report as one file. The command line uses this too, so it imports no web framework."""

from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader

from triptych.config.scope import Scope
from triptych.tasks.comparison.updating import comparison_of
from triptych.warehouse.analysis import analysis
from triptych.warehouse.comparison_figures import comparison_figures
from triptych.warehouse.runs import utc_now
from triptych.warehouse.store import Store

_STYLESHEETS = ("style.css", "analysis.css")


def report_document(store: Store, scope: Scope) -> str:
    """Renders the report as HTML that needs no other file."""
    static = files("triptych.app.web") / "static"
    styles = "\n".join((static / name).read_text(encoding="utf-8") for name in _STYLESHEETS)
    templates = Environment(
        loader=PackageLoader("triptych.app.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("analysis/report_file.html").render(
        styles=styles, now=utc_now(), **report_content(store, scope)
    )


def report_content(store: Store, scope: Scope) -> dict[str, Any]:
    """Reads all that the report's templates show, without keeping curators waiting."""
    with comparison_of(store, scope) as (session, unread):
        return vars(analysis(session)) | {"comparison": comparison_figures(session), "is_behind": unread > 0}
