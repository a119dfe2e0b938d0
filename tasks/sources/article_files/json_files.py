"""Reads JSON Lines, and JSON documents such as those that news-please and Fundus save."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeGuard

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import Columns
from triptych.tasks.sources.article_files.files import InputFile
from triptych.tasks.sources.article_files.record import Record

MAX_DOCUMENT_CHARACTERS = 200_000_000
"""A JSON document is read whole, unlike JSON Lines."""

_decode = json.JSONDecoder(strict=False).decode


def json_records(file: InputFile, columns: Columns) -> Iterator[Record]:
    """Yield the objects of a file that has one a line, or that is one document."""
    with file.open_text() as stream:
        lines = ((number, line) for number, line in enumerate(stream, 1) if not line.isspace())
        for number, line in lines:
            if line.lstrip().startswith("[") or line.rstrip().endswith(("{", "[")):
                yield from _document_records(file, line + stream.read(MAX_DOCUMENT_CHARACTERS), columns)
                return
            for each in chain([(number, line)], lines):
                yield from _line_records(*each, columns)


def _document_records(file: InputFile, text: str, columns: Columns) -> Iterator[Record]:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise TriptychError(
            f"{file.name} is one JSON document of over 200 MB. Save it as JSON Lines, an object a line."
        )
    return (_record(number, item, columns) for number, item in enumerate(_items(_decode(text), columns), 1))


def _line_records(line_number: int, line: str, columns: Columns) -> list[Record]:
    try:
        value = _decode(line.strip("\ufeff, \n"))
        items = _items(value, columns)
    except (ValueError, RecursionError):
        return [Record(line_number, {}, "it is not a whole JSON object; write one object a line")]
    return [_record(line_number, item, columns) for item in items]


def _items(value: object, columns: Columns) -> list[object]:
    """The items of an array, also where an object wraps it, as in {"articles": [...]}."""
    if isinstance(value, list):
        return value

    def is_item(each: object) -> bool:
        return isinstance(each, dict) and not columns.missing_from(columns.names_for(each))

    if not isinstance(value, dict) or is_item(value):
        return [value]
    inner = ((key, _items(field, columns)) for key, field in value.items() if isinstance(field, list | dict))
    found = ((key, item) for key, items in inner if any(map(is_item, items)) for item in items)
    # Fundus names the publisher only as the key of its list.
    return [{"publisher": key} | item if is_from_fundus(item) else item for key, item in found] or [value]


def _record(number: int, value: Any, columns: Columns) -> Record:
    if not isinstance(value, dict):
        return Record(number, {}, "it is not a JSON object")
    if is_from_fundus(value):
        value = flattened(value)
    names = columns.names_for(value)
    if columns.chosen and (missing := [heading for column, heading in columns.chosen.items() if column not in names]):
        return Record(number, {}, f"it has no field named {missing[0]}")
    return Record(number, dict(zip(names, value.values(), strict=True)))


def is_from_fundus(item: object) -> TypeGuard[dict[str, Any]]:
    """Tell whether a JSON value is an article of Fundus."""
    return isinstance(item, dict) and isinstance(item.get("body"), dict) and "sections" in item["body"]


def flattened(article: dict[str, Any]) -> dict[str, Any]:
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
