"""Recognises copy from a news agency."""

import re

_AGENCIES = {
    "AP": r"ap|aponline|associated press",
    "Reuters": r"reuters",
    "AFP": r"afp|agence france.presse",
    "Bloomberg": r"bloomberg news",
    "UPI": r"upi|united press international",
    "EFE": r"efe",
    "RNS": r"rns|religion news service",
}
_NAME = "|".join(f"(?P<{agency}>{spellings})" for agency, spellings in _AGENCIES.items())

_NAMED = re.compile(rf"(?<![a-z])(?:{_NAME})(?![a-z])", re.I)
_DATELINE = re.compile(rf"^[^\n()]{{0,70}}\(\s*(?:{_NAME})(?:/\w+)?\s*\) *[-–—―:]", re.I | re.M)
_BYLINE = re.compile(
    rf"^(?:by (?:[^\n]{{0,60}}[,|/] *)?|[-–—] *)?\(?(?:the )?(?:{_NAME})(?: writers?)?\)?\.?$", re.I | re.M
)
_COPYRIGHT = re.compile(rf"^\(?(?:copyright|©|\(c\))[ ©\d]*(?:by )?(?:the |thomson )?(?:{_NAME})\b", re.I | re.M)
# Reuters closes each story with the names of its reporters and editors.
_REUTERS_SIGN_OFF = re.compile(r"\((?:(?:additional )?reporting|writing) by [^()]{0,300}editing by [^()]*\)\s*$", re.I)
_EDGE = 400


def agency_named(credit: str) -> str | None:
    """Return the agency that a byline, a logo's file name or an address names."""
    found = _NAMED.search(credit)
    return found.lastgroup if found else None


def wire_agency_in(text: str) -> str | None:
    """Return the agency of a text's dateline, byline or closing credit. One that merely contributed does not count."""
    opening = "\n".join(text[:_EDGE].strip().split("\n")[:3])
    closing = text[-_EDGE:].strip()
    last_line = closing.rpartition("\n")[2]
    found = (
        _DATELINE.search(opening) or _BYLINE.search(opening) or _BYLINE.match(last_line) or _COPYRIGHT.search(closing)
    )
    if found:
        return found.lastgroup
    return "Reuters" if _REUTERS_SIGN_OFF.search(closing) else None
