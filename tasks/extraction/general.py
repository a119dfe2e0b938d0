"""Finds the element that holds the article on a page that no layout fits.

Paragraphs that share a wrapper form a group. The group with the most prose is the article, with allowance for its
nearness to the headline and for the names of the elements around it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from triptych.tasks.extraction.document import Document, common_ancestor, with_ancestors
from triptych.tasks.extraction.paragraphs import is_other_content, style_of

_SHORTEST_PROSE = 40
_BESIDE_ARTICLES = frozenset({"aside", "nav", "footer", "figure", "li", "a"})
_WEIGHT_OF_AN_ASIDE = 0.15
_LEVELS_TO_WIDEN = 6


class _Surroundings(NamedTuple):
    wrapper: str = ""
    """The nearest class."""
    article: int = 0
    """The nearest <article> with a heading, since a page can hold several that are marked up alike."""
    weight: float = 1
    steps_from_headline: int = 0
    """How far up from the headline lies the first element that holds both."""


class _Prose(NamedTuple):
    node: LexborNode
    length: float
    around: _Surroundings


def guessed_containers(document: Document, headline: LexborNode | None) -> list[LexborNode]:
    """Return the element that most likely holds the article's body, or nothing if the page has no prose."""
    document.remove_scripts()
    prose = list(_prose_in(document, headline))
    groups: defaultdict[tuple[str, int], list[_Prose]] = defaultdict(list)
    for each in prose:
        groups[each.around.wrapper, each.around.article].append(each)
    if not groups:
        return []
    best = max(groups.values(), key=_score)
    return [_widened(best, prose)]


def _score(group: Sequence[_Prose]) -> float:
    """A paragraph on its own counts half, since it is more often a summary than a whole article."""
    total = sum(each.length * each.around.weight / (4 + each.around.steps_from_headline) for each in group)
    return total if len(group) > 1 else total / 2


def _prose_in(document: Document, headline: LexborNode | None) -> Iterator[_Prose]:
    steps = {node.mem_id: step for step, node in enumerate(with_ancestors(headline))} if headline else {}
    known: dict[int, _Surroundings] = {}
    for node in document.tree.css("p, div, td, span, section, article, font"):
        is_paragraph = node.tag == "p"
        length = len(node.text(deep=is_paragraph, strip=True))
        if length < _SHORTEST_PROSE:
            continue
        if is_paragraph:
            length -= sum(len(link.text(strip=True)) for link in node.css("a"))
        elif node.tag in ("span", "font") and any(each.tag == "p" for each in with_ancestors(node, 4)):
            continue
        # Text that is broken into lines is a body in itself, and any other is one paragraph of its parent.
        is_body = not is_paragraph and any(child.tag in ("br", "p") for child in node.iter())
        holder = node if is_body else node.parent
        if length >= _SHORTEST_PROSE and holder and (is_body or not is_other_content(node.attributes)):
            yield _Prose(node, length if is_paragraph or is_body else length / 2, _surroundings(holder, steps, known))


def _surroundings(node: LexborNode, steps: dict[int, int], known: dict[int, _Surroundings]) -> _Surroundings:
    unknown = []
    above: LexborNode | None = node
    while above is not None and above.is_element_node and above.mem_id not in known:
        unknown.append(above)
        above = above.parent
    around = known.get(above.mem_id if above else 0, _Surroundings())
    for element in reversed(unknown):
        identity, tag, attributes = element.mem_id, element.tag, element.attributes
        weight = around.weight
        may_be_aside = identity not in steps and tag not in ("body", "html")
        if may_be_aside and (tag in _BESIDE_ARTICLES or is_other_content(attributes)):
            weight *= _WEIGHT_OF_AN_ASIDE
        if "articleBody" in (attributes.get("itemprop") or ""):
            weight *= 2
        name = style_of(attributes.get("class") or attributes.get("id"))
        around = known[identity] = _Surroundings(
            name or around.wrapper,
            identity if tag == "article" and element.css_first("h1, h2, h3, h4") else around.article,
            weight,
            steps.get(identity, around.steps_from_headline),
        )
    return around


def _widened(group: Sequence[_Prose], prose: Sequence[_Prose]) -> LexborNode:
    """The element around the group, and around the lead or any other part of the article that stands just outside."""
    weight = max(each.around.weight for each in group)
    group = [each for each in group if each.around.weight >= weight / 2]
    container = common_ancestor([each.node for each in group])
    if container.tag == "p" and container.parent:
        container = container.parent
    kinds = Counter(_kind(each.node) for each in group)
    (kind, _), much = kinds.most_common(1)[0], max(sum(each.length for each in group) / 3, 500)
    nearby = {node.mem_id: step for step, node in enumerate(with_ancestors(container, _LEVELS_TO_WIDEN + 1))}
    outside: defaultdict[tuple[int, str], float] = defaultdict(float)
    widest = 0
    for node, length, around in prose:
        if _kind(node) != kind or around.weight < weight / 2 or around.article != group[0].around.article:
            continue
        chain = with_ancestors(node, 8)
        depth, step = next(((n, nearby[up.mem_id]) for n, up in enumerate(chain) if up.mem_id in nearby), (0, 0))
        is_unwrapped = all(up.tag == "span" or not up.attributes for up in chain[1:depth])
        outside[step, around.wrapper] += length
        # A class of its own marks a paragraph as the body's. One without must be next to it, or one of many.
        if kind[1] or (is_unwrapped and step == 1) or (step <= 3 and outside[step, around.wrapper] > much):
            widest = max(widest, step)
    return with_ancestors(container, widest + 1)[-1]


def _kind(node: LexborNode) -> tuple[str | None, str]:
    return node.tag, (node.attributes.get("class") or "").strip()
