"""Gives each imported article its id: from its address where that names it alone, and otherwise from its content."""

import re
from datetime import date
from typing import NamedTuple

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlet
from triptych.tasks.sources.address_forms import split
from triptych.tasks.sources.addresses import FRONT_PAGE, article_id, outlet_of, read_address

_OPENING_WORDS = 12
# Places within a page, and the marks that sharing tools add. Any other fragment may be all that tells articles apart.
_PLACE_IN_PAGE = re.compile(r"|top|comments?\w*|story-continues-\d+|after-\w+|:~:.*|\.\w+|[ai]xzz\w+|_=_|\w+=.*", re.I)
_NUMBER_OR_SLUG = re.compile(r"\d|\w-\w+-\w")


class Identity(NamedTuple):
    article_id: str
    is_from_address: bool
    first_line: int
    """Where the file first has this article."""
    is_repeat: bool


class Identities:
    """Identifies the rows of one file. Different articles under one address are told apart."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[int, int | None, int]] = {}
        """By id: the first line, and the hashes of its title and its opening."""

    def of(self, line: int, outlet: Outlet, url: str, title: str, day: date, text: str) -> Identity:
        opening = " ".join(text.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS])
        this = line, hash(title) if title else None, hash(opening)
        if address := _own_address(url, outlet):
            first = self._seen.setdefault(article_id(address), this)
            if first[2] == this[2] or (title and first[1] == this[1]):
                return Identity(article_id(address), True, first[0], first is not this)
        content_id = fingerprint(outlet.key, day, title, opening if title else text)
        first = self._seen.setdefault(content_id, this)
        return Identity(content_id, False, first[0], first is not this)


def _own_address(url: str, outlet: Outlet) -> str | None:
    """The normalised address, unless it could stand for many articles, as a home page or a database's does."""
    parts = split(url)
    if not parts or not parts.hostname or not _PLACE_IN_PAGE.fullmatch(parts.fragment):
        return None
    address = read_address(url, outlet)
    if not outlet_of(url, (outlet,)):
        return address.normalised if _NUMBER_OR_SLUG.search(f"{parts.path}?{parts.query}") else None
    # A short slug looks like a section's front page, but one below the top level is more likely an article.
    may_be_slug = address.evidence == FRONT_PAGE and "/" in parts.path.strip("/") and "index." not in parts.path
    return address.normalised if address.kind != "not_article" or may_be_slug else None
