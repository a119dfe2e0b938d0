"""The demo's pages, and their WARC. `python -m triptych.app.demo.sample` rebuilds it from articles.toml."""

import tomllib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from html import escape
from io import BytesIO
from pathlib import Path
from string import Template
from uuid import NAMESPACE_URL, uuid5

FOLDER = Path(__file__).parent
SAMPLE_WARC = FOLDER / "sample.warc.gz"
NOTICE = "This page is invented, as a sample for Triptych. No outlet published it, and its people do not exist."

_PARAGRAPHS = {
    "hpo": '<div class="content-list-component text"><p>{}</p></div>',
    "front": '<article class="article"><h2 class="title">{}</h2></article>',
}
_CAPTURE_DELAY = timedelta(hours=2)


@dataclass(frozen=True)
class SamplePage:
    template: str
    url: str
    published: datetime
    title: str
    text: str
    section: str = ""
    desk: str = "us"
    author: str = "Triptych Sample Desk"
    event: str | None = None
    verdict: str = "kept"


def sample_pages() -> list[SamplePage]:
    """Read the demo's invented pages."""
    pages = []
    texts: dict[str, str] = {}
    for fields in tomllib.loads((FOLDER / "articles.toml").read_text(encoding="utf-8"))["pages"]:
        reprinted = texts[fields.pop("reprints")] if "reprints" in fields else ""
        fields["text"] = f"{reprinted}\n{fields.get('text', '')}".strip()
        if "name" in fields:
            texts[fields.pop("name")] = fields["text"]
        pages.append(SamplePage(**fields))
    return pages


def page_html(page: SamplePage) -> str:
    """Render an invented page in its outlet's layout."""
    paragraph = _PARAGRAPHS.get(page.template, "<p>{}</p>")
    return Template((FOLDER / "templates" / f"{page.template}.html").read_text(encoding="utf-8")).substitute(
        {name: escape(getattr(page, name)) for name in ("title", "section", "desk", "author")},
        notice=NOTICE,
        day=f"{page.published:%Y%m%d}",
        published=page.published.isoformat(),
        published_utc=_in_utc(page.published),
        paragraphs="\n".join(paragraph.format(escape(line)) for line in page.text.splitlines()),
    )


def build_warc() -> bytes:
    """Build the demo's archive. It is the same every time, because its ids and dates come from the pages."""
    from warcio import StatusAndHeaders, WARCWriter

    warc = BytesIO()
    writer = WARCWriter(warc, gzip=True)
    for page in sample_pages():
        html = page_html(page).encode()
        record = writer.create_warc_record(
            page.url,
            "response",
            payload=BytesIO(html),
            length=len(html),
            http_headers=StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], "HTTP/1.1"),
            warc_headers_dict={
                "WARC-Record-ID": f"<{uuid5(NAMESPACE_URL, page.url).urn}>",
                "WARC-Date": _in_utc(page.published + _CAPTURE_DELAY),
            },
        )
        writer.write_record(record)
    return warc.getvalue()


def _in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


if __name__ == "__main__":
    SAMPLE_WARC.write_bytes(build_warc())
