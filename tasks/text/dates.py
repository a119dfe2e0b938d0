"""Reads a written date, however it is spelled, and gives its day in an outlet's time zone."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache, cached_property, lru_cache
from typing import Any, Literal
from zoneinfo import ZoneInfo

from dateutil import parser, tz

DateOrder = Literal["day-first", "month-first", "year-first"]

EARLIEST_DAY = date(1800, 1, 1)
MOST_DAYS_BEFORE_PRINT = 60
"""How long before its printed day an article can have gone online."""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
WRITTEN_DAY = re.compile(
    rf"\b(?:{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}|\d\d?(?:st|nd|rd|th)? {_MONTH},? \d{{4}}"
    r"|\d\d?/\d\d?/(?:\d\d){1,2}|\d{4}-\d\d-\d\d)\b",
    re.I,
)

_PLACES: dict[DateOrder, tuple[int, int, int]] = {
    "day-first": (2, 1, 0),
    "month-first": (2, 0, 1),
    "year-first": (0, 1, 2),
}
"""Where the year, the month and the day stand."""
# Outlets write EST all summer, so a name stands for its place.
_ZONES = {
    f"{initial}{season}T": tz.gettz(f"America/{city}")
    for initial, city in {"E": "New_York", "C": "Chicago", "M": "Denver", "P": "Los_Angeles"}.items()
    for season in ("S", "D", "")
} | {"BST": tz.gettz("Europe/London"), "CET": tz.gettz("Europe/Paris"), "CEST": tz.gettz("Europe/Paris")}
# Two defaults that differ in every part show whether the text gave a whole date.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# What programs write for a missing date: day zero of spreadsheets, and of Unix.
_PLACEHOLDERS = frozenset({date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), _UNIX_EPOCH.date()})
_LONGEST_SPELLING = 120

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBERS = re.compile(r"(?<![\d:./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?![\d:])")
_MONTH_BETWEEN = re.compile(r"(?<![\d:])(\d\d?)[ /-]([a-z]{3,9})\.?[ /-](\d\d)(?![\d:]|[ ,]*\d{4})", re.I)
# dateutil reads GMT-0500 as POSIX does, five hours east, and everyone who writes it means west.
_NAME_BEFORE_OFFSET = re.compile(r"\b(?:GMT|UTC|UT) ?(?=[+-]\d)", re.I)
_UNIX_TIME = re.compile(r"([6-9]\d{8}|[12]\d{9})(?:\d{3}){0,3}(?:\.\d+)?")  # From seconds down to nanoseconds.
_COMPACT_DAY = re.compile(r"(?:19|20)\d\d[01]\d[0-3]\d")
_DAY_MONTH_YEAR = re.compile(r"\d\d?\S{0,2} (?:de )?[^\W\d]{3,}\.?,? (?:del? )?\d{4}|\d{4} ?[年년] ?\d\d? ?[月월] ?\d")
_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "tr", "ru", "ja", "zh", "ko")
_REMARK = re.compile(r"\([^()]*\)|correction appended|^\W*(?:published|posted)(?: on)?:?", re.I)


class AmbiguousDay(ValueError):
    """A date that can be read in several orders, such as 01/02/2019."""

    def __init__(self, text: str, orders: Iterable[DateOrder]) -> None:
        self.orders = list(orders)
        super().__init__(f"the date {text} could be {' or '.join(self.orders)}")


class DayReader:
    """Reads one file's dates. What a date leaves open is settled by the others, which are read only if needed."""

    def __init__(self, dates_of_file: Callable[[], Iterable[object]], order: DateOrder | None = None) -> None:
        self._dates_of_file, self._order = dates_of_file, order
        self._latest = date.today() + timedelta(MOST_DAYS_BEFORE_PRINT)
        self.short_year: tuple[str, date] | None = None
        """The first date that had a year of two digits, and how it was read."""

    def day(self, text: str, zone: ZoneInfo, is_printed: bool = False) -> date:
        """Return the day in the outlet's zone. A time without a zone is taken to be there already.

        A date that `is_printed` in a library's document is never taken for a placeholder.
        """
        readings = _readings(text)
        if not readings:
            raise ValueError(f"its date is not a whole date: {text[:40]!r}; write it as YYYY-MM-DD")
        if len(set(readings.values())) > 1:
            orders = {self._order} if self._order in readings else self._orders_of_file
            readings = {order: moment for order, moment in readings.items() if order in orders} or readings
            if len(set(readings.values())) > 1:
                raise AmbiguousDay(text, filter(None, readings))
        moment = next(iter(readings.values()))
        if moment.date() < EARLIEST_DAY or moment.date() > self._latest:
            raise ValueError(f"its date cannot be a day of publication: {text[:40]}")
        if _is_placeholder(moment) and not is_printed and not self._is_near_another(moment.date()):
            raise ValueError(f"its date is what programs write for a missing date: {text[:40]}")
        has_zone = moment.tzinfo and not (_is_midnight(moment) and self._holds_days)
        day = (moment.astimezone(zone) if has_zone else moment).date()
        if not self.short_year and _has_short_year(text, moment):
            self.short_year = text, day
        return day

    def _is_near_another(self, day: date) -> bool:
        """Whether the file has a real date within a month, as one of old newspapers may."""
        moments = (moment for each in self._all_readings for moment in each.values() if not _is_placeholder(moment))
        return any(abs(moment.date() - day).days <= 31 for moment in moments)

    @cached_property
    def _all_readings(self) -> list[dict[DateOrder | None, datetime]]:
        return [found for text in {str(value).strip() for value in self._dates_of_file()} if (found := _readings(text))]

    @cached_property
    def _orders_of_file(self) -> set[DateOrder | None]:
        """The orders in which every date of the file can be read."""
        return {order for order in _PLACES if all(None in each or order in each for each in self._all_readings)}

    @cached_property
    def _holds_days(self) -> bool:
        """Whether the file writes days as midnights. Among real times, a midnight is a time like any other."""
        zoned = [moment for each in self._all_readings if (moment := next(iter(each.values()))).tzinfo]
        return 2 * sum(map(_is_midnight, zoned)) > len(zoned)


