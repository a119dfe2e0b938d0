"""Reads from an address the days on which its article can have been published."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date

from triptych.config.address_rules import COMMON_DATED_FORMS, MONTH_NAMES, AddressRules, dated_pattern
from triptych.config.rules import DateRange

_UNIX_EPOCH = date(1970, 1, 1)
_UNKNOWN = DateRange()


def written_dates(place: str, rules: AddressRules) -> DateRange | None:
    """Return the one day, or the whole month, that is written in an address."""
    for form in (*rules.dated, *COMMON_DATED_FORMS):
        if found := dated_pattern(form).match(place):
            year = int(found["year"]) if len(found["year"]) == 4 else 2000 + int(found["year"])
            month = int(found["month"]) if found["month"].isdecimal() else MONTH_NAMES.index(found["month"]) + 1
            day = found.groupdict().get("day")
            with suppress(ValueError):
                first, last = (int(day), int(day)) if day else (1, monthrange(year, month)[1])
                return DateRange(date(year, month, first), date(year, month, last))
    return None


def possible_dates(place: str, written: DateRange | None, rules: AddressRules) -> DateRange:
    """Return the days of publication that an address allows: all days, where it gives no hint."""
    if written:
        return _between(written.first.toordinal() - rules.days_before, written.last.toordinal() + rules.days_after)
    for era in rules.eras:
        if era.pattern.search(place):
            return DateRange(era.first, era.last)
    found = rules.draft_time.search(place)
    if found and re.fullmatch("[0-9a-f]{8}", seconds := found[found.lastindex or 0]):
        drafted = _UNIX_EPOCH.toordinal() + int(seconds, 16) // 86_400
        return _between(drafted - rules.days_before, drafted + rules.days_after_draft)
    return _UNKNOWN


def _between(first_ordinal: int, last_ordinal: int) -> DateRange:
    return DateRange(date.fromordinal(first_ordinal), date.fromordinal(last_ordinal))
