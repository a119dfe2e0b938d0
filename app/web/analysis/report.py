"""Reads the report's content, and renders it as one file. It imports no web framework, for the command line's sake."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader

from triptych.app.web.analysis.attention import attention_to_stories
from triptych.app.web.analysis.charts import contrasts_chart
from triptych.app.web.analysis.findings import findings
from triptych.config.scope import Scope
from triptych.tasks.comparison.updating import comparison_of
from triptych.tasks.statistics.differences import FALSE_DISCOVERY_RATE, LEAST_EVENTS
from triptych.tasks.statistics.term_spelling import split_at_term
from triptych.tasks.tone.description import TONE_MODEL
from triptych.tasks.tone.slant import SLANTS
from triptych.warehouse.analysis import analysis
from triptych.warehouse.comparison_figures import comparison_figures
from triptych.warehouse.runs import utc_now
from triptych.warehouse.store import Store

_STYLESHEETS = ("style.css", "analysis.css")


def report_document(store: Store, scope: Scope | None = None) -> str:
    """Renders the report on a scope, or else on the whole study, as HTML that needs no other file."""
    return document_of(report_content(store, scope or Scope()))


def document_of(content: Mapping[str, Any]) -> str:
    """Renders a report's content as HTML that needs no other file."""
    static = files("triptych.app.web") / "static"
    styles = "\n".join((static / name).read_text(encoding="utf-8") for name in _STYLESHEETS)
    templates = Environment(
        loader=PackageLoader("triptych.app.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("analysis/report_file.html").render(styles=styles, now=utc_now(), **content)


def report_content(store: Store, scope: Scope, *, catches_up: bool = False) -> dict[str, Any]:
    """Reads all that the report's templates show, without keeping curators waiting."""
    with comparison_of(store, scope, catches_up=catches_up) as (session, unread):
        annotated, comparison = analysis(session), comparison_figures(session)
    panels = annotated.panels
    attention = attention_to_stories(comparison, panels)
    return vars(annotated) | {
        "scope": scope,
        "unread": unread,
        "comparison": comparison,
        "attention": attention,
        "findings": findings(comparison, attention, panels),
        "titles": {panel.key: panels.title_of(panel) for panel in panels.panels},
        "around": split_at_term,
        "contrasts_chart": contrasts_chart,
        "false_discovery_rate": FALSE_DISCOVERY_RATE,
        "least_events": LEAST_EVENTS,
        "slant_measures": SLANTS,
        "tone_model": TONE_MODEL,
    }
