"""Tells from a section's name whether its articles are political."""

import re
from functools import lru_cache
from itertools import pairwise

from triptych.config.address_rules import AddressRules, as_name
from triptych.tasks.text.words import ascii_words


def section_politics(section: str | None, headline: str, rules: AddressRules) -> bool | None:
    """Return whether a section makes an article political, or None if it leaves that open.

    A section such as sports or entertainment rules politics out, unless the headline (a title or a slug) has a
    political word.
    """
    if not section:
        return None
    names = _names(section)
    if not rules.political_sections.isdisjoint(names):
        return True
    if names[0] in rules.non_political_sections and not _has_political_word(headline, rules):
        return False
    return None


@lru_cache(maxsize=4096)
def _names(section: str) -> tuple[str, ...]:
    return tuple(as_name(name) for name in re.split("[/,]", section))


def _has_political_word(headline: str, rules: AddressRules) -> bool:
    words = ascii_words(headline)
    return not rules.political_words.isdisjoint(words + list(map("-".join, pairwise(words))))
