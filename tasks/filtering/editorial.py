"""Tells editorials, op-eds, letters and contributors' posts from news."""

import re
from collections.abc import Iterable, Mapping

from triptych.tasks.addresses.address import Address

_KIND = r"opinions?|op[- ]?eds?|editorials?|commentary|commentaries|columns?|columnists?|letters?(?: to the editor)?"
# A whole part of a section such as "Section A; Column 0; Editorial Desk; Pg. 22".
_OPINION_SECTION = re.compile(
    rf"(?:^|[/;,|>:&]| - | and )\s*(?:the |sunday |guest |global )?(?:{_KIND}|comment is free|our view|guest essay)"
    r"(?:[ -](?:desk|pages?|copy|board|section|columnists?|contributors?|observer))?\s*(?:$|[/;,|>:&]| - | and )"
    r"|\b(?:sunday review|op[- ]?ed|editorial-opinion)\b|^outlook$",
    re.I,
)
_LABEL = (
    r"(?:guest |staff )?(?:opinion|op[- ]?ed(?: columnist| contributor)?|editorial(?: board)?|commentary|column)"
    r"|letters? to the editor|our (?:view|opinion)|guest essay"
)
# A label that is set off from the headline, before or after it. "Opinion polls show" has none.
_OPINION_HEADLINE = re.compile(
    rf"^\W*(?:{_LABEL})(?:\s*[:|/\])—–]|\s+-+\s)|(?:[|—–\[(]|\s-)\s*(?:{_LABEL})[\])]?\s*$", re.I
)
_ROLE = re.compile(r"\bcolumnist\b|\beditorial board\b|\b(?:opinion|op-ed) (?:writer|contributor|editor)s?\b", re.I)
# A long byline is a biography, which may tell of an earlier job.
_EARLIER_JOB = re.compile(r"\b(?:former(?:ly)?|previously|was|served)\b.*", re.I | re.S)
_LONGEST_CREDIT = 120

_HEADING = re.compile(r"(?:analysis/)?(?:opinion|commentary|op-ed|editorial)\W*", re.I)
_OPENING = re.compile(r"to the editors?:|analysis/opinion:|the opinions expressed by columnists", re.I)
_CLOSING = re.compile(
    r"follow the .{0,30} opinion section|the times is committed to publishing a diversity of letters"
    r"|the writers? (?:is|are|was|were) [^“\"]{0,400}$",
    re.I,
)
_DISCLAIMER = re.compile(
    r"(?:[Vv]iews|[Oo]pinions) (?:expressed (?:in this|here|by contributors)|are (?:his|her|their) own)"
)
_PARAGRAPHS_AT_EACH_END = 3
_LONGEST_NOTE = 1000

_OPINION_TYPE = re.compile(
    r"(?:^|[;,:|/\[])\s*(?:opinions?|op[- ]?eds?(?: (?:columnist|contributor)s?)?|editorials?(?:[ -]opinion)?"
    r"|commentar(?:y|ies)|letters?(?: to the editor)?|leitartikel|kommentar|leserbrief|éditorial|commentaire|opinión"
    r"|comentario|editoriale)\s*(?:$|[;,|/\]])",
    re.I,
)
OPINION_SUFFIX = re.compile(r"(?:^|(?<!public)\b\W+)(?:opinions?|editorials?|op-?eds?)\W*$", re.I)
"""The end of a publication's name such as "Fox News Opinion"."""
_FIELDS = {
    **dict.fromkeys(("document_type", "documenttype", "type_of_material", "type", "column"), _OPINION_TYPE),
    **dict.fromkeys(("desk", "news_desk", "section_name", "subsection", "subsection_name"), _OPINION_SECTION),
    **dict.fromkeys(("category", "other_section"), _OPINION_SECTION),
    **dict.fromkeys(("outlet", "source", "source_name", "publication", "other_outlet"), OPINION_SUFFIX),
}


def editorial_evidence(address: Address, section: str | None, title: str, sign: str | None) -> str | None:
    """Return a short phrase on what shows the article to be opinion, or None for news.

    `sign` is what was found in its markup or its fields, or by `opinion_in_writing`.
    """
    if address.kind == "editorial":
        return address.evidence
    if section and _OPINION_SECTION.search(section):
        return f"section is {section}"
    if not sign and (label := _OPINION_HEADLINE.search(title)):
        return f"headline has {label[0].strip()}"
    return sign


def opinion_in_writing(bylines: Iterable[str | None], text: str) -> str | None:
    """Return a short phrase on the author's role, a label above the text, or a note that it gives personal views.

    The text is as it was before trimming, which takes such notes away.
    """
    for byline in filter(None, bylines):
        if role := _ROLE.search(_EARLIER_JOB.sub("", byline[:_LONGEST_CREDIT])):
            return f"byline says {role[0]}"
    paragraphs = text.split("\n")
    opening, closing = paragraphs[:_PARAGRAPHS_AT_EACH_END], paragraphs[-_PARAGRAPHS_AT_EACH_END:]
    if label := next(filter(None, map(_HEADING.fullmatch, opening)), None) or _OPENING.match(text):
        return f"text is headed {label[0]}"
    for paragraph in (*opening, *closing):
        may_be_note = len(paragraph) < _LONGEST_NOTE and not paragraph.startswith(("“", '"'))
        if (
            may_be_note
            and ("iews " in paragraph or "pinions " in paragraph)
            and (note := _DISCLAIMER.search(paragraph))
        ):
            return f"a note says {note[0]}"
    if note := next(filter(None, map(_CLOSING.match, closing)), None):
        return f"a note says {note[0][:70]}"
    return None


def opinion_in_fields(fields: Mapping[str, str]) -> str | None:
    """Return a short phrase on the type, desk or source that a table or a database gives to an opinion piece."""
    for name, value in fields.items():
        if name in _FIELDS and _FIELDS[name].search(value[:500]):
            return f"{name.replace('_', ' ')} is {value[:60]}"
    return None
