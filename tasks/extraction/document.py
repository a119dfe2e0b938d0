"""A parsed page, and the values at the places that an outlet's rules name."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from html import unescape
from itertools import islice
from unicodedata import normalize

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from triptych.config.markup_rules import Place

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
# Dashes and quotes of Windows-1252 that the publisher once converted as if they were Latin-1.
_MISCONVERTED = re.compile("[\x80-\x9f]")
_MOST_VALUES = 20
_JSON = json.JSONDecoder(strict=False)


def tidy(text: str) -> str:
    """Return the text as one line with single spaces, composed accents and no invisible characters."""
    line = normalize("NFC", text.strip())
    # Most paragraphs need nothing more, and these two tests are far quicker than splitting.
    if line.isprintable() and "  " not in line:
        return line
    line = _MISCONVERTED.sub(lambda found: found[0].encode("latin-1").decode("cp1252", "ignore"), line)
    return " ".join(_INVISIBLE.sub("", line).split())


def parse(utf8: bytes) -> LexborHTMLParser:
    """Parse a page. With scripting on, <noscript> is inert text, as it is for readers."""
    try:
        return LexborHTMLParser(utf8, options=LexborDocumentOptions.WO_EVENTS, scripting=True)
    except SelectolaxError as error:  # Any bytes are HTML, so the parser fails only for lack of memory.
        raise MemoryError from error


def with_ancestors(node: LexborNode, most: int | None = None) -> list[LexborNode]:
    """Return a node and the elements around it, from the inside out."""
    nodes = [node]
    while len(nodes) != most and (parent := nodes[-1].parent) is not None and parent.is_element_node:
        nodes.append(parent)
    return nodes


def common_ancestor(nodes: Sequence[LexborNode]) -> LexborNode:
    """Return the smallest element that holds all of these nodes, which are in the order of the page."""
    around_last = {node.mem_id for node in with_ancestors(nodes[-1])}
    return next(node for node in with_ancestors(nodes[0]) if node.mem_id in around_last)


class Document:
    """A parsed page, and what its <meta> elements and JSON-LD declare."""

    def __init__(self, utf8: bytes) -> None:
        self.utf8 = utf8
        self.tree = parse(utf8)
        self._meta: dict[str, list[str]] = {}
        self._json_ld = ""
        for node in self.tree.css('meta[content], script[type="application/ld+json"]'):
            if node.tag == "script":
                self._json_ld += node.text()
                continue
            attributes = node.attributes
            for key in ("name", "property", "itemprop"):
                if (name := attributes.get(key)) and (content := attributes["content"]):
                    self._meta.setdefault(name.lower(), []).append(content)

    def remove_scripts(self) -> None:
        """Remove scripts and styles, so that the text of any element is what a reader sees."""
        self.tree.strip_tags(["script", "style", "noscript"])

    def values(self, places: Iterable[Place]) -> Iterator[tuple[Place, str]]:
        """Yield each of these places that the page has, with its value. Each selector costs a walk through the page."""
        for place in places:
            for value in map(tidy, self._written_at(place)):
                if not place.matching:
                    yield place, value
                elif found := place.matching.search(value):
                    yield place, found[0]

    def first(self, places: Iterable[Place]) -> str | None:
        """Return the first value that the page has at these places."""
        return next((value for _, value in self.values(places) if value), None)

    def evidence(self, places: Iterable[Place]) -> str | None:
        """Return a short phrase on the first of these places that the page has."""
        for place, value in self.values(places):
            return f"{place} says {value[:60]}" if value and place.matching else f"page has {place}"[:100]
        return None

    def _written_at(self, place: Place) -> list[str]:
        if place.meta and "/" not in place.meta:
            return self._meta.get(place.meta.lower(), [])[:_MOST_VALUES]
        if place.meta:
            joined = "/".join(self._meta[name][0] for name in place.meta.lower().split("/") if name in self._meta)
            return [joined] if joined else []
        if place.json_ld:
            return _json_strings(self._json_ld, place.json_ld)[:_MOST_VALUES]
        node = self.tree.css_first(str(place))
        if node is None:
            return []
        if place.attribute:
            return [node.attributes.get(place.attribute) or ""]
        for line_break in node.css("br"):
            line_break.insert_after(" ")
        return [node.attributes.get("datetime") or node.attributes.get("content") or node.text()]


def _json_strings(written: str, path: str) -> list[str]:
    """Publishers' JSON is often invalid as a whole, so each value of the key is read on its own."""
    key, _, inner_key = path.partition(".")
    strings = []
    for found in islice(re.finditer(rf'"{re.escape(key)}"\s*:\s*', written), _MOST_VALUES):
        with suppress(ValueError, RecursionError):
            value, _ = _JSON.raw_decode(written, found.end())
            for each in value if isinstance(value, list) else [value]:
                string = each.get(inner_key) if isinstance(each, dict) else each
                if isinstance(string, str):
                    # A lone surrogate could not be stored.
                    strings.append(unescape(string).encode(errors="ignore").decode())
        if strings and inner_key:
            break  # Later objects are those of pictures, comments and other stories.
    return strings
