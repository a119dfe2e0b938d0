"""Finds who wrote an article."""

import re
from collections.abc import Iterable, Iterator, Sequence

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import Place
from triptych.tasks.extraction.document import Document, tidy, with_ancestors
from triptych.tasks.extraction.headline import SiteNames
from triptych.tasks.text.dates import WRITTEN_DAY
from triptych.tasks.text.phrases import join_with_and

# Without its first letter, which may be a capital.
_SHOWN = '[class*="yline"], [id*="yline"], [itemprop~=author], [rel~=author], .author, .authors'
_LEVELS_ABOVE_HEADLINE = 4
_LEAD_IN = re.compile(r"^\W*(?:(?:\w+ ){0,2}by\b[:\s]*|authors?:\s*|social links for )", re.I)
_REST = re.compile(
    rf"(?:[|•·@]|\s-\s|{WRITTEN_DAY.pattern}|\b\d"
    r"|\b(?:updated|published|posted|follow|email|twitter|instagram|facebook|view author)\b).*",
    re.I,
)
_NO_NAME = re.compile(r"https?:|www\.|^[\W\d]*$")
_LONGEST_BYLINE = 200


def find_byline(
    document: Document, places: Sequence[Place], headline: LexborNode | None, site: SiteNames
) -> str | None:
    """Return the authors as the page names them, without "By". The outlet's own name counts only if no other does."""
    in_house = None
    for written in _candidates(document, places, headline):
        if _NO_NAME.search(written):
            continue
        byline = _REST.sub("", _LEAD_IN.sub("", written)).strip(" ,;:-–—/(").replace(" ,", ",").removesuffix(" on")
        if byline in site:
            in_house = in_house or byline
        elif 2 < len(byline) <= _LONGEST_BYLINE:
            return byline
    return in_house


def shown_bylines(headline: LexborNode | None, levels: int = _LEVELS_ABOVE_HEADLINE) -> list[LexborNode]:
    """Return the elements that are named as a byline and lie nearest to the headline."""
    for scope in with_ancestors(headline, levels + 1)[1:] if headline else ():
        nodes = (node for node in scope.css(_SHOWN)[:6] if node.mem_id != scope.mem_id)
        if found := [node for node in nodes if 0 < len(node.text(strip=True)) <= 2 * _LONGEST_BYLINE]:
            return found
    return []


def _candidates(document: Document, places: Sequence[Place], headline: LexborNode | None) -> Iterator[str]:
    for place in places:
        if place.css and not place.attribute and not place.matching:
            yield from map(_names_in, filter(None, [document.tree.css_first(place.css)]))
        else:
            yield _listed(value for _, value in document.values([place]) if not _NO_NAME.search(value))
    yield from map(_names_in, shown_bylines(headline))


def _names_in(byline: LexborNode) -> str:
    """Links to the authors' pages hold their names and nothing else."""
    return _listed(tidy(link.text()) for link in byline.css("a[rel~=author]")) or tidy(byline.text(separator=" "))


def _listed(names: Iterable[str]) -> str:
    return join_with_and(list(dict.fromkeys(filter(None, names))))
