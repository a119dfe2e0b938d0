"""What an outlet's addresses and sections say about its articles. docs/methods/addresses.md describes every field."""

import re
from datetime import date
from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, PlainSerializer, model_validator

NOTHING = re.compile(r"\A(?!)")

MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
COMMON_DATED_FORMS = (
    "*/{yyyy}/{m}/{d}/",
    "*/{yyyy}-{m}-{d}/",
    "*/{yyyy}-{mm}-{dd}-",
    "*/{yyyy}/{mon}/{d}/",
    "*/{yyyy}/{mm}/",
)
_PLACEHOLDERS = {
    "{yyyy}": r"(?P<year>(?:19|20)[0-9]{2})",
    "{yy}": r"(?P<year>[0-9]{2})",
    "{mm}": r"(?P<month>[0-9]{2})",
    "{m}": r"(?P<month>[0-9]{1,2})",
    "{mon}": f"(?P<month>{'|'.join(MONTH_NAMES)})",
    "{dd}": r"(?P<day>[0-9]{2})",
    "{d}": r"(?P<day>[0-9]{1,2})",
    "*": r".{0,300}?",
}


@cache
def dated_pattern(form: str) -> re.Pattern[str]:
    """Return the pattern of a dated form of address. It matches from the host on, and names year, month and day."""
    pieces = re.split(r"(\{\w*\}|\*)", form.lower().removesuffix("/"))
    pattern = "".join(_PLACEHOLDERS.get(piece) or re.escape(piece) for piece in pieces)
    counts = [pattern.count(f"?P<{part}>") for part in ("year", "month", "day")]
    if counts not in ([1, 1, 1], [1, 1, 0]) or "\\{" in pattern:
        raise ValueError("give the year and month once each, as in example.com/{yyyy}/{mm}/{dd}/")
    return re.compile(pattern + "(?![^/])" * form.endswith("/"))


def _checked_form(form: str) -> str:
    dated_pattern(form)
    return form


def as_name(text: str) -> str:
    """Return a section's name as an address would spell it: "Food & Drink" is food-drink."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))


def _any_of(patterns: object) -> object:
    if isinstance(patterns, list | tuple):
        return "|".join(f"(?:{pattern})" for pattern in patterns) or NOTHING
    return patterns


def _with_group(pattern: re.Pattern[str]) -> re.Pattern[str]:
    if not pattern.groups and pattern != NOTHING:
        raise ValueError("put brackets around the part of the address to read")
    return pattern


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


Patterns = Annotated[re.Pattern[str], BeforeValidator(_any_of)]
"""One regular expression or a list, searched for in the lower-case host and path, without `www.`."""

CapturingPatterns = Annotated[Patterns, AfterValidator(_with_group)]
# Written in order, so that the same rules always give the same text.
Names = Annotated[
    frozenset[Annotated[str, AfterValidator(as_name)]], PlainSerializer(lambda names: sorted(names), list[str])
]
Days = Annotated[int, Field(ge=0, le=36_500)]

POLITICAL_SECTIONS = _names("politics us-politics election elections congress white-house")
NON_POLITICAL_SECTIONS = _names("""
    arts arts-culture auto automobiles autos books cars celebrity cooking crosswords culture-arts dining divorce
    entertainment fashion fashion-style food food-drink games garden home-garden home-living horoscopes leisure
    lifestyle movies music parenting puzzles real-estate realestate recipes shopping sport sports style style-beauty
    taste theater travel weather weddings weird-news wellness
""")
POLITICAL_WORDS = _names("""
    administration ambassador ballot biden bill boehner bush campaign capitol censorship cheney clinton congress
    congressional congressman congresswoman conservative conservatives dem democracy democrat democratic democrats dems
    desantis diplomatic doj election elections epa federal feds gop gov government governor harris hillary immigration
    impeachment inaugural inauguration ivanka kremlin law lawmaker lawmakers laws legislation legislature liberal
    liberals maga mayor mccain mcconnell melania midterm midterms minister newsom obama obamacare obamas palin
    parliament pelosi pence pentagon policy political politician politicians politics president presidential putin
    regulators rep republican republicans romney sanctions sanders scotus sen senate senator supreme tariff tariffs
    trump trumps vance voter voters white-house
""")


class Era(BaseModel, frozen=True, extra="forbid"):
    """A form of address that was given only to articles of these days."""

    pattern: Patterns
    first: date = date.min
    last: date = date.max

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first > self.last:
            raise ValueError("first is after last")
        return self


class AddressRules(BaseModel, frozen=True, extra="forbid"):
    """What one outlet's addresses say about kind, section, date and identity."""

    # These add to the forms that every site shares, such as /opinion/, /tag/ and .amp.
    articles: Patterns = NOTHING
    not_articles: Patterns = NOTHING
    editorials: Patterns = NOTHING
    wire: Patterns = NOTHING
    story_ids: CapturingPatterns = NOTHING

    has_sections: bool = True
    not_sections: Names = _names("aponline article articles entry news reuters sections stories story")
    political_sections: Names = POLITICAL_SECTIONS
    non_political_sections: Names = NON_POLITICAL_SECTIONS
    political_words: Names = POLITICAL_WORDS

    dated: tuple[Annotated[str, AfterValidator(_checked_form)], ...] = ()
    """How the outlet's dated addresses begin, such as "npr.org/{yyyy}/{mm}/{dd}/". A star stands for any text."""
    days_before: Days = 7
    days_after: Days = 7
    draft_time: CapturingPatterns = NOTHING
    days_after_draft: Days = 365
    eras: tuple[Era, ...] = ()
    undated_from: date | None = None
    """When its addresses lost their dates. From then on every dated address is listed, since it dates its twin."""
