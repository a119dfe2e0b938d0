"""Turns the cells of an imported table into plain text, whatever program wrote them."""

import ast
import html
import re
import warnings
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser

# How pandas, R, SQL and spreadsheets write an empty cell.
_NOTHING = frozenset({"nan", "nat", "na", "n/a", "#n/a", "<na>", "none", "null", "\\n", "undefined", "[]", "-"})
_BLOCKS = ("p", "div", "br", "li", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "tr", "section", "article")
_BLOCK_TAG = re.compile(rf"</?(?:{'|'.join(_BLOCKS)})(?:\s+[\w-]+\s*=[^<>]*)?\s*/?>", re.I)
_END_TAG = re.compile(r"</(?:a|b|i|u|em|strong|span|sup|font|script|style|html|body)>", re.I)
_TAG_OR_SIGN = re.compile(
    r"""<(/?)([a-z][\w:-]*+)((?:\s(?:="[^"]{0,2000}+"|[^<>])*+)?)/?>|<!--|<!doctype [^<>]*>|<|&(?!#?\w{1,24};)""", re.I
)
_NEED_NO_END = frozenset({*_BLOCKS, *("hr", "wbr", "td", "th", "dd", "dt", "ul", "ol", "html", "body", "b", "i", "em")})
# Left open, one of these would swallow the rest of the text.
_NEED_AN_END = frozenset(
    {
        "script",
        "style",
        "head",
        "title",
        "figure",
        "figcaption",
        "aside",
        "textarea",
        "iframe",
        "template",
        "plaintext",
        "xmp",
    }
)
_BREAK_WITHOUT_TAG = re.compile(r"[^>\s][ \t\r]*+\n\s*+[^<a-z\s]")
_PRINTED = re.compile(r"""(?:[\[(]\s*u?|c\(|b)['"]""")
_ENTITY = re.compile(r"&#?\w{1,24};")
# Looking for mojibake is slow. In a Latin script it has one of these characters, and most paragraphs have none.
_SIGNS_OF_MOJIBAKE = "ÂÃÄÅâïð√\x91\x92\x93\x94\x96\x97"
_TIME_AGO = r"(?:about )?(?:\d+|an?|one) (?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year)s? ago"
_MOMENT = (
    r"(?:\d|[^\w\n]|\b(?:at|on|[ap]\.?m|[ecmp][sd]?t|gmt|bst|utc|st|nd|rd|th)\b"
    r"|(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}|[ap]m)++"
)
# Whole lines that a page puts above the article. Each outlet has its own, so they give it away.
_PAGE_HEADER = re.compile(
    rf"(?:(?:(?:(?:last |first )?(?:updated|published|posted|modified)):? ?(?:{_TIME_AGO}|(?=.*\d){_MOMENT})"
    rf"|{_TIME_AGO}|\d+ min(?:ute)?s? read|advertisement|supported by|skip advertisement|close|photo|video"
    r"|continue reading the main story|story highlights|(?:next|prev) image \d+ of \d+"
    r"|(?:listen to|share) (?:this )?(?:article|story)\b[^.]*|(?:new ?)?you can now listen to .{1,30} articles!"
    r"|fox news flash top .{0,30}headlines are here\..{0,60})[.:]?\n)+",
    re.I,
)
# Where a scraper has lost the line break, only a dateline shows that this is not the start of a sentence.
_TIME_BEFORE_DATELINE = re.compile(
    rf"(?i:{_TIME_AGO}) ?(?=(?:[A-Z][\w.,]* ){{0,4}}\([A-Z]\w+\)|[A-Z]{{4}}[A-Z., ]* [-–—])"
)


def is_nothing(text: str) -> bool:
    """Tell whether a cell is empty, or holds some program's word for an empty cell."""
    return not text or (len(text) < 10 and text.lower() in _NOTHING)


def plain_paragraphs(text: str) -> str:
    """Return the text with one paragraph a line, and without markup, entities, list brackets or garbled characters."""
    if _PRINTED.match(text):
        text = _from_printed_value(text)
    if not _is_html(text):
        text = _unescaped(text)
    if _is_html(text):
        text = _from_html(text)
    if _may_be_garbled(text):
        from ftfy import fix_encoding

        text = "\n".join(fix_encoding(line) if _may_be_garbled(line) else line for line in text.split("\n"))
    return "\n".join(filter(None, map(str.strip, text.splitlines())))


def plain_line(text: str) -> str:
    """Return the text as one plain line."""
    return " ".join(plain_paragraphs(text).split())


def without_page_header(text: str) -> str:
    """Return the paragraphs without what stood above them on the page, such as "6 years ago" or "Advertisement"."""
    for header in (_PAGE_HEADER, _TIME_BEFORE_DATELINE):
        if found := header.match(text):
            text = text[found.end() :]
    return text


def _may_be_garbled(text: str) -> bool:
    return not text.isascii() and any(map(text.__contains__, _SIGNS_OF_MOJIBAKE))


def _unescaped(text: str) -> str:
    # Only with its semicolon, or the "&not" of "Q&notes" would be one.
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text


def _is_html(text: str) -> bool:
    return "<" in text and bool(_BLOCK_TAG.search(text) or _END_TAG.search(text))


def _from_html(text: str) -> str:
    markup = _with_stray_signs_escaped(text)
    # Where tags mark the paragraphs, a line break is only a space. A stray tag in a plain text does not make it so.
    if len(_BLOCK_TAG.findall(markup)) > len(_BREAK_WITHOUT_TAG.findall(markup)):
        markup = " ".join(markup.split())
    tree = LexborHTMLParser(markup)
    tree.strip_tags(["head", "script", "style", "figure", "figcaption", "aside"], recursive=True)
    for node in tree.css(",".join(_BLOCKS)):
        node.insert_before("\n")
        node.insert_after("\n")
    return _unescaped(tree.text())


def _with_stray_signs_escaped(text: str) -> str:
    """Escape each < and & that is the author's, as in "<ann@example.com>" or "a <script> tag"."""
    last_end = {found[1].lower(): found.start() for found in re.finditer(r"</([\w:-]+)\s*>", text)}
    last_comment_end = text.rfind("-->")

    def is_markup(found: re.Match[str]) -> bool:
        slash, name, attributes = found[1], (found[2] or "").lower(), (found[3] or "").strip(" /\n")
        if not name:
            return found.start() < last_comment_end if found[0] == "<!--" else len(found[0]) > 1
        if name in _NEED_NO_END:
            return not attributes or "=" in attributes or (name in _BLOCKS and name in last_end)
        is_closed = bool(slash) or found.start() < last_end.get(name, -1)
        return is_closed or ("=" in attributes and name not in _NEED_AN_END)

    return _TAG_OR_SIGN.sub(lambda found: found[0] if is_markup(found) else html.escape(found[0]), text)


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
