"""Reads the text and HTML files of LexisNexis Academic, where "1 of 20 DOCUMENTS" opens each document."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise, takewhile

from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.library_exports.article_text import without_correction_notice
from triptych.tasks.sources.library_exports.documents import DATED_BY_LOADING, damaged, document
from triptych.tasks.sources.library_exports.fields import COPYRIGHT, date_opening, labelled, load_date_for
from triptych.tasks.sources.library_exports.lines import html_lines

_OPENING = re.compile(r"(?:FOCUS - )?\d+ \w{1,3} \d+ DO[CK]UMENT\w*|Do[ck]umento? \d+ \w{1,3} \d+", re.I)
_IN_HEADER = frozenset({"title", "byline", "section", "length", "dateline", "summary", "credit", "url", "other"})
_ONLY_AFTER_TEXT = frozenset({"load_date", "language", "publication_type", "correction_date"})
_RIGHTS = re.compile(r"rights reserved|rechte vorbehalten|droits réservés|rechten voorbehouden", re.I)
_HTML_MARKS = re.compile(r"<DOCFULL>|=\W?DOC_ID_\d|>\s*\d+ of \d+ DOCUMENTS?\s*<")
_SENTENCE_ENDS = (".", "?", "!", '"', "”", "''")
_LONGEST_MASTHEAD = 6
_LONGEST_HEADER = 10
_SHORTEST_WRAPPED_LINE, _LONGEST_WRAPPED_LINE = 70, 100


def is_export(lines: list[str]) -> bool:
    """Tell whether these are the lines of a LexisNexis export."""
    return any(map(_OPENING.fullmatch, lines))


def records(lines: list[str]) -> Iterator[Record]:
    """Yield the documents. Whatever comes before the first is the cover."""
    starts = [number for number, line in enumerate(lines) if _OPENING.fullmatch(line)]
    for number, (start, end) in enumerate(pairwise([*starts, len(lines)]), 1):
        yield _document(number, [list(block) for is_text, block in groupby(lines[start + 1 : end], bool) if is_text])


def page_lines(html: str) -> list[str]:
    """Return an HTML export in the lines that the text export has, or none if it is another page."""
    if "DOC" not in html or not _HTML_MARKS.search(html):
        return []
    lines = html_lines(html)
    # A download can leave out the documents' numbers. A comment still marks where each begins.
    lines = lines if is_export(lines) else html_lines(html.replace("<DOCFULL> -->", "--><p>1 of 1 DOCUMENT</p>"))
    return lines if is_export(lines) else []


def _document(number: int, blocks: list[list[str]]) -> Record:
    if not (masthead := _masthead(blocks)):
        return damaged(number, "it has no whole date below the name of its publication")
    masthead_fields, size = masthead
    blocks = [block for block in blocks[size:] if block[1:] or without_correction_notice(block[0])]
    paragraphs = list(map(_unwrapped, blocks))
    kinds = list(map(_field, paragraphs))
    title_end, start = _header(paragraphs, kinds)
    end = _end_of_text(paragraphs, kinds, start)
    fields = dict(labelled(each) for each in (*paragraphs[title_end:start], *paragraphs[end:]) if _field(each))
    fields["title"] = " ".join(paragraphs[:title_end]) or fields.get("title", "")
    text = [each for n in range(start, end) for each in _split(blocks[n]) or [paragraphs[n]]]
    text[:1] = [each.removeprefix("BODY:") for each in text[:1]]
    return document(number, fields | masthead_fields, text)


def _masthead(blocks: list[list[str]]) -> tuple[dict[str, str], int] | None:
    """The publication, date and edition, and the number of blocks that they take."""
    unlabelled = takewhile(lambda block: _field(block[0]) not in ("section", "length", "byline"), blocks)
    top = [(n, line) for n, block in enumerate(islice(unlabelled, _LONGEST_MASTHEAD)) for line in block]
    lines = [line for _, line in top]
    # A notice of a correction can stand in the date's place.
    places = (n for n in range(1, len(lines)) if date_opening(lines[n]) or not without_correction_notice(lines[n]))
    if not (place := next(places, None)):
        return None
    size = top[place][0] + 1
    dates = (date_opening(line) for block, line in top[place:] if block < size)
    if day := next(filter(None, dates), None):
        fields = {"date": day}
    elif day := load_date_for(lines[place - 1 : place], list(map(_unwrapped, blocks))):
        fields = {"date": day} | DATED_BY_LOADING
    else:
        return None
    below = (line for block, line in top[place + 1 :] if block < size and not date_opening(line))
    edition = " ".join([*re.findall(r", ([^,]*Edition.*)", lines[place]), *below])
    return fields | {"outlet": _publication(lines[:place]), "edition": without_correction_notice(edition)}, size


def _publication(lines: list[str]) -> str:
    """The name among the lines above the date. It is the first, unless a copyright of any length stands above it."""
    names = [line for line in lines if not (COPYRIGHT.match(line) or _RIGHTS.search(line) or "://" in line)]
    if not COPYRIGHT.match(lines[0]):
        return "".join(names[:1])
    holder = re.split(r"\d{4},? ", lines[0], maxsplit=1)[-1]
    return next((name for name in reversed(names) if not name.startswith("(")), holder)


def _split(block: list[str]) -> list[str]:
    """The paragraphs of a block that has several, where sentences end lines that were not wrapped. Otherwise none."""
    ends = [
        number
        for number, line in enumerate(block[:-1], 1)
        if line.endswith(_SENTENCE_ENDS)
        if not _SHORTEST_WRAPPED_LINE - len(block[number].partition(" ")[0]) <= len(line) <= _LONGEST_WRAPPED_LINE
    ]
    return [_unwrapped(block[start:end]) for start, end in pairwise([0, *ends, len(block)])] if ends else []


def _unwrapped(block: list[str]) -> str:
    """Join lines that were wrapped at 80 columns, at a space or after a hyphen, or anywhere in an address."""
    if block[0].startswith(("http://", "https://")) and not any(" " in line for line in block):
        return "".join(block)
    if "-\n" not in "\n".join(block):
        return " ".join(block)
    return "".join(line if line.endswith("-") and line[-2:-1].isalnum() else f"{line} " for line in block).strip()


def _field(paragraph: str) -> str:
    """The field of a paragraph with a label in capitals. It is "unknown" for a speaker's name in a transcript."""
    return labelled(paragraph[:50])[0] if paragraph[:50].partition(":")[0].isupper() else ""