def day_in(text: str, zone: ZoneInfo, written_in: ZoneInfo | None = None) -> date | None:
    """Return the day in `zone` of a date that stands alone, as on a page, or None if it is no day of publication.

    A time that names no zone is in `written_in`, or else local. 01/02/2019 is read as is usual where the outlet is.
    """
    readings = _readings(text)
    moment = readings.get("month-first" if zone.key.startswith(("America/", "US/")) else "day-first")
    moment = moment or next(iter(readings.values()), None)
    if not moment or not EARLIEST_DAY <= moment.date() < date.max or _is_placeholder(moment):
        return None
    moment = moment.replace(tzinfo=moment.tzinfo or written_in)
    # Midnight exactly is how a bare day gets written as a time, so it has no zone to convert from.
    return (moment.astimezone(zone) if moment.tzinfo and not _is_midnight(moment) else moment).date()


def day_written(text: str) -> date | None:
    """Return the day that a text spells out, in whatever zone, or None if it is not plainly one day."""
    days = {moment.date() for moment in _readings(text).values()}
    return days.pop() if len(days) == 1 else None


def _is_midnight(moment: datetime) -> bool:
    return moment.time() == time()


def _is_placeholder(moment: datetime) -> bool:
    return moment == _UNIX_EPOCH or moment.date() in _PLACEHOLDERS


def _has_short_year(text: str, moment: datetime) -> bool:
    return str(moment.year) not in text and not re.fullmatch(r"\d+(?:\.\d+)?", text)


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[DateOrder | None, datetime]:
    """Each moment that the text can mean, by order. The key is None where the order is not in question."""
    if _ISO_DAY.match(text):
        with suppress(ValueError):
            return {None: datetime.fromisoformat(text)}
    text = _REMARK.sub(" ", _NAME_BEFORE_OFFSET.sub("", text[:_LONGEST_SPELLING])).strip()
    spellings: dict[DateOrder | None, str] = {None: text}
    if found := _NUMBERS.search(text):
        spellings = _in_each_order(text, found, found.group(1, 3, 4))
    elif found := _MONTH_BETWEEN.search(text):
        # Spreadsheets write 21-Mar-19, and nobody puts a short year before a month's name.
        spellings = {None: f"{text[: found.start(3)]}{_full_year(found[3])}{text[found.end() :]}"}
    return {order: moment for order, spelling in spellings.items() if (moment := _moment(spelling))}


def _in_each_order(text: str, found: re.Match[str], numbers: tuple[str, ...]) -> dict[DateOrder | None, str]:
    spellings: dict[DateOrder | None, str] = {}
    for order, (year, month, day) in _PLACES.items():
        with suppress(ValueError):
            if len(numbers[year]) > 1:
                iso = date(_full_year(numbers[year]), int(numbers[month]), int(numbers[day]))
                spellings[order] = f"{text[: found.start()]}{iso}{text[found.end() :]}"
    return spellings


def _full_year(digits: str) -> int:
    """A year of two digits is the latest such year that has begun."""
    this_year = date.today().year
    return int(digits) if len(digits) == 4 else this_year - (this_year - int(digits)) % 100


def _moment(text: str) -> datetime | None:
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(float(text))
    if (unix := _UNIX_TIME.fullmatch(text)) and not _COMPACT_DAY.match(text):
        return _UNIX_EPOCH + timedelta(seconds=int(unix[1]))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # Libraries add the edition after a comma.
    shorter = text
    while shorter:
        if moment := _written_out(shorter):
            return moment
        shorter = shorter.rpartition(",")[0]
    if WRITTEN_DAY.search(text) and (moment := _written_out(text, among_words=True)):
        return moment
    return _foreign_parser().get_date_data(text).date_obj if _DAY_MONTH_YEAR.search(text) else None


@cache
def _foreign_parser() -> Any:
    from dateparser.date import DateDataParser  # It is slow to load and to run, so it comes last.

    return DateDataParser(list(_LANGUAGES), settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})


def _written_out(text: str, among_words: bool = False) -> datetime | None:
    def parsed(default: datetime) -> datetime:
        return parser.parse(text, default=default, fuzzy=among_words, tzinfos=_zone)

    with suppress(ValueError, ArithmeticError):
        moment = parsed(_DEFAULTS[0])
        moment.utcoffset()  # Fails for an offset of a day or more.
        is_whole = (not among_words and WRITTEN_DAY.search(text)) or moment == parsed(_DEFAULTS[1])
        if is_whole and not (text.isdecimal() and len(text) < 8):
            return moment if f"{moment.year:04}" in text else moment.replace(year=_full_year(f"{moment.year % 100:02}"))
    return None


def _zone(name: str | None, offset: int | None) -> tzinfo | int | None:
    """A zone of unknown name has no offset, and so is taken as the outlet's own."""
    return _ZONES.get(name or "", offset)
