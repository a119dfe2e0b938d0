"""Reads JSON Lines, and JSON documents such as the replies of news APIs and what news-please and Fundus save."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any, TypeGuard

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import Columns
from triptych.tasks.sources.article_files.files import InputFile
from triptych.tasks.sources.article_files.record import Record

MAX_DOCUMENT_CHARACTERS = 200_000_000
"""A JSON document is read whole, unlike JSON Lines."""

_JSON = json.JSONDecoder(strict=False)
_NEXT_VALUE = re.compile(r"[^\s,]")


def json_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    """Yield the objects of a file that has one a line, or that is one document."""
    stream = file.lines()
    lines = ((number, line) for number, line in enumerate(stream, 1) if not line.isspace())
    for number, line in lines:
        if line.lstrip().startswith("[") or line.rstrip().endswith(("{", "[")):
            items = (item for value in _documents(file, chain([line], stream)) for item in _items(value, columns))
            yield from (_record(place, item, columns) for place, item in enumerate(items, 1))
            return
        for each in chain([(number, line)], lines):
            yield from _line_records(*each, columns)


def _documents(file: InputFile, lines: Iterator[str]) -> Iterator[object]:
    """The one document of a file, or the several of a file to which the pages of a reply were appended."""
    parts, size = [], 0
    while block := "".join(islice(lines, 20)):
        parts.append(block)
        if (size := size + len(block)) > MAX_DOCUMENT_CHARACTERS:
            raise TriptychError(
                f"{file.name} is one JSON document of over 200 MB. Save it as JSON Lines, an object a line."
            )
    text, end = "".join(parts), 0
    del parts
    while start := _NEXT_VALUE.search(text, end):
        value, end = _JSON.raw_decode(text, start.start())
        yield value


def _line_records(line_number: int, line: str, columns: Columns) -> list[Record]:
    try:
        items = _items(_JSON.decode(line.strip(", \n")), columns)
    except (ValueError, RecursionError):
        return [Record(line_number, {}, "it is not a whole JSON object; write one object a line")]
    return [_record(line_number, item, columns) for item in items]


def _items(value: object, columns: Columns) -> list[object]:
    """The rows of a value. Failing whole articles, those with an address and a title are told what they lack."""
    if isinstance(value, list):
        return [item for each in value for item in _items(each, columns)]
    return (
        _wrapped(value, lambda row: not columns.missing_from(list(columns.fields_of(row))))
        or _wrapped(value, lambda row: {"url", "title"} <= columns.fields_of(row).keys())
        or [value]
    )


def _wrapped(value: object, is_row: Callable[[dict[str, Any]], bool]) -> list[object]:
    """The rows at any depth, as in {"response": {"results": [...]}}, with the faulty ones of the same array."""
    if isinstance(value, list):
        found = [_wrapped(each, is_row) for each in value]
        return [row for rows, each in zip(found, value, strict=True) for row in rows or [each]] if any(found) else []
    if not isinstance(value, dict):
        return []
    if is_row(value):
        return [value]
    # Fundus names the publisher only as the key of its list.
    rows = ((key, row) for key, field in value.items() for row in _wrapped(field, is_row))
    return [{"publisher": key} | row if _is_from_fundus(row) else row for key, row in rows]


def _record(number: int, value: Any, columns: Columns) -> Record:
    if isinstance(value, str) and value.startswith(("http://", "https://")):
        return Record(number, {"url": value})
    if not isinstance(value, dict):
        return Record(number, {}, "it is not a JSON object")
    fields = columns.fields_of(_fundus_row(value) if _is_from_fundus(value) else value)
    if missing := [heading for column, heading in columns.chosen.items() if column not in fields]:
        return Record(number, {}, f"it has no field named {missing[0]}")
    return Record(number, fields)


def _is_from_fundus(item: object) -> TypeGuard[dict[str, Any]]:
    """Tell whether a JSON value is an article of Fundus."""
    return isinstance(item, dict) and isinstance(item.get("body"), dict) and "sections" in item["body"]


def _fundus_row(article: dict[str, Any]) -> dict[str, Any]:
    """Return the article as a plain row. Its summary is not part of the text, and its page is not kept."""
    body, page = article["body"], article.get("html")
    sections = body["sections"] if isinstance(body["sections"], list) else []
    parts = (
        section.get(part) for section in sections if isinstance(section, dict) for part in ("headline", "paragraphs")
    )
    row = {name: value for name, value in article.items() if name not in ("html", "plaintext")}
    row |= {"body": [line for part in parts for line in _lines(part)], "summary": " ".join(_lines(body.get("summary")))}
    if isinstance(page, dict):
        row.setdefault("url", page.get("responded_url") or page.get("requested_url"))
    return row


def _lines(part: object) -> list[str]:
    return [each for each in (part if isinstance(part, list) else [part]) if isinstance(each, str)]
