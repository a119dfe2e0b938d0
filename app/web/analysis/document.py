"""The report as one file. The command line uses this too, so it imports no web framework."""

from importlib.resources import files

from jinja2 import Environment, PackageLoader

from triptych.warehouse.analysis import analysis
from triptych.warehouse.runs import utc_now
from triptych.warehouse.store import Store

_STYLESHEETS = ("style.css", "analysis.css")


def report_document(store: Store) -> str:
    """Renders the report as HTML that needs no other file."""
    with store.reading() as session:
        found = analysis(session)
    static = files("triptych.app.web") / "static"
    styles = "\n".join((static / name).read_text(encoding="utf-8") for name in _STYLESHEETS)
    templates = Environment(
        loader=PackageLoader("triptych.app.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("analysis/report_file.html").render(styles=styles, now=utc_now(), **vars(found))
