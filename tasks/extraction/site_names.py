"""Recognises a site's own name where it stands in for a headline or an author."""

import re

from triptych.config.markup_rules import Place
from triptych.config.outlets import Outlet
from triptych.tasks.extraction.document import Document

_DECLARED = (Place(meta="og:site_name"), Place(meta="application-name"), Place(json_ld="publisher.name"))
_NOT_OF_A_NAME = re.compile(r"^the |\.com$|\W|(?:editorial|staff)$")


class SiteNames:
    """The names that the page declares and that the domains spell.

    The outlet's `name` and `other_names` are not used, because changing them must not change how a page is read.
    """

    def __init__(self, document: Document, outlet: Outlet) -> None:
        stems = (domain.partition(".")[0] for domain in outlet.domains)
        self._names = set(map(_letters, (*stems, *(name for _, name in document.values(_DECLARED)))))

    def __contains__(self, text: str) -> bool:
        return _letters(text) in self._names


def _letters(name: str) -> str:
    return _NOT_OF_A_NAME.sub("", name.lower())
