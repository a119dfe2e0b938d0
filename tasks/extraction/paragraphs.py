"""Splits the elements that hold an article's body into paragraphs, leaving out captions, adverts and other clutter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import PageParts
from triptych.tasks.extraction.document import tidy

HEADINGS = frozenset({"h2", "h3", "h4", "h5", "h6"})
_WRAPPERS = frozenset({"div", "section", "article", "header", "center", "table", "dl"})
_BLOCKS = HEADINGS | _WRAPPERS | {"p", "br", "hr", "li", "dt", "dd", "tr", "blockquote", "pre"}
_ITALICS = frozenset({"i", "em"})
_WORD = re.compile(r"[^\W_]|_{3}")
# Each costs a pass over most of the text.
_MOST_SPARED = 20
_DIGITS = re.compile(r"\d+")

# Words in a class or id that name an element as something other than the article.
_CLUTTER_WORDS = """
    comment comments commentlist disqus footer sidebar related recommended recommendations recirculation recirc trending
    popular outbrain taboola newsletter newsletters signup optin promo promos teasers cookie cookies consent
    modal popup caption captions transcript bio highlights
    ad ads advert advertisement advertising dfp sponsor sponsored nativo share shares sharing sharedaddy sharebar social
    toolbar tools tags breadcrumb breadcrumbs pagination pager byline author authors credit credits attribution
    timestamp meta metadata dek deck standfirst subtitle subheadline summary excerpt kicker video player gallery
    slideshow carousel photo image thumbnail pullquote callout cta subscribe subscription donate donation widget
    oembed tooltip rollover copyright disclaimer permission feedback nav navigation menu rail interstitial factbox
"""
_CLUTTER = frozenset(_CLUTTER_WORDS.split())
_HIDDEN = frozenset({"sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "robots-nocontent"})
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A class such as "has-sidebar" or "tag-video" says what an element has or is about, not what it is.
_DESCRIBES = re.compile(r"(?:^|[-_])(?:has|with|no|is|not)[-_A-Z]|^(?:tag|category|format|type|section|l|layout)-")
# Inside a sentence, a link of the class "related" is still part of the sentence.
_RUNNING_TEXT = frozenset({"a", "span", "em", "i", "b", "strong"})
_ASIDE_IN_A_SENTENCE = re.compile(r"caption|credit|byline|timestamp|sr-only|visually-?hidden|screen-reader", re.I)
_UNSEEN = re.compile(r"display:\s*none|clip:\s*rect\(0")


class Markup(NamedTuple):
    """Where in the markup a piece of text stands."""

    tag: str = "div"
    """That of the nearest block, except that all of a list item or a quotation has its tag."""
    style: str = ""
    """The first class of the nearest block."""
    wrapper: str = ""
    """The first class of the nearest wrapper that has one, inside the container."""
    is_link: bool = False
    is_italic: bool = False


class Paragraph(NamedTuple):
    """A paragraph's text, with the markup of its first words."""

    text: str
    markup: Markup
    unlinked: str | None
    """The text outside links, or None where there is no link."""
    is_italic: bool


def paragraphs_in(containers: list[LexborNode], parts: Sequence[PageParts]) -> list[Paragraph]:
    """Return the paragraphs of the containers. What the rules drop is removed from the page itself."""
    outermost = _outermost(containers)
    if not outermost:
        return []
    body = outermost[0].parser.create_node("div")
    for container in outermost:
        body.insert_child(container, move=True)
    for node in body.css(", ".join(part.drop for part in parts if part.drop)):
        node.decompose(recursive=False)
    return list(_paragraphs(body))


@lru_cache(maxsize=4096)
def style_of(classes: str | None) -> str:
    """Return an element's first class without its digits, which is the same for elements of one kind."""
    return _DIGITS.sub("", "".join((classes or "").split()[:1]))


def _outermost(nodes: list[LexborNode]) -> list[LexborNode]:
    inside: set[int] = set()
    outermost = []
    for node in nodes:
        if node.mem_id not in inside:
            outermost.append(node)
            if len(nodes) > 1:
                inside.update(descendant.mem_id for descendant in node.traverse())
    return outermost


def _paragraphs(body: LexborNode) -> Iterator[Paragraph]:
    half_of_text = cache(lambda: _length(body) // 2)
    spared = 0
    pieces: list[tuple[str, Markup]] = []
    # A stack in place of recursion, since pages can be nested thousands deep.
    stack = [(node.iter(include_text=True), Markup(node.tag or ""), True) for node in body.iter()][::-1]
    while stack:
        children, markup, is_block = stack[-1]
        for node in children:
            if (text := node.text_content) is not None:
                if pieces or not text.isspace():
                    pieces.append((text, markup))
                continue
            tag = node.tag or ""
            if pieces and tag in _BLOCKS:
                yield from _joined(pieces)
            if node.first_child is None:
                continue
            attributes = node.attributes
            if attributes and spared < _MOST_SPARED and is_clutter(tag, attributes):
                if _length(node) < half_of_text():
                    continue
                spared += 1  # An element that holds most of the text is the article, whatever its name.
            if tag in ("td", "th"):
                pieces.append((" ", markup))
            inner = _within(markup, tag, attributes.get("class"), "href" in attributes)
            stack.append((node.iter(include_text=True), inner, tag in _BLOCKS))
            break
        else:
            stack.pop()
            if pieces and is_block:
                yield from _joined(pieces)


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


@lru_cache(maxsize=4096)
def _within(outer: Markup, tag: str, classes: str | None, has_address: bool) -> Markup:
    if tag in _BLOCKS:
        style = style_of(classes)
        wrapper = style if style and tag in _WRAPPERS else outer.wrapper
        return outer._replace(tag=outer.tag if outer.tag in ("li", "blockquote") else tag, style=style, wrapper=wrapper)
    if tag == "a" and has_address:
        return outer._replace(is_link=True)
    return outer._replace(is_italic=True) if tag in _ITALICS else outer


def _joined(pieces: list[tuple[str, Markup]]) -> list[Paragraph]:
    """The paragraph that the pieces make, if they hold a word. Empties `pieces`."""
    first, text, unlinked = None, "", ""
    has_link = has_italics = has_upright = False
    for piece, markup in pieces:
        text += piece
        if markup.is_link:
            has_link = True
        else:
            unlinked += piece
        if not has_upright and _WORD.search(piece):
            first = first or markup
            has_italics |= markup.is_italic
            has_upright = not markup.is_italic and not markup.is_link
    pieces.clear()
    if first is None:
        return []
    return [Paragraph(tidy(text), first, unlinked if has_link else None, has_italics and not has_upright)]


def is_clutter(tag: str | None, attributes: Mapping[str, str | None]) -> bool:
    """Return whether an element inside an article's body is named as something else, or is hidden."""
    if (style := attributes.get("style")) and _UNSEEN.search(style):
        return True
    classes = attributes.get("class") or ""
    if tag in _RUNNING_TEXT:
        return bool(classes and _ASIDE_IN_A_SENTENCE.search(classes))
    # A paragraph's id is an anchor, often a random one.
    return _names_clutter(classes) or (tag != "p" and _names_clutter(attributes.get("id") or ""))


@lru_cache(maxsize=16384)
def _names_clutter(written: str) -> bool:
    for name in written.split():
        words = [word.lower() for word in _NAME_WORD.findall(name)]
        joined = [first + second for first, second in pairwise(words) if len(first) > 2]
        if name in _HIDDEN or (not _CLUTTER.isdisjoint([*words, *joined]) and not _DESCRIBES.search(name)):
            return True
    return False
