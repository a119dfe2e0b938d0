"""What a source hands over: a page or a ready article, each with its origin."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from triptych.tasks.sources.page import Page


@dataclass(frozen=True)
class Origin:
    """Where an article came from."""

    source: str
    crawl: str | None
    file: str
    revision: str | None = None
    """An import's own. A page has that of its outlet's rules."""
    is_pinned: bool = False


@dataclass(frozen=True)
class OutletPage:
    """A page from which the article is still to be extracted."""

    page: Page
    outlet: str


@dataclass(frozen=True)
class ReadyArticle:
    """An article that comes as text, from a table, a library export or a release of BASIL."""

    line: int
    """Its place in its file."""
    article_id: str
    outlet: str
    url: str
    """Empty if the row has none."""
    title: str
    published_on: date
    text: str
    section: str | None = None
    byline: str | None = None
    extra: Mapping[str, str] = field(default_factory=dict)
    is_named_by_address: bool = True
    repeats_line: int | None = None
    """The earlier line that has the same article."""
    medium: Literal["print", "online"] | None = None
    """Where a document of a library database appeared."""
    address_id: str | None = None
    """For a document of a database, the id of the page whose address it gives."""
    publication: str | None = None
    """The outlet's name, as the row or the document writes it."""
    is_exact: bool = False
    """The title and the text are stored as they are: spans count their characters, or they were read from a page."""
    editorial_markup: str | None = None
    """What showed opinion on the page from which it was read."""
    wire_agency: str | None = None
    """The agency that the page from which it was read credits."""


Incoming = tuple[OutletPage | ReadyArticle, Origin]
