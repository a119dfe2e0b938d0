"""Reads the lines that all the databases have in common: labelled fields and dates."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from triptych.tasks.text.dates import day_written

_LABELLED = re.compile(r"([^\W\d][^:：.!?,;“”\"]{0,39})[:：]\s*(?!//)(.*)", re.S)
_DATE = (
    r"[^\W\d]{3,}\.? \d\d?,? \d{4}|\d\d?(?:\.|er|º)? (?:de )?[^\W\d]{3,}\.?,? (?:del? )?\d{4}"
    r"|\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]|\d{4}[-/]\d\d?[-/]\d\d?"
)
_DATE_LINE = re.compile(rf"(?:[^\W\d][^\s\d]{{1,13}} )??({_DATE})(?![\d:])")
_DATE_ANYWHERE = re.compile(_DATE)
_NUMBERS = re.compile(r"\d\d?[./]\d\d?[./]\d{4}\b")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_LONGEST_DATE_LINE = 150
_LONGEST_LOAD_DATE = 35

COPYRIGHT = re.compile(r"copyright\b|©|\(c\)|\(copyright", re.I)


def _key(label: str) -> str:
    return re.sub(r"[\s-]", "", label.casefold())


_FIELDS = {
    _key(label): field
    for field, labels in tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8")).items()
    for label in labels
}


@lru_cache(maxsize=1024)
def field_named(label: str) -> str:
    """Return the field that a label stands for, or "unknown"."""
    return _FIELDS.get(_key(label), "unknown")


def labelled(line: str) -> tuple[str, str]:
    """Split "Label: value" into the label's field and the value. The field is empty if the line has no label."""
    found = _LABELLED.match(line)
    if not found:
        return "", line
    field, value = field_named(found[1]), found[2]
    # "Update" labels the load date in German, and opens a paragraph of the text in English.
    is_prose = field == "load_date" and not (len(value) < _LONGEST_LOAD_DATE and date_opening(value))
    return "unknown" if is_prose else field, value


def date_opening(line: str) -> str | None:
    """Return the date with which a line opens, perhaps after a weekday. A time and a zone after it do not count."""
    if len(line) > _LONGEST_DATE_LINE:
        return None
    line = " ".join(line.split())
    if found := _DATE_LINE.match(line):
        return _as_iso(found[1])
    # Whether its day comes first is left to the file's other dates.
    return found[0] if (found := _NUMBERS.match(line)) else None


def date_within(line: str) -> str | None:
    """Return the last date anywhere in a line."""
    return next(filter(None, map(_as_iso, reversed(_DATE_ANYWHERE.findall(line)))), None)


def load_date_for(masthead: Sequence[str], lines: Sequence[str]) -> str | None:
    """Return the load date of a document whose masthead has no date at all, if it fits the year of the copyright.

    Old articles were loaded years after they appeared.
    """
    days = (date_opening(value) for field, value in map(labelled, reversed(lines)) if field == "load_date")
    loaded = next(days, None)
    if not loaded or any(_YEAR.search(line) for line in masthead if not COPYRIGHT.match(line)):
        return None
    years = [year for line in lines if COPYRIGHT.match(line) for year in _YEAR.findall(line)]
    return loaded if not years or any(year in loaded for year in years) else None


def _as_iso(written: str) -> str | None:
    return day.isoformat() if (day := day_written(written)) else None
