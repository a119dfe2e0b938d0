"""Reads Factiva's articles, whose header lines have no labels and whose last line is the document's number."""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.library_exports.documents import damaged, document
from triptych.tasks.sources.library_exports.fields import COPYRIGHT, date_opening

_END = re.compile(r"(?:AN\s*\|\s*)?[^\W\d]{2,12} ?([A-Za-z0-9]{8}\d{8}[A-Za-z0-9]{9})[\s|]*")
_WORD_COUNT = re.compile(r"\d[\d,.'\s]{0,8}[^\W\d]{1,12}")
_TIME = re.compile(r"\d\d?[:.]\d\d\b.{0,12}")
_LONGEST_HEADER = 12
# The view with indexing puts a tag before each field.
_TAGGED = re.compile(r"([A-Z]{2,3})\s*\|(.*)")
_TAGS = {"HD": "title", "PD": "date", "SN": "outlet", "SE": "section", "BY": "byline", "CR": "credit", "WC": "length"}
_TAGS |= {"ED": "edition", "PG": "page", "CLM": "column", "NS": "subject"}


def is_export(lines: list[str]) -> bool:
    """Tell whether these are the lines of a Factiva export."""
    return any(map(_END.fullmatch, lines))


def records(lines: list[str]) -> Iterator[Record]:
    """Yield the documents, but not the list of titles before them or the summary of the search after them."""
    ends = [(number + 1, found[1]) for number, line in enumerate(lines) if (found := _END.fullmatch(line))]
    for number, ((start, _), (end, document_id)) in enumerate(pairwise([(0, ""), *ends]), 1):
        own = lines[start : end - 1]
        if not (parts := _tagged(own) or _untagged(own)):
            yield damaged(number, "it has no word count with a whole date below it")
        else:
            yield document(number, parts[0] | {"document_id": document_id}, parts[1])
    if ends and _untagged(lines[ends[-1][0] :]):
        yield damaged(len(ends) + 1, "it breaks off: download it again")


def page_lines(html: str) -> list[str]:
    """Return the articles of a saved Factiva page in the lines that its RTF has, or none if it is another page."""
    articles = LexborHTMLParser(html).css("div.article") if "articleParagraph" in html else []
    # An article usually lies within another element of the same class.
    return [line for article in articles if len(article.css("div.article")) == 1 for line in _lines_of(article)]


def _lines_of(article: LexborNode) -> Iterator[str]:
    for line_break in article.css("br"):
        line_break.insert_after(" ")
    yield ""
    if article.css_first("td.index"):
        for tag, *cells in filter(None, (row.css("td") for row in article.css("tr"))):
            paragraphs = [_text(each) for cell in cells for each in cell.css("p") or [cell]]
            yield from (f"{_text(tag)}|{''.join(paragraphs[:1])}", *paragraphs[1:])
        return
    for node in article.iter():
        text = _text(node)
        if node.tag == "div" and text:
            yield from (text, "") if node.css_first("[class$=Headline]") else (text,)
        elif node.css_first(".articleParagraph, pre") or _END.fullmatch(text):
            yield from ("", text)


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())


def _untagged(lines: list[str]) -> tuple[dict[str, str], list[str]] | None:
    filled = [number for number, line in enumerate(lines) if line]
    anchors = ((a, b) for a, b in pairwise(filled) if _WORD_COUNT.fullmatch(lines[a]) and date_opening(lines[b]))
    if not (anchor := next(anchors, None)):
        return None
    counted, dated = anchor
    below = [n for n in filled if n > dated and not _TIME.fullmatch(lines[n])][:_LONGEST_HEADER]
    in_block = list(takewhile(lambda n: all(lines[dated:n]), below))
    header = below[: next((k for k, n in enumerate(below) if COPYRIGHT.match(lines[n])), len(in_block) - 1) + 1]
    # The source and its code come first, and the language and the copyright last.
    source, edition = [lines[n] for n in header[:1]], [lines[n] for n in header[2:-2]]
    fields = _heading(lines[:counted]) | {"outlet": "".join(source), "date": date_opening(lines[dated]) or ""}
    fields |= {"length": lines[counted], "edition": "; ".join(edition)}
    text = [line for line in lines[max([dated, *header]) + 1 :] if line]
    if text and _is_publisher(text[-1], fields["outlet"]):
        text.pop()
    return fields, text


def _heading(lines: list[str]) -> dict[str, str]:
    """Read the lines above the word count: a column's name and the section, the title, a gap, the byline and credit."""
    rest = reversed([line for line in lines if not line.startswith("•")])
    credits = list(takewhile(bool, rest))[::-1]
    titled = list(takewhile(bool, dropwhile(lambda line: not line, rest)))[::-1]
    if not titled:  # Without the gap, the title is the longest line that is not a byline.
        longest = max(range(len(credits)), key=lambda n: (credits[n][:3].lower() != "by ", len(credits[n])), default=-1)
        titled, credits = credits[: longest + 1], credits[longest + 1 :]
    names = dict(zip(("title", "section", "column"), reversed(titled), strict=False))
    return names | dict(zip(("byline", "credit"), credits, strict=False))


def _is_publisher(line: str, source: str) -> bool:
    """Whether the last line only names the publisher, as "The New York Times Company" does."""
    name = source.removeprefix("The ").partition(".com")[0]
    return bool(name) and line.removeprefix("The ").startswith(name) and len(line) < 60 and not line.endswith(".")


def _tagged(lines: list[str]) -> tuple[dict[str, str], list[str]] | None:
    values: dict[str, list[str]] = {}
    tag = ""
    for line in lines:
        if found := _TAGGED.match(line):
            tag, line = found.groups()
        values.setdefault(tag, []).append(line.strip(" |\xa0"))
    if not {"PD", "SN"} <= values.keys():
        return None
    fields = {name: " ".join(values[tag]).strip() for tag, name in _TAGS.items() if tag in values}
    kinds = re.findall(r"\bn(?:edi|edc|let) ?: ?([^|]*)", fields.get("subject", ""))
    fields |= {"date": date_opening(fields["date"]) or fields["date"], "document_type": ", ".join(kinds)}
    return fields, values.get("LP", []) + values.get("TD", [])
