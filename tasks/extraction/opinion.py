"""Finds the signs of opinion that a page shows to its reader: the author's role, a label, or a disclaimer."""

import re
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from triptych.tasks.extraction.byline import shown_bylines
from triptych.tasks.extraction.document import tidy
from triptych.tasks.extraction.paragraphs import Paragraph

_ROLE = re.compile(r"[Cc]olumnist\b|(?i:\beditorial board\b|\b(?:opinion|op-ed) (?:writer|contributor|editor)s?\b)")
_LABEL = re.compile(r"(?:analysis/)?(?:opinion|commentary|op-ed|editorial)\W*", re.I)
_DISCLAIMER = re.compile(
    r"(?:[Vv]iews|[Oo]pinions) (?:expressed (?:in this|here|by contributors)|are (?:his|her|their) own)"
)
_NOTES_AT_EACH_END = 3


def opinion_in_byline(byline: str | None, headline: LexborNode | None) -> str | None:
    """Return a short phrase on the role, such as columnist, that the byline gives to the author."""
    for text in [byline or "", *(tidy(node.text(separator=" ")) for node in shown_bylines(headline, levels=3)[:1])]:
        if role := _ROLE.search(text[:120]):
            return f"byline says {role[0]}"
    return None


def opinion_in_text(paragraphs: Sequence[Paragraph]) -> str | None:
    """Return a short phrase on a label above the text, or on a note that the views are the author's."""
    opening = paragraphs[:_NOTES_AT_EACH_END]
    if label := next((each.text for each in opening if _LABEL.fullmatch(each.text)), None):
        return f"text is headed {label}"
    for paragraph in (*opening, *paragraphs[-_NOTES_AT_EACH_END:]):
        if not paragraph.text.startswith(("“", '"')) and (note := _DISCLAIMER.search(paragraph.text)):
            return f"a note says {note[0]}"
    return None
