"""Where an outlet's pages keep each part of an article. docs/methods/extraction.md describes every field."""

import re
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator


def _checked_selector(selector: str) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError as error:
        raise ValueError(f"{selector!r} is not a CSS selector") from error
    return selector


def _one_selector(selectors: Any) -> Any:
    return ", ".join(map(str, selectors)) if isinstance(selectors, list) else selectors


def _one_pattern(patterns: Any) -> Any:
    listed = [patterns] if isinstance(patterns, str) else patterns
    if not isinstance(listed, list):
        return patterns
    return "(?i)" + ("|".join(f"(?:{pattern})" for pattern in listed) or "(?!)")


Selector = Annotated[str, BeforeValidator(_one_selector), AfterValidator(_checked_selector)]
"""A CSS selector, or a list of them."""

TextPattern = Annotated[re.Pattern[str], BeforeValidator(_one_pattern)]
"""A regular expression, or a list of them. Letter case is ignored."""

DefectName = Literal[
    "teaser", "one_of_several_pages", "video_page", "section_front", "multimedia_page", "live_blog", "round_up"
]


class Place(BaseModel, frozen=True, extra="forbid"):
    """A selector for one value on a page, such as its title. A plain string stands for `css`."""

    css: Selector | None = None
    meta: str | None = None
    json_ld: str | None = None
    attribute: str | None = None
    matching: TextPattern | None = None
    zone: ZoneInfo | None = None
    """That of a time which names none, where it is not the outlet's own."""

    @model_validator(mode="before")
    @classmethod
    def _from_selector(cls, place: Any) -> Any:
        return {"css": place} if isinstance(place, str) else place

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(map(bool, (self.css, self.meta, self.json_ld))) != 1:
            raise ValueError("give exactly one of css, meta and json_ld")
        return self

    def __str__(self) -> str:
        return self.css or self.meta or self.json_ld or ""


Places = tuple[Place, ...]


class PageParts(BaseModel, frozen=True, extra="forbid"):
    """Where the parts of a page are, and what to leave out, for one layout or for all of an outlet's."""

    title: Places = ()
    date: Places = ()
    byline: Places = ()
    section: Places = ()
    editorial: Places = ()
    wire: Places = ()
    defects: dict[DefectName, Places] = {}
    drop: Selector | None = None
    drop_paragraphs: TextPattern | None = None
    stop_at: TextPattern | None = None
    opening_matter: TextPattern | None = None
    closing_matter: TextPattern | None = None
    opens_with_heading: bool = False
    """The first paragraph may be marked up as a heading. Elsewhere such a line is a summary."""


class Layout(PageParts, frozen=True):
    """One page design of an outlet, which fits a page where `body` finds something."""

    name: str
    body: Selector
    first_only: bool = False
    in_pieces: bool = False
    """The body is spread over several containers, so the end of one is not the end of the article."""


class MarkupRules(PageParts, frozen=True):
    """An outlet's `markup` table."""

    layouts: tuple[Layout, ...] = ()
