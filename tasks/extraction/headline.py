"""Finds the headline that a reader sees, which often differs from the one that a page declares for sharing."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import Place
from triptych.config.outlets import Outlet
from triptych.tasks.extraction.document import Document, tidy
from triptych.tasks.text.words import words_in

_DECLARED = (Place(meta="og:title"), Place(meta="twitter:title"), Place(json_ld="headline"), Place(css="title"))
_SITE_NAME = re.compile(r" (?:\| [^|]{1,40}|[-–—] \w+\.com)$")
_LABEL = re.compile(r"(?:opinion|analysis|perspective|review|exclusive|breaking|live|editorial|updated?)[ |]*", re.I)
_LONGEST_TITLE = 500
_MOST_HEADINGS = 60
# Agreement with a declared title runs from 0 to 1. An <h1> of several words needs none, and other headings need much.
_WORTH_OF_AN_H1 = 0.7

_DECLARED_NAMES = (Place(meta="og:site_name"), Place(json_ld="publisher.name"), Place(meta="application-name"))
_NOT_OF_A_NAME = re.compile(r"^the |\.com$|\W|(?:editorial|staff)$")


class SiteNames:
    """The names that the page declares and that the domains spell.

    The outlet's `name` and `other_names` are not used, because changing them must not change how a page is read.
    """

    def __init__(self, document: Document, outlet: Outlet) -> None:
        stems = (domain.partition(".")[0] for domain in outlet.domains)
        declared = [name for _, name in document.values(_DECLARED_NAMES)]
        self.declared = next(filter(None, declared), None)
        self._names = set(map(_letters, (*stems, *declared)))

    def __contains__(self, text: str) -> bool:
        return _letters(text) in self._names


def _letters(name: str) -> str:
    return _NOT_OF_A_NAME.sub("", name.lower())


class Headline(NamedTuple):
    text: str
    node: LexborNode | None = None


def find_headline(document: Document, places: Sequence[Place], site: SiteNames) -> Headline:
    """Return the title at the outlet's places, or else the heading that best agrees with the declared titles."""
    for place in places:
        if text := document.first([place]):
            return Headline(text, document.tree.css_first(place.css) if place.css else None)
    declared = [_without_site(title[:_LONGEST_TITLE], site) for _, title in document.values(_DECLARED) if title]
    parts = [_from_main_part(title) for title in declared]
    vocabularies = [_words(main) for main, *_ in parts]
    suffixes = [_words(suffix) for _, *rest in parts for suffix in rest]
    best, best_score = Headline(declared[0] if declared else ""), 0.0
    # Other headings are looked at only if no <h1> agrees even a little with a declared title.
    for selector in ("h1", "h2, h3, [itemprop~=headline], .headline, .title"):
        for node in document.tree.css(selector)[:_MOST_HEADINGS]:
            text = _shown(node, declared)
            words = _words(text)
            if len(text) > _LONGEST_TITLE or text in site or words in suffixes:
                continue
            agreement = 1 if text in declared else max((_agreement(words, each) for each in vocabularies), default=0)
            is_likely = node.tag == "h1" and (len(words) > 3 or not best.text) and not _is_teaser(node, agreement)
            score = agreement + (_WORTH_OF_AN_H1 + 0.01 * (len(words) > 3)) * is_likely
            if score > best_score and score >= _WORTH_OF_AN_H1:
                best, best_score = Headline(text, node), score
        if best_score >= _WORTH_OF_AN_H1 + 0.2:
            break
    return best


def _shown(heading: LexborNode, declared: Sequence[str]) -> str:
    """Less a label, such as "Opinion", that has an element of its own before the headline."""
    for line_break in heading.css("br"):
        line_break.insert_after(" ")
    text = tidy(heading.text())
    for child in list(heading.traverse())[1:4]:
        label = tidy(child.text())
        rest = text.removeprefix(label).lstrip(" |")
        if label and rest and rest != text and (rest in declared or _LABEL.fullmatch(label)) and rest[0] != ":":
            return text if text in declared else rest
    return text


def _is_teaser(heading: LexborNode, agreement: float) -> bool:
    parent = heading.parent
    return agreement < 0.5 and bool(heading.css_first("a") or (parent and parent.tag == "a"))


def _without_site(title: str, site: SiteNames) -> str:
    rest, separator, last = re.sub(" [–—] ", " - ", title).rpartition(" - ")
    if separator and last in site:
        return title[: len(rest)]
    return _SITE_NAME.sub("", title)


def _from_main_part(title: str) -> list[str]:
    """The title proper, then the names of a blog, a section or a site that follow it, each after a dash."""
    return list(dropwhile(lambda part: part.count(" ") < 3, re.split(" [-–—|] ", title))) or [title]


def _words(text: str) -> set[str]:
    return set(words_in(text)) - {"the"}


def _agreement(first: set[str], second: set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second) or 1)
