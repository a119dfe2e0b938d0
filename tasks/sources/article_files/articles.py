"""Checks each record of an imported file, and says what is wrong with those that cannot be used."""

import json
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from triptych.config.errors import TriptychError
from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import outlet_of, read_address
from triptych.tasks.addresses.normalising import normalise, split_address
from triptych.tasks.filtering.editorial import OPINION_SUFFIX
from triptych.tasks.ingestion.incoming import ReadyArticle
from triptych.tasks.ingestion.titles import without_outlet_name
from triptych.tasks.sources.article_files.cleaning import (
    is_nothing,
    plain_line,
    plain_paragraphs,
    without_page_header,
)
from triptych.tasks.sources.article_files.columns import ADDRESSES_NEED_TEXT, ARTICLE_COLUMNS
from triptych.tasks.sources.article_files.identity import Identities, id_of_address
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.sources.article_files.record import MAX_FIELD_CHARACTERS, Record
from triptych.tasks.text.dates import MOST_DAYS_BEFORE_PRINT, AmbiguousDay, DateOrder, DayReader

_WEB_ADDRESS = re.compile(r"(?:https?://|[\w-]+(?:\.[\w-]+)+(?:[/:?#]|$))", re.I)


@dataclass(frozen=True)
class UnusableRow:
    line: int
    problem: str
    """The cause, then perhaps a colon and what is particular to this row."""
    file: str = ""
    """Empty where only one file is spoken of."""
    is_document: bool = False
    """The number is that of a document in an export, not of a line."""
    publication: str | None = None
    """Set if the row is left out only because this publication is not in the study."""

    sheet_place: str = ""
    """Its sheet and row, in a workbook."""

    @property
    def place(self) -> str:
        """Say where the row is in its file."""
        return self.sheet_place or f"{'document' if self.is_document else 'line'} {self.line}"


class _OtherPublication(ValueError):
    def __init__(self, publication: str) -> None:
        self.publication = publication[:80] or "no publication"
        super().__init__(f"it is of none of the study's outlets: {self.publication}")


class ArticleRows:
    """The articles of one file or table. `records` starts from the beginning each time that it is called."""

    def __init__(
        self,
        name: str,
        records: Callable[[], Iterator[Record]],
        publications: Publications,
        order: DateOrder | None = None,
    ) -> None:
        self._name, self._records, self._publications = name, records, publications
        self._outlets = publications.outlets
        self._identities = Identities()
        self.days = DayReader(lambda: (record.fields.get("date") for record in records()), order)

    def __iter__(self) -> Iterator[ReadyArticle | UnusableRow]:
        for record in self._records():
            try:
                yield self._article(record)
            except AmbiguousDay as day:
                flags = " or ".join(f"--{order}" for order in day.orders)
                place = record.place or f"line {record.line}"
                raise TriptychError(
                    f"{self._name}, {place}: {day}. Say which with {flags}, or write dates as YYYY-MM-DD."
                ) from day
            except ValueError as problem:
                publication = problem.publication if isinstance(problem, _OtherPublication) else None
                yield UnusableRow(record.line, str(problem), self._name, bool(record.medium), publication, record.place)

    def _article(self, record: Record) -> ReadyArticle:
        if record.problem:
            raise ValueError(record.problem)
        url, written_day = web_address(text_of(record, "url")), text_of(record, "date")
        text = without_page_header(plain_paragraphs(_body(record)))
        title, named = plain_line(text_of(record, "title")), _label(record, "outlet")
        # The outlet comes first, so that nobody mends a row that is not wanted anyway.
        outlet = self._outlet_of_document(named) if record.medium else self._outlet_of_row(url, named)
        if not written_day and url and not record.medium:
            written_day = str(read_address(url, outlet).day or "")
        # A title may be blank: the lead can still be compared.
        given = {"title": "title" in record.fields, "date": written_day, "text": text}
        if missing := [name for name, value in given.items() if not value]:
            advice = f": it is an address without text. {ADDRESSES_NEED_TEXT}" if url and not text else ""
            raise ValueError(f"it has no {', '.join(missing)}{advice}")
        day = self.days.day(written_day, outlet.timezone, is_printed=bool(record.medium))
        address_id = None
        if record.medium:
            identity = self._identities.of_document(record.line, outlet, title, text, record.fields)
            url = url if outlet_of(url, (outlet,)) and "/" in normalise(url).place else ""
            address_id = id_of_address(url, outlet)
            day = _web_day(url, day, outlet) if url and record.medium == "print" else day
        else:
            identity = self._identities.of(record.line, outlet, url, title, day, text)
        section, byline = _label(record, "section") or None, _label(record, "byline") or None
        if page := record.page:
            title, text = without_outlet_name(page.title, outlet), page.text
        return ReadyArticle(
            *(record.line, identity.article_id, outlet.key, url, title, day, text, section, byline),
            extra=_other_columns(record),
            is_named_by_address=identity.is_from_address,
            repeats_line=identity.first_line if identity.is_repeat else None,
            medium=record.medium,
            address_id=address_id,
            publication=page.site_name if page else named or None,
            is_exact=bool(page),
            editorial_markup=page.editorial_markup if page else None,
            wire_agency=page.wire_agency if page else None,
        )

    def _outlet_of_document(self, publication: str) -> Outlet:
        """An address does not count here, since it may be only a link to another paper's story."""
        if found := self._outlet_named(publication):
            return found
        raise _OtherPublication(publication)

    def _outlet_named(self, name: str) -> Outlet | None:
        named = self._publications.outlet_named
        return named(name) or named(OPINION_SUFFIX.sub("", name)) if name else None

    def _outlet_of_row(self, url: str, named: str) -> Outlet:
        by_name = self._publications.with_key(named) or self._outlet_named(named)
        by_address = outlet_of(url, self._outlets)
        if by_name and by_address and by_name.key != by_address.key:
            raise ValueError(f"its outlet and its address disagree: {named}, but an address of {by_address.name}")
        if found := by_name or by_address:
            return found
        if publication := named or ((parts := split_address(url)) and parts.hostname):
            raise _OtherPublication(publication)
        keys = ", ".join(outlet.key for outlet in self._outlets)
        raise ValueError(f"it has no url or outlet: give it a url, or an outlet column with one of {keys}")


def _web_day(url: str, printed_on: date, outlet: Outlet) -> date:
    """The day in a printed article's address, which is when it went online."""
    day = read_address(url, outlet).day
    return day if day and 0 <= (printed_on - day).days <= MOST_DAYS_BEFORE_PRINT else printed_on


def _body(record: Record) -> str:
    # news-please writes an empty `text` beside `maintext`.
    return text_of(record, "text") or text_of(record, "maintext")


def text_of(record: Record, name: str) -> str:
    """Return a cell as text, which is empty for any spelling of a missing value. A list gives a line an item."""
    value = record.fields.get(name)
    if value is None:
        return ""
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n".join(value)
    if isinstance(value, list | dict | bytes):
        raise ValueError(f"its {name} is not text")
    text = str(value).strip()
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
        if name and name not in ARTICLE_COLUMNS.synonyms and name != "maintext"
        if value not in (None, "") and not (isinstance(value, float) and math.isnan(value))
    }


def web_address(written: str) -> str:
    """Return an address with its scheme, or nothing if the text is none."""
    if not _WEB_ADDRESS.match(written):
        return ""
    return written if "://" in written[:8] else f"https://{written}"
