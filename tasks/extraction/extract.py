"""Reads one captured page: its article, or what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import Layout, PageParts, Place
from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import read_address
from triptych.tasks.extraction.byline import find_byline, shown_bylines
from triptych.tasks.extraction.dates import publication_day
from triptych.tasks.extraction.defects import (
    NOT_ARTICLES,
    Defect,
    article_is_cut,
    may_be_cut,
    missing_part,
    page_defect,
)
from triptych.tasks.extraction.document import Document, tidy
from triptych.tasks.extraction.general import general_paragraphs, is_fuller
from triptych.tasks.extraction.headline import SiteNames, find_headline
from triptych.tasks.extraction.limits import LimitExceeded, cap_exceeded, is_quick_to_parse, within_deadline
from triptych.tasks.extraction.paragraphs import Paragraph, paragraphs_in
from triptych.tasks.extraction.standard import PLAIN_ARTICLE, STANDARD_PARTS, plain_article
from triptych.tasks.extraction.trimming import article_text
from triptych.tasks.filtering.editorial import opinion_in_writing
from triptych.tasks.filtering.wire import wire_agency
from triptych.tasks.sources.page import Page
from triptych.tasks.text.decoding import as_utf8

GENERAL_READER = "general"
NO_LAYOUT = "none"
_SHORTEST_TRUSTED_TEXT = 300
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Extraction:
    """All that was read from one page."""

    title: str = ""
    published_on: date | None = None
    """The day in the outlet's time zone, never after the capture."""
    section: str | None = None
    text: str = ""
    """One paragraph a line."""
    layout: str = NO_LAYOUT
    """A layout's name, "general", or "none" where no body was looked for."""
    defect: str | None = None
    """None for a whole, dated article."""
    defect_evidence: str | None = None
    wire_agency: str | None = None
    editorial_markup: str | None = None
    byline: str | None = None
    """The authors as the page names them, without "By"."""
    site_name: str | None = None
    """The name that the page declares for its site."""


def extract(page: Page, outlet: Outlet) -> Extraction:
    """Read a page by its outlet's rules. A bad page raises nothing: it gets a defect, and its batch goes on."""
    if refusal := cap_exceeded(page):
        return Extraction(defect=refusal.verdict, defect_evidence=refusal.evidence)
    utf8 = as_utf8(page.html)
    work = partial(_read_or_name_error, utf8, page, outlet)
    try:
        return work() if is_quick_to_parse(utf8) else within_deadline(work)
    except LimitExceeded as limit:
        return Extraction(defect="too_complex", defect_evidence=str(limit))


def _read_or_name_error(utf8: bytes, page: Page, outlet: Outlet) -> Extraction:
    try:
        return _read(Document(utf8), page, outlet)
    except (MemoryError, ImportError):
        # These are the machine's faults, and a verdict would keep the page from being tried again.
        raise
    except Exception as error:
        return Extraction(defect="unreadable", defect_evidence=f"{type(error).__name__}: {error}"[:100])


def _read(document: Document, page: Page, outlet: Outlet) -> Extraction:
    address = read_address(page.url, outlet)
    layout, containers = _layout(document, outlet)
    parts = [*filter(None, [layout]), outlet.markup, STANDARD_PARTS]
    defect = page_defect(document, address, layout, outlet)
    is_general = not layout and not (defect and defect.verdict in NOT_ARTICLES)

    site = SiteNames(document, outlet)
    title, headline = find_headline(document, _places(parts, "title"), site)
    dates = _places(parts, "date")
    published_on = publication_day(document, dates, headline, address, outlet.timezone, page.captured_at)
    byline = find_byline(document, _places(parts, "byline"), headline, site)
    section = document.first(_places(parts, "section")) or address.section
    editorial_markup = document.evidence(_places(parts, "editorial"))
    bylines = [byline, *(tidy(node.text(separator=" ")) for node in shown_bylines(headline, levels=3)[:1])]
    credits = [credit for _, credit in document.values(_places(parts, "wire"))]

    # The body comes last, since reading it takes it out of the document.
    paragraphs = general_paragraphs(document.utf8, parts, title) if is_general else paragraphs_in(containers, parts)
    text = _joined(paragraphs) if layout is PLAIN_ARTICLE else article_text(paragraphs, parts, title)
    if layout and not defect and _may_miss_text(text, document):
        found = general_paragraphs(document.utf8, parts, title)
        if is_fuller(found_text := article_text(found, parts, title), text, title):
            layout, is_general, paragraphs, text = None, True, found, found_text
    whole = _joined(paragraphs)
    defect = defect or _truncation(page, document, layout, text) or missing_part(text, published_on)
    return Extraction(
        title=title,
        published_on=published_on,
        section=section,
        text=text,
        layout=layout.name if layout else GENERAL_READER if is_general else NO_LAYOUT,
        defect=defect.verdict if defect else None,
        defect_evidence=defect.evidence if defect else None,
        wire_agency=wire_agency(address, byline, credits, text, whole),
        editorial_markup=editorial_markup or opinion_in_writing(bylines, whole),
        byline=byline,
        site_name=site.declared,
    )


def _joined(paragraphs: Sequence[Paragraph]) -> str:
    return "\n".join(paragraph.text for paragraph in paragraphs)


def _may_miss_text(text: str, document: Document) -> bool:
    """Whether a layout gave a sentence or two and left more paragraphs on the page, as it can after a redesign."""
    if len(text) >= _SHORTEST_TRUSTED_TEXT:
        return False
    lengths = (len(node.text(strip=True)) for node in document.tree.css("p"))
    return sum(length for length in lengths if length > _LONGEST_LABEL) > 2 * _SHORTEST_TRUSTED_TEXT


def _places(parts: Sequence[PageParts], field: str) -> list[Place]:
    return [place for part in parts for place in getattr(part, field)]


def _layout(document: Document, outlet: Outlet) -> tuple[Layout | None, list[LexborNode]]:
    for layout in outlet.markup.layouts:
        if containers := document.tree.css(layout.body):
            return layout, containers[:1] if layout.first_only else containers
    containers = plain_article(document)
    return PLAIN_ARTICLE if containers else None, containers


def _truncation(page: Page, document: Document, layout: Layout | None, text: str) -> Defect | None:
    if may_be_cut(document.utf8, page.is_truncated, bool(layout)) and article_is_cut(document.utf8, layout, text):
        return Defect("truncated", "the page breaks off before the article ends")
    return None
