"""Takes the outlet's name off the end of a title."""

import re
from functools import lru_cache

from triptych.config.outlets import Outlet

_LAST_PART = re.compile(r"(.+) (?:[-–—|:·•»]|--|::) (.{1,60})")
_NOT_OF_A_NAME = re.compile(r"^(?:the |www\.)|\.(?:com|org|net|co\.uk)$|\W")
# As a title's last part, these are more likely its own words than a short form of the outlet's name.
_COMMON_WORDS = frozenset({"times", "post", "journal", "news"})


def without_outlet_name(title: str, outlet: Outlet) -> str:
    """Return a title without a last part such as " - The New York Times" that only names its outlet."""
    parts = _LAST_PART.fullmatch(title)
    names = _letters_of(outlet.name, *outlet.other_names, *outlet.domains)
    return parts[1].rstrip() if parts and _letters_of(parts[2]) & names else title


@lru_cache(maxsize=1024)
def _letters_of(*names: str) -> frozenset[str]:
    return frozenset(_NOT_OF_A_NAME.sub("", name.casefold()) for name in names) - _COMMON_WORDS - {""}