def _header(paragraphs: list[str], kinds: list[str]) -> tuple[int, int]:
    """Where the title ends and where the text starts."""
    opening = kinds[:_LONGEST_HEADER]
    first = next((n for n, kind in enumerate(opening[:4]) if kind in _IN_HEADER), None)
    if first is None:
        # Without a label that is known, the title is one paragraph and the header is whatever is labelled after it.
        return 1, next((n for n in range(1, len(opening)) if not opening[n]), 1)
    if body := next((n for n, each in enumerate(paragraphs[: 2 * _LONGEST_HEADER]) if each.startswith("BODY:")), None):
        return first, body
    start = opening.index("length") if "length" in opening else first
    while start < len(kinds) and kinds[start] in _IN_HEADER:
        start += 1
    return first, start


def _end_of_text(paragraphs: list[str], kinds: list[str], start: int) -> int:
    end = next((n for n in range(start, len(kinds)) if kinds[n] in _ONLY_AFTER_TEXT), None)
    is_known = end is not None
    if end is None:
        end = next((n for n in range(len(kinds) - 1, start, -1)[:2] if COPYRIGHT.match(paragraphs[n])), len(kinds))
    # Captions and corrections can run to several paragraphs, of which only the first has the label.
    end = next((n for n in range(end - 1, start, -1) if kinds[n] == "graphic"), end)
    # A correction that the database has not dated may be the author's own, with the article going on below it.
    earliest = start + 2 if "correction_date" in kinds else (start + end) // 2
    end = next((n for n in range(max(earliest, start + 1), end) if paragraphs[n].startswith("CORRECTION:")), end)
    while end > start + 1 and kinds[end - 1] and not (is_known and kinds[end - 1] == "unknown"):
        end -= 1
    return end
