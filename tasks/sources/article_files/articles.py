"""Checks each record of an imported file, and says what is wrong with those that cannot be used."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from triptych.config.errors import TriptychError
from triptych.config.outlets import Outlet, Outlets
from triptych.tasks.sources.addresses import outlet_of
from triptych.tasks.sources.article_files.cleaning import is_nothing, plain_line, plain_paragraphs
from triptych.tasks.sources.article_files.columns import ARTICLE_COLUMNS
from triptych.tasks.sources.article_files.days import AmbiguousDay, DateOrder, DayReader
from triptych.tasks.sources.article_files.identity import Identities
from triptych.tasks.sources.article_files.records import MAX_FIELD_CHARACTERS, Record

EARLIEST_YEAR = 1800

_WEB_ADDRESS = re.compile(r"(?:https?://|[\w-]+(?:\.[\w-]+)+(?:[/:?#]|$))", re.I)


@dataclass(frozen=True)
class OwnArticle:
    line: int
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


@dataclass(frozen=True)
class UnusableRow:
    line: int
    problem: str
    """The cause, then perhaps a colon and what is particular to this row."""


class ArticleRows:
    """The articles of one file or table. `records` starts from the beginning each time that it is called."""

    def __init__(
        self, name: str, records: Callable[[], Iterator[Record]], outlets: Outlets, order: DateOrder | None = None
    ) -> None:
        self._name, self._records, self._outlets = name, records, outlets
        self._outlet_named = {
            _name_key(name): outlet
            for outlet in outlets
            for name in (outlet.key, outlet.name, *outlet.other_names, *outlet.domains)
        }
        self._identities = Identities()
        self.days = DayReader(lambda: (record.fields.get("date") for record in records()), order)

    def __iter__(self) -> Iterator[OwnArticle | UnusableRow]:
        for record in self._records():
            try:
                yield self._article(record)
            except AmbiguousDay as day:
                flags = " or ".join(f"--{order}" for order in day.orders)
                raise TriptychError(
                    f"{self._name}, line {record.line}: {day}. Say which with {flags}, or write dates as YYYY-MM-DD."
                ) from day
            except ValueError as problem:
                yield UnusableRow(record.line, str(problem))

    def _article(self, record: Record) -> OwnArticle:
        if record.problem:
            raise ValueError(record.problem)
        written_day, text = text_of(record, "date"), plain_paragraphs(text_of(record, "text"))
        # A title may be blank: the lead can still be compared.
        given = {"title": "title" in record.fields, "date": written_day, "text": text}
        if missing := [name for name, value in given.items() if not value]:
            raise ValueError(f"it has no {', '.join(missing)}")
        url, title = _web_address(text_of(record, "url")), plain_line(text_of(record, "title"))
        outlet = self._outlet(url, _label(record, "outlet"))
        day = self.days.day(written_day, outlet.timezone)
        if not EARLIEST_YEAR <= day.year <= date.today().year + 100:
            raise ValueError(f"its date cannot be a day of publication: {written_day}")
        section, byline, extra = _label(record, "section"), _label(record, "byline"), _other_columns(record)
        identity = self._identities.of(record.line, outlet, url, title, day, text)
        return OwnArticle(
            *(record.line, identity.article_id, outlet.key, url, title, day, text, section or None, byline or None),
            extra=extra,
            is_named_by_address=identity.is_from_address,
            repeats_line=identity.first_line if identity.is_repeat else None,
        )

    def _outlet(self, url: str, named: str) -> Outlet:
        by_name, by_address = self._outlet_named.get(_name_key(named)), outlet_of(url, self._outlets)
        if by_name and by_address and by_name is not by_address:
            raise ValueError(f"its outlet and its address disagree: {named}, but an address of {by_address.name}")
        if found := by_name or by_address:
            return found
        keys = ", ".join(outlet.key for outlet in self._outlets)
        raise ValueError(
            f"it is of none of the study's outlets: {(named or url or 'no url or outlet')[:80]}; "
            f"give it an outlet column with one of {keys}, or add its outlet with --panels"
        )


def text_of(record: Record, name: str) -> str:
    """Return a cell as text, which is empty for any spelling of a missing value. A list gives a line an item."""
    value = record.fields.get(name)
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n".join(value)
    if isinstance(value, list | dict | bytes):
        raise ValueError(f"its {name} is not text")
    text = "" if value is None else str(value).strip()
    if len(text) > MAX_FIELD_CHARACTERS:
        raise ValueError(f"its {name} is over {MAX_FIELD_CHARACTERS:,} characters long")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(f"its {name} holds bytes that are not text; save the file as UTF-8") from None
    return "" if is_nothing(text) else text


def _label(record: Record, name: str) -> str:
    """A short value that may come as a list of names, or as an object with a name."""
    value = record.fields.get(name)
    if value is None:
        return ""
    names = (
        each.get("name") if isinstance(each, dict) else each for each in (value if isinstance(value, list) else [value])
    )
    lines = "\n".join(text_of(Record(record.line, {name: each}), name) for each in names)
    return ", ".join(" ".join(line.split()) for line in plain_paragraphs(lines).splitlines())


def _other_columns(record: Record) -> dict[str, str]:
    def as_text(value: object) -> str:
        text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else str(value)
        return text.encode(errors="replace").decode()

    return {
        as_text(name): as_text(value)
        for name, value in record.fields.items()
        if name and name not in ARTICLE_COLUMNS.synonyms
        if value not in (None, "") and not (isinstance(value, float) and math.isnan(value))
    }


def _web_address(written: str) -> str:
    if not _WEB_ADDRESS.match(written):
        return ""
    return written if "://" in written[:8] else f"https://{written}"


def _name_key(name: str) -> str:
    return re.sub(r"^(?:the |www\.)|\W", "", name.casefold())
