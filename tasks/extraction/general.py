"""Finds the article's text on a page that no layout fits, with trafilatura.

trafilatura says which text is the article. The element that holds that text is then read like a layout's body,
because its markup tells captions, promotions and closing matter from the article's own paragraphs.
"""

import logging
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from triptych.config.markup_rules import PageParts
from triptych.tasks.extraction.document import common_ancestor, parse, with_ancestors
from triptych.tasks.extraction.paragraphs import Paragraph, is_clutter, paragraphs_in, style_of
from triptych.tasks.extraction.trimming import article_text
from triptych.tasks.text.words import words_in

# Lengths are in characters.
_SHORT_TEXT = 1000
_SHORTEST_FULLER_TEXT = 400
_SHORTEST_PARAGRAPH = 40
_SHORTEST_MATCH = 25
_LONGEST_TEXT_TO_MATCH = 100_000
_LEVELS_ABOVE_TEXT = 12
_SHARE_OF_TITLE = 1 / 3
_NOT_TEXT = "script, style, noscript, template, svg, nav, aside, footer, figcaption, dialog, .twitter-tweet"


def general_paragraphs(utf8: bytes, parts: Sequence[PageParts], title: str) -> list[Paragraph]:
    """Return the paragraphs of the article's body, or none if the page has no text."""
    tree = parse(utf8)
    # trafilatura writes out every cell that a span covers, which can be millions.
    for span in ("colspan", "rowspan"):
        for cell in tree.css(f"[{span}]"):
            del cell.attrs[span]
    whole_page = tree.html or ""
    for node in tree.css(_NOT_TEXT):
        node.decompose(recursive=False)
    found = _trafilatura_body(tree.html or "", favor_precision=True)
    text = _text(found)
    if len(text) < _SHORT_TEXT:
        # Favouring precision can leave only a notice or a caption. Otherwise a slideshow can outweigh a short story.
        second_try = _trafilatura_body(whole_page, favor_precision=False)
        if not text or is_fuller(_text(second_try), text, title):
            found, text = second_try, _text(second_try)

    group, container = _largest_group(tree), _container_of(text, tree)
    if group and _corrects_trafilatura([_text(node) for node in group], text, container, title):
        return paragraphs_in([common_ancestor(group)], parts)
    with_markup = paragraphs_in([container] if container else [], parts)
    as_found = paragraphs_in([found], parts)
    is_whole = 3 * len(article_text(with_markup, parts, title)) >= 2 * len(article_text(as_found, parts, title))
    return with_markup if is_whole else as_found


def is_fuller(text: str, other: str, title: str) -> bool:
    """Return whether a text is twice as long as another, and has at least as many of the title's words."""
    if len(text) < max(2 * len(other), _SHORTEST_FULLER_TEXT):
        return False
    return _share_of_title(text, title) >= max(_share_of_title(other, title), _SHARE_OF_TITLE)


def _share_of_title(text: str, title: str) -> float:
    """The share of the title's longer words that a text has."""
    subject = {word for word in words_in(title) if len(word) > 3}
    return len(subject.intersection(words_in(text))) / len(subject) if subject else 1


def _corrects_trafilatura(group: Sequence[str], text: str, container: LexborNode | None, title: str) -> bool:
    """Whether trafilatura stopped after one piece of the body, or buried a short story under teasers of others."""
    story = " ".join(group)
    if is_fuller(story, text, title):
        return True
    if not container or len(story) > _SHORT_TEXT or _share_of_title(story, title) < _SHARE_OF_TITLE:
        return False
    rest = " ".join(line for line in map(_text, container.css("p")) if line not in group)
    return len(rest) > 2 * len(story) and not _share_of_title(rest, title)


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())


def _trafilatura_body(html: str, favor_precision: bool) -> LexborNode:
    """The article as trafilatura gives it, in plain HTML."""
    html = " ".join(html.replace("&nbsp;", " ").split())  # A run of spaces costs it time in the square of its length.
    found = _trafilatura()(html, output_format="html", include_comments=False, favor_precision=favor_precision)
    body = parse((found or "").encode()).body
    assert body is not None
    return body


@cache
def _trafilatura() -> Callable[..., str | None]:
    """Imported on first use, since that is slow and most runs of the bundled outlets never need it."""
    with warnings.catch_warnings(action="ignore"):  # Its downloader, which is not used, warns of a missing package.
        import trafilatura

    # It logs each page without text, which gets a verdict here.
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    return trafilatura.extract


def _container_of(text: str, tree: LexborHTMLParser) -> LexborNode | None:
    """The smallest element that holds nine tenths of what the page has of this text."""
    wanted = "".join(text[:_LONGEST_TEXT_TO_MATCH].split())
    held: defaultdict[int, set[str]] = defaultdict(set)
    elements: dict[int, LexborNode] = {}
    for node in tree.body.traverse(include_text=True) if tree.body else ():
        piece = "".join((node.text_content or "").split())
        if len(piece) > _SHORTEST_MATCH and piece in wanted:
            for element in with_ancestors(node, _LEVELS_ABOVE_TEXT)[1:]:
                elements[element.mem_id] = element
                held[element.mem_id].add(piece)
    enough = 0.9 * sum(map(len, set().union(*held.values())))
    holders = [elements[key] for key, pieces in held.items() if sum(map(len, pieces)) >= enough]
    return min((each for each in holders if each.tag != "p"), key=lambda each: len(each.html or ""), default=None)


def _largest_group(tree: LexborHTMLParser) -> list[LexborNode]:
    """The paragraphs that share an <article> and a wrapper's class and hold the most text, outside any clutter."""
    headline = tree.css_first("h1")
    around_headline = {node.mem_id for node in with_ancestors(headline)} if headline else set()
    groups: defaultdict[tuple[str, int], list[LexborNode]] = defaultdict(list)
    for paragraph in tree.css("p"):
        if len(paragraph.text(deep=False, strip=True)) < _SHORTEST_PARAGRAPH:
            continue
        around = with_ancestors(paragraph, _LEVELS_ABOVE_TEXT)
        inner = (node for node in around if node.mem_id not in around_headline and node.tag not in ("body", "html"))
        if not any(node.tag in ("a", "li", "figure") or is_clutter(node.tag, node.attributes) for node in inner):
            styles = (style_of(node.attributes.get("class") or node.attributes.get("id")) for node in around[1:])
            article = next((node.mem_id for node in around if node.tag == "article"), 0)
            groups[next(filter(None, styles), ""), article].append(paragraph)
    several = (group for group in groups.values() if len(group) > 1)
    return max(several, key=lambda group: sum(len(node.text()) for node in group), default=[])
