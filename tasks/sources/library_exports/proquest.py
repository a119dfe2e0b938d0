"""Reads ProQuest's exports: documents of labelled fields, in text or HTML, and the XML of TDM Studio."""

import re
from collections.abc import Iterator
from itertools import groupby

from triptych.tasks.sources.article_files.cleaning import plain_paragraphs
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.library_exports.documents import document
from triptych.tasks.sources.library_exports.fields import date_opening, date_within, labelled
from triptych.tasks.sources.library_exports.lines import html_lines

_SEPARATOR = "_" * 60
_NUMBER = re.compile(r"\w+ \d+ \w{1,3} \d+")
_NO_VALUE = re.compile(r"(?:none|not) available\.?", re.I)
_KIND_IN_TITLE = re.compile(r"\[([^\[\]]{1,30})\]$")
# What opens a document in the page, the surest first: its frame, its anchor and its number.
_HTML_OPENINGS = (
    re.compile(r"<div [^<>]{0,100}?border-bottom: ?2px solid #ccc", re.I),
    re.compile(r"""<a name=["']?(?:DocID_)?MSTAR""", re.I),
    re.compile(r"<p\b[^<>]{0,300}>\s*Document \d+ of \d+\s*<", re.I),
)
_HTML_TEXT = re.compile(r"(?:</p>\s*)?(?:<p\b[^<>]*>\s*)?<text\b(?:[^<]++|<(?!/?text\b))*+</text>", re.I)
_HTML_BREAKS = re.compile(
    r"(?:</?(?:p|div|br|li|ul|h\d|text|html|head|meta|body)\b[^<>]*>\s*|<title>[^<]*</title>\s*)+", re.I
)
_TDM_PATHS = {
    "document_id": "GOID",
    "title": "Obj/TitleAtt/Title",
    "date": "Obj/NumericDate",
    "document_type": "Obj/ObjectTypes/mstar",
    "outlet": "DFS/PubFrosting/Title",
    "text": "TextInfo/Text",
}


def is_export(lines: list[str]) -> bool:
    """Tell whether these are the lines of a ProQuest export."""
    return _SEPARATOR in lines and any(labelled(line[:50])[0] in ("outlet", "citation") for line in lines)


def records(lines: list[str]) -> Iterator[Record]:
    """Yield the documents. A cover, a table of contents and the footer name no publication, and are none."""
    number = 0
    for is_separator, part in groupby(lines, _SEPARATOR.__eq__):
        blocks = [list(block) for is_text, block in groupby(part, bool) if is_text and not is_separator]
        if any(labelled(block[0][:50])[0] in ("outlet", "citation", "text") for block in blocks):
            yield _document(number := number + 1, blocks[1:] if _NUMBER.fullmatch(blocks[0][0]) else blocks)


def page_lines(html: str) -> list[str]:
    """Return an HTML export in the lines that the text export has, or none if it is another page."""
    if "ProQuest" not in html and "MSTAR" not in html:
        return []
    separator = f"<p>{_SEPARATOR}</p>"
    opening = next((pattern for pattern in _HTML_OPENINGS if pattern.search(html)), None)
    html = opening.sub(rf"{separator}\g<0>", html) if opening else separator + html
    # Without blank lines between them, the paragraphs of a text cannot be taken for fields.
    lines = html_lines(_HTML_TEXT.sub(lambda text: _HTML_BREAKS.sub("<br>", text[0]) + "<p>", html))
    return lines if is_export(lines) else []


def _document(number: int, blocks: list[list[str]]) -> Record:
    heading, *blocks = blocks
    kinds = [labelled(block[0][:50])[0] for block in blocks]
    start = kinds.index("text") if "text" in kinds else len(blocks)
    end = _end_of_text(blocks, kinds, start)
    fields = dict(labelled(" ".join(block)) for block in blocks[:start] + blocks[end:])
    fields = {name: value for name, value in fields.items() if not _NO_VALUE.fullmatch(value)}
    text = [line for block in blocks[start:end] for line in block]
    text[:1] = [_NO_VALUE.sub("", labelled(line)[1]) if len(line) < 40 else labelled(line)[1] for line in text[:1]]
    citation = fields.get("citation", "")
    kinds_in_title = _KIND_IN_TITLE.findall(fields.get("title", ""))
    fields |= {
        "title": " ".join(heading),
        "outlet": fields.get("outlet") or re.split(r" [,;]| \[", citation)[0],
        "date": date_opening(fields.get("date", "")) or date_within(citation) or fields.get("date", ""),
        "document_type": ", ".join(filter(None, [fields.get("document_type"), *kinds_in_title])),
    }
    return document(number, fields, text)


def _end_of_text(blocks: list[list[str]], kinds: list[str], start: int) -> int:
    """Where the fields resume. A text may have blank lines, and paragraphs that look like a field."""
    later = range(start + 1, len(blocks))
    end = next((n for n in later if kinds[n] not in ("", "unknown") and all(kinds[n + 1 : n + 2])), len(blocks))
    while end - 1 > start and kinds[end - 1] and not blocks[end - 1][-1].endswith((".", "?", "!", '"', "”", "'")):
        end -= 1
    return end


def tdm_studio_record(content: bytes) -> Record:
    """Return the document of an XML file of TDM Studio, which has one document a file."""
    from lxml import etree

    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    fields = {name: root.findtext(f".//{path}") or "" for name, path in _TDM_PATHS.items()}
    return document(1, fields, plain_paragraphs(fields.pop("text")).splitlines())
