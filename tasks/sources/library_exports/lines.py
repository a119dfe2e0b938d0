"""Turns a DOCX, RTF, HTML or text file into lines, which is all that the readers of the formats know."""

import io
import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.files import InputFile, NoArticles, open_zip
from triptych.tasks.text.decoding import decoded_lines

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_CHARACTERS = {f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}tab": " ", f"{_WORD}noBreakHyphen": "-"}
_LONGEST_TITLE = 300
_PICTURE_DATA = re.compile(r"[0-9a-f]{100}[0-9a-f\r\n]*")


def docx_lines(file: InputFile, content: bytes) -> list[str]:
    """Return the paragraphs of a Word document. It is read as a stream, since its XML is many times its text."""
    from lxml import etree

    def paragraphs(xml: object) -> Iterator[str]:
        for _, paragraph in etree.iterparse(xml, tag=f"{_WORD}p", resolve_entities=False):
            parts = paragraph.iter(f"{_WORD}t", *_WORD_CHARACTERS)
            text = "".join(_WORD_CHARACTERS.get(part.tag) or part.text or "" for part in parts)
            # A line break in a title is a space. In a long paragraph it starts another.
            yield from map(str.strip, text.split("\n") if len(text) > _LONGEST_TITLE else [text.replace("\n", " ")])
            paragraph.clear()

    with open_zip(file.name, io.BytesIO(content)) as archive:
        if not (
            name := next((each for each in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", each)), None)
        ):
            raise NoArticles(f"{file.name} is a zip but not a Word document. Give it its own suffix, .zip or .xlsx.")
        with archive.open(name) as xml:
            return list(paragraphs(xml))


def rtf_lines(file: InputFile, content: bytes) -> list[str]:
    """Return the paragraphs of an RTF document. The cells of a table's row are joined with bars."""
    from striprtf.striprtf import rtf_to_text

    # striprtf would put each link's address into the text, and it steps through pictures a character at a time.
    markup = _PICTURE_DATA.sub("", content.decode("latin-1")).replace("HYPERLINK ", "LINK ")
    try:
        text = rtf_to_text(markup, errors="replace")
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise TriptychError(f"Cannot read {file.name} as RTF ({error}). Download it again.") from error
    # RTF writes a character beyond the first 65,536 as two halves.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return [line.replace("\u2028", " ").strip() for line in whole.split("\n")]


def html_lines(html: str) -> list[str]:
    """Return a page's lines as its text export would have them, with a blank one between paragraphs."""
    tree = LexborHTMLParser(html)
    tree.strip_tags(["title", "script", "style"])
    for tags, gap in (("p, div, li, table, blockquote, pre, h1, h2, h3, h4", "\u2029\u2029"), ("td, th", " ")):
        for node in tree.css(tags):
            node.insert_before(gap)
            node.insert_after(gap)
    for node in tree.css("br, tr"):
        node.insert_before("\u2029")
    return [" ".join(line.split()) for line in tree.text().split("\u2029")]


def text_lines(file: InputFile, content: bytes) -> list[str]:
    """Return the lines of a text file."""
    return [line.strip() for line in decoded_lines(file.name, [content])]
