"""Decides whether a page that stops early still holds its whole article.

A crawler's flag is no proof either way: Common Crawl set it on whole pages from 2013 to 2018, and often left it off
cut ones. What counts is whether the element that holds the article was closed before the page stopped.
"""

import re

from triptych.config.markup_rules import Layout
from triptych.tasks.extraction.document import common_ancestor, parse, tidy, with_ancestors

_END_TAG = re.compile(rb"</(?:body|html)", re.I)
_ENDING = re.compile(rb"</(?:body|html)\s*>(?:[\s\0]|<!--.*?-->)*+\Z", re.I | re.S)
_TAIL_BYTES = 2000
# Fewer are as likely to be a summary or a teaser above the article.
_FEWEST_GUESSED_PARAGRAPHS = 4
# Ends any attribute, tag or comment that the cut left open, and then puts text in the innermost open element.
_PROBE = b"'\">-->."


def may_be_cut(utf8: bytes, is_flagged: bool, has_layout: bool) -> bool:
    """Return whether the page stops early. HTML may omit its end tags, so an unknown site must stop in mid-text."""
    if is_flagged:
        return not _ENDING.search(utf8[-_TAIL_BYTES:])
    if _END_TAG.search(utf8[-_TAIL_BYTES:]) or _END_TAG.search(utf8):
        return False
    return has_layout or (b"<" in utf8 and not utf8.rstrip().endswith(b">"))


def article_is_cut(utf8: bytes, layout: Layout | None, text: str) -> bool:
    """Return whether the page stops inside, or before, the element that holds the article's text."""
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
