"""Recognises opinion from what a database or a table says about an article: its type, its desk and its credit."""

import re
from collections.abc import Mapping

_KIND = re.compile(
    r"(?:^|[;,:|/\[])\s*(?:opinions?|op[- ]?eds?(?: (?:columnist|contributor)s?)?|editorials?(?:[ -]opinion)?"
    r"|commentar(?:y|ies)|letters?(?: to the editor)?|leitartikel|kommentar|leserbrief|éditorial|commentaire|opinión"
    r"|comentario|editoriale)\s*(?:$|[;,|/\]])",
    re.I,
)
_OPINION_PAGES = re.compile(r"\b(?:sunday review|op[- ]?ed|editorial-opinion)\b|^outlook$", re.I)
_BOARD = re.compile(r"\beditorial board\b", re.I)
_COLUMNIST = re.compile(r"\b(?:op-ed|opinion) (?:columnist|writer|contributor)\b", re.I)
_OPENING = re.compile(r"to the editors?:|analysis/opinion:|the opinions expressed by columnists", re.I)
_CLOSING = re.compile(
    r"^(?:follow the .{0,30} opinion section|the times is committed to publishing a diversity of letters"
    r"|the writers? (?:is|are|was|were) )",
    re.I | re.M,
)
_TYPE_COLUMNS = ("document_type", "documenttype", "type_of_material", "type", "column")


def opinion_evidence(section: str | None, byline: str | None, text: str, others: Mapping[str, str]) -> str | None:
    """Return a short phrase on what shows an article to be opinion, or None. `others` are its other fields."""
    for column in _TYPE_COLUMNS:
        if column in others and _KIND.search(others[column]):
            return f"{column.replace('_', ' ')} is {others[column][:60]}"
    if section and _OPINION_PAGES.search(section):
        return f"section is {section}"
    for credit in filter(None, (byline, others.get("credit"))):
        # Further on, a byline is a biography, which may tell of an earlier job.
        if found := _BOARD.search(credit[:60]) or _COLUMNIST.search(credit[:100]):
            return f"credit has {found[0]}"
    if found := _OPENING.match(text) or _CLOSING.search(text[-600:] if "printed_date" in others else ""):
        return f"text has {found[0].strip()}"
    return None
