"""Takes the outlet's name out of a title, and promotions and notes out of a text that comes without markup."""

import re
from functools import lru_cache

from triptych.config.outlets import Outlet
from triptych.tasks.extraction.standard import STANDARD_PARTS
from triptych.tasks.extraction.trimming import trimmed_text

_LAST_PART = re.compile(r"(.+) (?:[-–—|:·•»]|--|::) (.{1,60})")
_NOT_OF_A_NAME = re.compile(r"^(?:the |www\.)|\.(?:com|org|net|co\.uk)$|\W")
# As a title's last part, these are more likely its own words than a short form of the outlet's name.
_COMMON_WORDS = frozenset({"times", "post", "journal", "news"})
_REPORTING = re.compile(r"^[“\"‘]|[”\"’,] (?:[\w.’'-]+ ){1,4}(?:said|says|told|wrote)\b|[”\"’,] said\b")


def without_outlet_name(title: str, outlet: Outlet) -> str:
    """Return a title without a last part such as " - The New York Times" that only names its outlet."""
    parts = _LAST_PART.fullmatch(title)
    names = _letters_of(outlet.name, *outlet.other_names, *outlet.domains)
    return parts[1].rstrip() if parts and _letters_of(parts[2]) & names else title


def without_boilerplate(text: str, title: str, outlet: Outlet) -> str:
    """Return a text without the paragraphs that its page would lose, as far as their wording alone shows them.

    A page also loses what merely looks like a label or a link. In a user's text, that may be the author's own words.
    """
    parts = outlet.markup, STANDARD_PARTS
    trimmed = trimmed_text(text, parts, title)
    if trimmed == text:
        return text
    kept = set(trimmed.split("\n"))
    wordings = [
        wording
        for part in parts
        for wording in (part.drop_paragraphs, part.stop_at, part.opening_matter, part.closing_matter)
        if wording
    ]

    def is_boilerplate(line: str) -> bool:
        return line == title or (any(each.match(line) for each in wordings) and not _REPORTING.search(line))

    return "\n".join(line for line in text.split("\n") if line in kept or not is_boilerplate(line)) or text


@lru_cache(maxsize=1024)
def _letters_of(*names: str) -> frozenset[str]:
    return frozenset(_NOT_OF_A_NAME.sub("", name.casefold()) for name in names) - _COMMON_WORDS - {""}
