"""What keeps a page from being a whole, dated article."""

from datetime import date
from typing import NamedTuple

from triptych.config.markup_rules import Layout
from triptych.config.outlets import Outlet
from triptych.tasks.extraction.document import Document
from triptych.tasks.extraction.standard import SIGNS_OF_A_NEXT_PAGE, SIGNS_OF_A_VIDEO, SIGNS_OF_AN_ARTICLE
from triptych.tasks.sources.addresses import Address

NOT_ARTICLES = frozenset({"video_page", "multimedia_page", "live_blog", "section_front"})
"""Pages on which no body is guessed at."""


class Defect(NamedTuple):
    verdict: str
    evidence: str


def page_defect(document: Document, address: Address, layout: Layout | None, outlet: Outlet) -> Defect | None:
    """Return the defect that a page's markup or address shows, such as being a video or a teaser."""
    for verdict, places in [*outlet.markup.defects.items(), *(layout.defects.items() if layout else ())]:
        if evidence := document.evidence(places):
            return Defect(verdict, evidence)
    if not document.first(SIGNS_OF_AN_ARTICLE):
        # An article with a video at its top may call itself a video, but it still fits a layout.
        if not layout and (evidence := document.evidence(SIGNS_OF_A_VIDEO)):
            return Defect("video_page", evidence)
        if address.kind == "not_article":
            return Defect("section_front", address.evidence or "address of no article")
    if not layout and (evidence := document.evidence(SIGNS_OF_A_NEXT_PAGE)):
        return Defect("one_of_several_pages", evidence)
    if address.page_number:
        return Defect("one_of_several_pages", f"address of page {address.page_number}")
    return None


def missing_part(text: str, published_on: date | None) -> Defect | None:
    """Return the defect of an article that has no text or no date."""
    if not text:
        return Defect("no_text", "no paragraphs found")
    if not published_on:
        return Defect("no_date", "no date up to the capture, on the page or in its address")
    return None
