"""Reads one captured page: its article, or what is wrong with it."""

from dataclasses import dataclass
from datetime import date
from itertools import chain

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import Layout, PageParts
from triptych.config.outlets import Outlet
from triptych.tasks.extraction.body import article_text, paragraphs_in
from triptych.tasks.extraction.dates import first_possible_day
from triptych.tasks.extraction.defects import NOT_ARTICLES, Defect, missing_part, page_defect
from triptych.tasks.extraction.document import Document, as_utf8
from triptych.tasks.extraction.fallback import guessed_dates, guessed_paragraphs
from triptych.tasks.extraction.limits import complexity_exceeded, size_exceeded
from triptych.tasks.extraction.standard import PLAIN_ARTICLE, STANDARD_PARTS, plain_article, standard_title
from triptych.tasks.extraction.truncation import article_is_cut, may_be_cut
from triptych.tasks.extraction.wire import agency_named, wire_agency_in
from triptych.tasks.sources.addresses import Address, read_address
from triptych.tasks.sources.page import Page

EXTRACTOR_VERSION = "2"
"""Raise it when the same page would give another result."""

FALLBACK_LAYOUT = "trafilatura"
NO_LAYOUT = "none"


@dataclass(frozen=True)
class Extraction:
    title: str = ""
    published_on: date | None = None
    """The day in the outlet's time zone, never after the capture."""
    section: str | None = None
    text: str = ""
    """One paragraph a line."""
    layout: str = NO_LAYOUT
    """A layout's name, "trafilatura", or "none" where no body was looked for."""
    defect: str | None = None
    """None for a whole, dated article."""
    defect_evidence: str | None = None
    wire_agency: str | None = None
    editorial_markup: str | None = None
    byline: str | None = None


def extract(page: Page, outlet: Outlet) -> Extraction:
    """Never raises on a bad page: it gets a defect, and its batch goes on."""
    try:
        if refusal := size_exceeded(page) or complexity_exceeded(utf8 := as_utf8(page.html)):
            return Extraction(defect=refusal.verdict, defect_evidence=refusal.evidence)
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
    is_guessed = not layout and not (defect and defect.verdict in NOT_ARTICLES)

    title = document.first(chain.from_iterable(part.title for part in parts)) or standard_title(document)
    dates = chain(
        (value for _, value in document.values(chain.from_iterable(part.date for part in parts))),
        [address.day.isoformat()] if address.day else [],
        guessed_dates(document.utf8) if is_guessed else [],
    )
    published_on = first_possible_day(dates, outlet.timezone, page.captured_at)
    section = document.first(chain.from_iterable(part.section for part in parts)) or address.section
    editorial_markup = document.evidence(chain.from_iterable(part.editorial for part in parts))
    agency = _credited_agency(document, parts, address)

    # The body comes last, since reading it takes it out of the document.
    paragraphs = guessed_paragraphs(document.utf8, title) if is_guessed else paragraphs_in(document, containers, parts)
    text = article_text(paragraphs, [] if layout is PLAIN_ARTICLE else parts)
    defect = defect or _truncation(page, document, layout, text) or missing_part(text, published_on)
    return Extraction(
        title=title,
        published_on=published_on,
        section=section,
        text=text,
        layout=layout.name if layout else FALLBACK_LAYOUT if is_guessed else NO_LAYOUT,
        defect=defect.verdict if defect else None,
        defect_evidence=defect.evidence if defect else None,
        wire_agency=agency or wire_agency_in(text),
        editorial_markup=editorial_markup,
    )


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


def _credited_agency(document: Document, parts: list[PageParts], address: Address) -> str | None:
    if address.is_wire:
        return agency_named(address.normalised) or "unnamed"
    credits = document.values(chain.from_iterable(part.wire for part in parts))
    return next(filter(None, (agency_named(credit) for _, credit in credits)), None)
