"""Recognises copy from a news agency."""

import re
from collections.abc import Iterable

from triptych.tasks.addresses.address import Address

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


def wire_agency(address: Address, byline: str | None, credits: Iterable[str], *texts: str) -> str | None:
    """Return the agency whose copy an article is, "unnamed" where only its address shows wire copy, or None.

    `credits` are what stands in the places where its outlet names an agency. `texts` are its text with and without
    the notes around it.
    """
    byline = re.sub(r"(?i)^by ", "", byline or "")
    in_address = [f"{address.normalised} {byline}"] if address.is_wire else []
    return (
        next(filter(None, map(_agency_named, (*in_address, *credits))), None)
        or (byline and wire_agency_in(f"By {byline}"))
        or next(filter(None, map(wire_agency_in, dict.fromkeys(texts))), None)
        or ("unnamed" if address.is_wire else None)
    )


def _agency_named(credit: str) -> str | None:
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
