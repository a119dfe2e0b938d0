"""Gives each imported article its id: from its address where that names it alone, and otherwise from its content."""

import re
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import article_id, outlet_of, read_address
from triptych.tasks.addresses.normalising import normalise, split_address
from triptych.tasks.text.words import count_words

_OPENING_WORDS = 12
_TELL_EDITIONS_APART = (
    "publication",
    "printed_date",
    "edition",
    "section",
    "page",
    "length",
    "load_date",
    "document_id",
)
# Places within a page, and the marks that sharing tools add. Any other fragment may be all that tells articles apart.
_PLACE_IN_PAGE = re.compile(r"|top|comments?\w*|story-continues-\d+|after-\w+|:~:.*|\.\w+|[ai]xzz\w+|_=_|\w+=.*", re.I)
_NUMBER_OR_SLUG = re.compile(r"\d|\w-\w+-\w")
# A slug of four words, or a long name with digits in it. Most addresses end so, and need no rule of their outlet.
_SURELY_ONE_ARTICLE = re.compile(r"https?://[^?#]+/(?=(?:[^/-]++-){3}|[^/\d]*+\d[^/]{5})[^/?#]{8,}/?")


class Identity(NamedTuple):
    """An imported row's article id, and whether an earlier row has it."""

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
        """Identify a row of a table, or a page."""
        opening = _opening(text)
        this = line, hash(title) if title else None, hash(opening)
        if address_id := id_of_address(url, outlet):
            first = self._seen.setdefault(address_id, this)
            if first[2] == this[2] or (title and first[1] == this[1]):
                return Identity(address_id, True, first[0], first is not this)
        return self._of_content(line, fingerprint(outlet.key, day, title, opening if title else text))

    def of_document(self, line: int, outlet: Outlet, title: str, text: str, fields: Mapping[str, object]) -> Identity:
        """Identify a document of a database. Each edition has its own id, so that none takes another's place."""
        edition = (fields.get(name) for name in _TELL_EDITIONS_APART)
        return self._of_content(line, fingerprint(outlet.key, title, _opening(text), count_words(text), *edition))

    def _of_content(self, line: int, content_id: str) -> Identity:
        this = line, None, 0
        first = self._seen.setdefault(content_id, this)
        return Identity(content_id, False, first[0], first is not this)


def id_of_address(url: str, outlet: Outlet) -> str | None:
    """Return the id that an address gives, unless it could stand for many articles, as a home page does."""
    address = normalise(url).normalised if _SURELY_ONE_ARTICLE.fullmatch(url[:500]) else _own_address(url, outlet)
    return article_id(address) if address else None


def _opening(text: str) -> str:
    return " ".join(text[:1000].split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS])


def _own_address(url: str, outlet: Outlet) -> str | None:
    parts = split_address(url)
    if not parts or not parts.hostname or not _PLACE_IN_PAGE.fullmatch(parts.fragment):
        return None
    address = read_address(url, outlet)
    if not outlet_of(url, (outlet,)):
        return address.normalised if _NUMBER_OR_SLUG.search(f"{parts.path}?{parts.query}") else None
    # A short slug looks like a section's front page, but one below the top level is more likely an article.
    may_be_slug = address.is_front_page and "/" in parts.path.strip("/") and "index." not in parts.path
    return address.normalised if address.kind != "not_article" or may_be_slug else None
