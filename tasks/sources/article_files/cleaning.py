"""Turns the cells of an imported table into plain text, whatever program wrote them."""

import ast
import re
import warnings
from contextlib import suppress

from ftfy import fix_encoding
from ftfy.fixes import unescape_html
from selectolax.lexbor import LexborHTMLParser

# How pandas, R, SQL and spreadsheets write an empty cell.
_NOTHING = frozenset({"nan", "nat", "na", "n/a", "#n/a", "<na>", "none", "null", "\\n", "undefined", "[]", "-"})
_BLOCKS = "p|div|br|li|h[1-6]|blockquote|tr|section|article"
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS})(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>", re.I)
_END_TAG = re.compile(r"</(?:a|b|i|u|em|strong|span|sup|font|script|style|html|body)>", re.I)
_PRINTED = re.compile(r"""(?:[\[(]\s*u?|c\(|b)['"]""")
# Every kind of mojibake has one of these characters, and most text has none.
_LATIN_1 = re.compile("[\x80-\xff]")


def is_nothing(text: str) -> bool:
    return not text or (len(text) < 10 and text.lower() in _NOTHING)


def plain_paragraphs(text: str) -> str:
    """Return the text with one paragraph a line, and without markup, entities, list brackets or garbled characters."""
    if _PRINTED.match(text):
        text = _from_printed_value(text)
    if not _is_html(text):
        text = unescape_html(text)
    if _is_html(text):
        text = _from_html(text)
    if _LATIN_1.search(text):
        text = fix_encoding(text)
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def plain_line(text: str) -> str:
    return " ".join(plain_paragraphs(text).split())


def _is_html(text: str) -> bool:
    return "<" in text and bool(_BLOCK_TAG.search(text) or _END_TAG.search(text))


def _from_html(html: str) -> str:
    # Where tags mark the paragraphs, a line break is only a space.
    tree = LexborHTMLParser(" ".join(html.split()) if _BLOCK_TAG.search(html) else html)
    tree.strip_tags(["head", "script", "style", "figure", "figcaption"], recursive=True)
    for node in tree.css(_BLOCKS.replace("h[1-6]", "h1|h2|h3|h4|h5|h6").replace("|", ",")):
        node.insert_before("\n")
        node.insert_after("\n")
    return unescape_html(tree.text())


def _from_printed_value(text: str) -> str:
    """The paragraphs of a list as Python or R prints it, or the text of printed bytes."""
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        value = ast.literal_eval(f"[{text[2:-1]}]" if text.startswith("c(") else text)
        if isinstance(value, bytes):
            return value.decode()
        if isinstance(value, list | tuple):
            return "\n".join(value).encode().decode()  # An escape can spell half a character, which cannot be stored.
    return text
