"""The part of a study that a comparison or a report is narrowed to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from triptych.config.errors import TriptychError
from triptych.config.run_options import DateRange

MOST_WORDS = 50


@dataclass(frozen=True)
class Scope:
    """A filter on a study, whose conditions must all hold.

    Words and a story choose whole events. Days and imported columns choose single articles.
    """

    about: str | None = None
    """Words that must all occur. Commas part alternatives."""
    first_day: date | None = None
    last_day: date | None = None
    story: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    """Imported columns, each with a value. A column that is given twice may have either value."""

    @classmethod
    def of(
        cls,
        about: str | None = None,
        first_day: date | str | None = None,
        last_day: date | str | None = None,
        story: str | None = None,
        where: str | Sequence[str] | Mapping[str, object] = (),
    ) -> Self:
        """Check what a user has typed. An empty value narrows nothing, and each of `where` is COLUMN=VALUE."""
        if not isinstance(about or "", str):
            raise TriptychError(f'A topic is one text, unlike {about!r}. Write it as "immigration, border wall".')
        first, last = _day(first_day), _day(last_day)
        DateRange.between(first, last)  # Refuses days in the wrong order.
        scope = cls(" ".join((about or "").split()) or None, first, last, (story or "").strip() or None, _pairs(where))
        if scope.about and not scope.alternatives:
            raise TriptychError(f"{about!r} has no word to look for. Give words such as: immigration, border wall.")
        if len((scope.about or "").replace(",", " ").split()) > MOST_WORDS:
            raise TriptychError(f"A topic can have at most {MOST_WORDS} words. Leave out the rarer ones.")
        return scope

    @property
    def is_whole(self) -> bool:
        """Tell whether it narrows nothing."""
        return self == Scope()

    @property
    def alternatives(self) -> list[str]:
        """Return the parts of `about`, any one of which puts an article on the topic."""
        return [part.strip() for part in (self.about or "").split(",") if any(map(str.isalnum, part))]

    def __str__(self) -> str:
        values: dict[str, list[str]] = {}
        for column, value in self.columns:
            values.setdefault(column, []).append(f"“{value}”")
        parts = [
            self.about and "about " + " or ".join(f"“{each}”" for each in self.alternatives),
            self.story and f"in the story {self.story}",
            " and ".join(f"whose {column} is {' or '.join(each)}" for column, each in values.items()),
            self.first_day and f"from {self.first_day}",
            self.last_day and f"{'to' if self.first_day else 'up to'} {self.last_day}",
        ]
        return "the whole study" if self.is_whole else " ".join(["articles", *(str(part) for part in parts if part)])


def _day(day: date | str | None) -> date | None:
    if day is None or isinstance(day, date):
        return day.date() if isinstance(day, datetime) else day
    try:
        return date.fromisoformat(typed) if (typed := str(day).strip()) else None
    except ValueError:
        raise TriptychError(f"{day!r} is not a day. Write it as YYYY-MM-DD.") from None


def _pairs(where: str | Sequence[str] | Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    if isinstance(where, Mapping):
        listed = {name: each if isinstance(each, list | tuple | set) else [each] for name, each in where.items()}
        where = [f"{column}={value}" for column, values in listed.items() for value in values or [""]]
    pairs = set()
    for condition in filter(str.strip, [where] if isinstance(where, str) else where):
        column, _, value = map(str.strip, condition.partition("="))
        if not (column and value):
            raise TriptychError(f"{condition!r} names no column and value. Write it as topic=immigration.")
        pairs.add((column, value))
    return tuple(sorted(pairs))
