"""Reads Nexis Uni's full documents: a header, the heading "Body", the text, and "End of Document"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.library_exports.article_text import without_correction_notice
from triptych.tasks.sources.library_exports.documents import DATED_BY_LOADING, damaged, document
from triptych.tasks.sources.library_exports.fields import COPYRIGHT, date_opening, field_named, labelled, load_date_for

_END = re.compile(r"(?:end of|ende des|fin d[eu]l?|fine del|fim do|einde? van(?: het)?) do[ck]ument[os]?", re.I)
_BODY = re.compile(
    r"body|text(?:körper|e|o)?|haupttext|corps(?: du texte)?|cuerpo|corpo|(?:hoofd)?tekst|本文|正文", re.I
)
_CLASSIFICATION = re.compile(r"[ck]lass?ifi[ck]a\w+|classificazione", re.I)
# The label of a field, and no line of prose, has a no-break space after its colon.
_FIELD = re.compile(r"[^:]{1,40}:\xa0")
_EDITION = re.compile(r"^(?:\w+ ){0,2}edition\b|^final$", re.I)
_LONGEST_HEADER = 40
_LONGEST_TITLE = 3


def is_export(lines: list[str]) -> bool:
    """Tell whether these are the lines of a Nexis Uni export with at least one document."""
    is_marked = any(_FIELD.match(line) or _END.fullmatch(line) for line in lines)
    return is_marked and bool(_header(filled := _filled(lines)) or _header(_with_load_date(filled)))


def records(lines: list[str]) -> Iterator[Record]:
    """Yield the documents. A cover needs no finding, since the first document's header is found from its end."""
    lines = _filled(lines)
    # In a language that is not known here, the file's last line shows how each document ends.
    is_last_a_marker = len(lines) > 1 and len(lines[-1]) < 40 and _FIELD.match(lines[-2]) and ":" not in lines[-1]
    marker = lines[-1] if is_last_a_marker else None
    ends = [number + 1 for number, line in enumerate(lines) if line == marker or _END.fullmatch(line)]
    for number, (start, end) in enumerate(pairwise([0, *ends]), 1):
        yield _document(number, lines[start : end - 1])
    if _header(rest := lines[ends[-1] if ends else 0 :]) or _header(_with_load_date(rest)):
        is_whole = labelled(rest[-1])[0] == "load_date"
        yield _document(len(ends) + 1, rest) if is_whole else damaged(len(ends) + 1, "it breaks off: download it again")


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if len(line) > 30 or without_correction_notice(line)]


def _document(number: int, lines: list[str]) -> Record:
    is_dated = header = _header(lines)
    if not (header := header or _header(lines := _with_load_date(lines))):
        return damaged(number, "it has no whole date above a heading such as Body")
    dated, body = header
    end = _end_of_text(lines, body)
    fields = dict(map(labelled, [*lines[dated + 1 : body], *lines[end:]])) | ({} if is_dated else DATED_BY_LOADING)
    closing = next((n for n in range(dated + 1, body) if _closes_masthead(lines[n])), body)
    edition = " ".join([*re.findall(r", ([^,]*Edition.*)", lines[dated]), *lines[dated + 1 : closing]])
    # A blog's own name can follow that of its publication.
    named = (
        dated - 2 if dated > 2 and (lines[dated - 1][0] == "(" or lines[dated - 2].endswith(" Blogs")) else dated - 1
    )
    # More lines than a title can have are the cover, and then only the last is the title.
    title = lines[:named] if named <= _LONGEST_TITLE else lines[named - 1 : named]
    fields |= {
        "title": " ".join(title),
        "outlet": " ".join(lines[named:dated]),
        "date": date_opening(lines[dated]) or "",
    }
    return document(number, fields | {"edition": without_correction_notice(edition)}, lines[body + 1 : end])


def _with_load_date(lines: list[str]) -> list[str]:
    """The lines with the load date in the place of a missing date, as where "Correction Appended" has displaced it."""
    place = next((n for n, line in enumerate(lines) if n > 1 and _closes_masthead(line)), 0)
    while place > 2 and _EDITION.search(lines[place - 1]):
        place -= 1
    day = load_date_for(lines[place - 1 : place], lines) if place else None
    return [*lines[:place], day, *lines[place:]] if day else lines


def _header(lines: list[str]) -> tuple[int, int] | None:
    """The places of the first document's date and of the heading of its text."""
    for closing, line in enumerate(lines):
        if _closes_masthead(line) or _BODY.fullmatch(line):
            # The nearest date, since a title may open with one too.
            dated = next((n for n in range(closing - 1, max(closing - 7, 0), -1) if date_opening(lines[n])), None)
            if dated and (body := _body_heading(lines, closing)):
                return dated, body
    return None


def _closes_masthead(line: str) -> bool:
    return bool(COPYRIGHT.match(line)) or labelled(line[:50])[0] in ("section", "length", "byline")


def _body_heading(lines: list[str], start: int) -> int | None:
    places = range(start, min(start + _LONGEST_HEADER, len(lines)))
    known = (n for n in places if _BODY.fullmatch(lines[n]))
    after_fields = (n for n in places if _FIELD.match(lines[n - 1]) and lines[n].isalpha())
    return next(known, None) or next(after_fields, None)


def _end_of_text(lines: list[str], body: int) -> int:
    """Where the captions, the classification or the closing fields begin."""
    end = len(lines)
    while end > body + 1 and (
        _FIELD.match(lines[end - 1]) or labelled(lines[end - 1])[0] in ("load_date", "correction_date")
    ):
        end -= 1
    if len(lines) - end > 2 and lines[end - 1].isalpha():
        end -= 1  # The heading of the classification, in any language.
    for is_heading in (
        lambda n: _CLASSIFICATION.fullmatch(lines[n]) and labelled("".join(lines[n + 1 : n + 2]))[0],
        lambda n: lines[n].startswith("Load-Date:"),
        lambda n: lines[n] == "Correction" and any(line.startswith("Correction-Date") for line in lines[n:]),
        lambda n: len(lines[n]) < 20 and field_named(lines[n]) == "graphic",
    ):
        end = next(filter(is_heading, range(end - 1, body, -1)), end)
    return end
