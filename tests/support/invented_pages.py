"""Invented pages, one a layout, that all hold the same short article."""

from datetime import UTC, datetime
from pathlib import Path

from triptych.config.outlets import Outlet, bundled_keys, load_outlet
from triptych.tasks.extraction.extract import extract
from triptych.tasks.sources.page import Page

OUTLETS = {key: load_outlet(key) for key in bundled_keys()}
OUTLETS["gazette"] = Outlet(key="gazette", name="The Gazette", domains=["gazette.example"])

TITLE = "Senate Approves Harbor Bill"
FIRST = "The Senate approved the “Harbor Bill” on Tuesday, sending it to the House."
LAST = "Senator Ana Quiñones said that the vote would settle the matter for a decade."
TEXT = f"{FIRST}\n{LAST}"

_NUMBERED = "/politics/2016/4100001/4100001-harbor-bill"
_PAGES = Path(__file__).parents[1] / "extraction" / "pages"


def page_in(layout, head="", body=""):
    """The layout's page, with more markup at the start of its head and of its body."""
    html = (_PAGES / f"{layout}.html").read_text(encoding="utf-8")
    return html.replace("<head>", f"<head>{head}").replace("<body>", f"<body>{body}")


def extracted(html, outlet="fox", path=None, captured_at=datetime(2016, 3, 9, tzinfo=UTC), **fields):
    # These outlets' articles have a year or a number in their addresses.
    path = path or (
        _NUMBERED if outlet in ("guardian", "nbc", "reuters", "thehill", "vox") else "/politics/harbor-bill"
    )
    url = f"https://www.{OUTLETS[outlet].domains[0]}{path}"
    content = html.encode() if isinstance(html, str) else html
    return extract(Page(url, content, captured_at=captured_at, **fields), OUTLETS[outlet])
