"""Reads the text files of LexisNexis Academic, where "1 of 20 DOCUMENTS" opens each document."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.library_exports.article_text import without_correction_notice
from triptych.tasks.sources.library_exports.documents import damaged, document
from triptych.tasks.sources.library_exports.fields import COPYRIGHT, date_opening, labelled

_OPENING = re.compile(r"(?:FOCUS - )?\d+ \w{1,3} \d+ DO[CK]UMENT\w*|Do[ck]umento? \d+ \w{1,3} \d+", re.I)
_IN_HEADER = frozenset({"title", "byline", "section", "length", "dateline", "summary", "credit", "url", "other"})
_ONLY_AFTER_TEXT = frozenset({"load_date", "language", "publication_type", "correction_date"})
_LONGEST_HEADER = 10


def is_export(lines: list[str]) -> bool:
    """Tell whether these are the lines of a LexisNexis export."""
    return any(map(_OPENING.fullmatch, lines))


def records(lines: list[str]) -> Iterator[Record]:
    """Yield the documents. Whatever comes before the first is the cover."""
    starts = [number for number, line in enumerate(lines) if _OPENING.fullmatch(line)]
    for number, (start, end) in enumerate(pairwise([*starts, len(lines)]), 1):
        yield _document(number, [list(block) for is_text, block in groupby(lines[start + 1 : end], bool) if is_text])


def _document(number: int, blocks: list[list[str]]) -> Record:
    top = [(n, place, line) for n, block in enumerate(blocks[:4]) for place, line in enumerate(block)]
    dated = next((each for each in top[1:] if date_opening(each[2])), None)
    if not dated:
        return damaged(number, "it has no whole date below the name of its publication")
    block, place, date_line = dated
    names = (line for *_, line in top[: top.index(dated)] if not COPYRIGHT.match(line) and "://" not in line)
    edition = [*re.findall(r", ([^,]*Edition.*)", date_line), *blocks[block][place + 1 :]]
    paragraphs = [joined for joined in map(_unwrapped, blocks[block + 1 :]) if without_correction_notice(joined)]
    kinds = [_field(paragraph) for paragraph in paragraphs]
    title_end, start = _header(kinds)
    paragraphs[start : start + 1] = [each.removeprefix("BODY:") for each in paragraphs[start : start + 1]]
    end = _end_of_text(paragraphs, kinds, start)
    fields = dict(labelled(each) for each in (*paragraphs[title_end:start], *paragraphs[end:]) if _field(each))
    fields |= {
        "title": " ".join(paragraphs[:title_end]) or fields.get("title", ""),
        "outlet": next(names, ""),
        "date": date_opening(date_line) or "",
    }
    return document(number, fields | {"edition": without_correction_notice(" ".join(edition))}, paragraphs[start:end])


def _unwrapped(block: list[str]) -> str:
    """Join lines that were wrapped at 80 columns, at a space or after a hyphen, or anywhere in an address."""
    if block[0].startswith(("http://", "https://")) and not any(" " in line for line in block):
        return "".join(block)
    return "".join(line if line.endswith("-") and line[-2:-1].isalnum() else f"{line} " for line in block).strip()


def _field(paragraph: str) -> str:
    """The field of a paragraph with a label in capitals. It is "unknown" for a speaker's name in a transcript."""
    return labelled(paragraph[:50])[0] if paragraph[:50].partition(":")[0].isupper() else ""


def _header(kinds: list[str]) -> tuple[int, int]:
    """Where the title ends and where the text starts."""
    opening = kinds[:_LONGEST_HEADER]
    first = next((n for n, kind in enumerate(opening[:4]) if kind in _IN_HEADER), None)
    if first is None:
        # Without a label that is known, the title is one paragraph and the header is whatever is labelled after it.
        return 1, next((n for n in range(1, len(opening)) if not opening[n]), 1)
    start = opening.index("length") if "length" in opening else first
    while start < len(kinds) and kinds[start] in _IN_HEADER:
        start += 1
    return first, start


def _end_of_text(paragraphs: list[str], kinds: list[str], start: int) -> int:
    end = next((n for n in range(start, len(kinds)) if kinds[n] in _ONLY_AFTER_TEXT), None)
    is_known = end is not None
    if end is None:
        end = next((n for n in range(len(kinds) - 1, start, -1)[:2] if COPYRIGHT.match(paragraphs[n])), len(kinds))
    # Captions can run to several paragraphs, of which only the first has the label.
    end = next((n for n in range(end - 1, start, -1) if kinds[n] == "graphic"), end)
    while end > start + 1 and kinds[end - 1] and not (is_known and kinds[end - 1] == "unknown"):
        end -= 1
    return end
