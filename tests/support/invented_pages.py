"""Invented pages, one a layout, that all hold the same short article."""

from datetime import UTC, datetime
from pathlib import Path

from triptych.config.outlets import Outlet
from triptych.config.study import StudySettings
from triptych.tasks.extraction.extract import extract
from triptych.tasks.sources.page import Page

OUTLETS = {outlet.key: outlet for outlet in StudySettings().outlets}
OUTLETS["gazette"] = Outlet(key="gazette", name="The Gazette", domains=["gazette.example"])

TITLE = "Senate Approves Harbor Bill"
FIRST = "The Senate approved the “Harbor Bill” on Tuesday, sending it to the House."
LAST = "Senator Ana Quiñones said that the vote would settle the matter for a decade."
TEXT = f"{FIRST}\n{LAST}"

_PAGES = Path(__file__).parents[1] / "extraction" / "pages"


def page_in(layout, head="", body=""):
    """The layout's page, with more markup at the start of its head and of its body."""
    html = (_PAGES / f"{layout}.html").read_text(encoding="utf-8")
    return html.replace("<head>", f"<head>{head}").replace("<body>", f"<body>{body}")


def extracted(html, outlet="fox", path="/politics/harbor-bill", captured_at=datetime(2016, 3, 9, tzinfo=UTC), **fields):
    url = f"https://www.{OUTLETS[outlet].domains[0]}{path}"
    content = html.encode() if isinstance(html, str) else html
    return extract(Page(url, content, captured_at=captured_at, **fields), OUTLETS[outlet])
