"""Finds the day on which an article was published, from dates as pages write them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import Place
from triptych.tasks.addresses.address import Address
from triptych.tasks.extraction.document import Document, tidy, with_ancestors
from triptych.tasks.extraction.standard import DOUBTFUL_DATES
from triptych.tasks.text.dates import WRITTEN_DAY, day_in

_CLOCK_IN_UTC = re.compile(r"[\s,|·at]{1,5}\d\d?:\d\d(?: ?[ap]\.?m\.?)? (?:GMT|UTC)\b", re.I)
_UPDATE = re.compile(r"(?:updated?|modified)\b(?:(?!\d{4}|published).){0,30}$", re.I)
_CHARACTERS_BEFORE, _CHARACTERS_AFTER = 120, 700
_LEVELS_ABOVE_HEADLINE = 5


def publication_day(
    document: Document,
    places: Sequence[Place],
    headline: LexborNode | None,
    address: Address,
    zone: ZoneInfo,
    captured_at: datetime | None,
) -> date | None:
    """Return the first day, in the outlet's time zone, that neither the capture nor the address rules out."""

    def days() -> Iterator[date | None]:
        yield from (day_in(value, zone, place.zone) for place, value in document.values(places))
        yield address.day
        document.remove_scripts()
        yield from (day_in(value, zone) for value in _beside_headline(headline))
        yield from (day_in(value, zone) for _, value in document.values(DOUBTFUL_DATES))

    captured_on = captured_at.astimezone(zone).date() if captured_at else date.max
    possible = (day for day in days() if day and day <= captured_on)
    first = next(possible, None)
    if not first or not address.day or address.dates.first <= first <= address.dates.last:
        return first
    return next((day for day in possible if address.dates.first <= day <= address.dates.last), first)


def _beside_headline(headline: LexborNode | None) -> list[str]:
    """The dates written just after the headline, then those just before it, with those of updates last."""
    if not headline:
        return []
    title = tidy(headline.text(separator=" "))
    for scope in with_ancestors(headline, _LEVELS_ABOVE_HEADLINE + 1)[1:]:
        before, _, after = tidy(scope.text(separator=" ")).partition(title or "\n")
        texts = after[:_CHARACTERS_AFTER], before[-_CHARACTERS_BEFORE:]
        if found := [match for text in texts for match in WRITTEN_DAY.finditer(text)]:
            found.sort(key=lambda match: bool(_UPDATE.search(match.string[: match.start()][-40:])))
            return [match[0] + _clock_after(match) for match in found]
    return []


def _clock_after(day: re.Match[str]) -> str:
    clock = _CLOCK_IN_UTC.match(day.string, day.end())
    return clock[0] if clock else ""
