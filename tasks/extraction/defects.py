"""Finds what keeps a page from being a whole, dated article, such as being a video, a teaser or cut short."""

import re
from datetime import date
from typing import NamedTuple

from triptych.config.markup_rules import Layout
from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import Address
from triptych.tasks.extraction.document import Document, common_ancestor, parse, tidy, with_ancestors
from triptych.tasks.extraction.standard import SIGNS_OF_A_NEXT_PAGE, SIGNS_OF_A_VIDEO, SIGNS_OF_AN_ARTICLE

NOT_ARTICLES = frozenset({"video_page", "multimedia_page", "live_blog", "section_front"})
"""Pages on which no body is guessed at."""

_END_TAG = re.compile(rb"</(?:body|html)", re.I)
_ENDING = re.compile(rb"</(?:body|html)\s*>(?:[\s\0]|<!--.*?-->)*+\Z", re.I | re.S)
_TAIL_BYTES = 2000
# Fewer are as likely to be a summary or a teaser above the article.
_FEWEST_GUESSED_PARAGRAPHS = 4
# Ends any attribute, tag or comment that the cut left open, and then puts text in the innermost open element.
_PROBE = b"'\">-->."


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


def may_be_cut(utf8: bytes, is_flagged: bool, has_layout: bool) -> bool:
    """Return whether the page stops early. HTML may omit its end tags, so an unknown site must stop in mid-text."""
    if is_flagged:
        return not _ENDING.search(utf8[-_TAIL_BYTES:])
    if _END_TAG.search(utf8[-_TAIL_BYTES:]) or _END_TAG.search(utf8):
        return False
    return has_layout or (b"<" in utf8 and not utf8.rstrip().endswith(b">"))


def article_is_cut(utf8: bytes, layout: Layout | None, text: str) -> bool:
    """Return whether the page stops inside, or before, the element that holds the article's text.

    A crawler's flag is no proof: Common Crawl set it on whole pages from 2013 to 2018, and often left it off cut ones.
    """
    tree = parse(utf8 + _PROBE)
    if layout:
        pieces = tree.css(layout.body)[: 1 if layout.first_only else None]
    else:
        paragraphs = set(text.splitlines())
        pieces = [node for node in tree.css("p") if tidy(node.text()) in paragraphs]
    if len(pieces) < (1 if layout else _FEWEST_GUESSED_PARAGRAPHS):
        return True
    holder = common_ancestor(pieces)
    if not layout or layout.in_pieces or len(pieces) > 1 or holder.tag == "p":
        # Further pieces could have followed anywhere in the <article>.
        nearest = holder.parent if holder.mem_id == pieces[0].mem_id and holder.parent else holder
        holder = next((node for node in with_ancestors(holder) if node.tag == "article"), nearest)
    # The probe is the last node of the page, so an element is open if nothing follows it or any element around it.
    return not any(node.next for node in with_ancestors(holder) if node.tag not in ("body", "html"))
