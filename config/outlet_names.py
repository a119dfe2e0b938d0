"""Chooses an outlet's name among those that its rows and pages state."""

import re
from collections import Counter
from collections.abc import Mapping

from triptych.config.outlets import Outlet, bundled_outlets

_LONGEST_NAME = 60
_DESKS = {"news", "opinion", "opinions", "editorial", "politics", "wire", "staff", "unknown"}
_GENERIC_LABELS = {"www", "co", "com", "org", "net", "go", "news"}
# What follows a name: "(Online)", "; New York", " | Breaking News" or " - Politics".
_AFTER_THE_NAME = re.compile(r"\s*(?:[(\[;|·•]|:\s|\s[-–—]+\s)")


def best_name(outlet: Outlet, stated: Mapping[str, int]) -> str:
    """Return the outlet's name, given how many articles state each, or its domain if none states one.

    A name that the domain spells comes first, because a row may instead credit a wire agency or a desk. Any other
    needs most of the articles that state a name. The result does not depend on the order of `stated`.
    """
    names: Counter[str] = Counter()
    for written, articles in stated.items():
        name = " ".join(_AFTER_THE_NAME.split(written, maxsplit=1)[0].split())
        if _is_a_name(name, outlet):
            names[name] += articles
    fitting = [name for name in names if _fits_domain(name, outlet)]
    usable = fitting or [name for name in names if 2 * names[name] > names.total() and not _is_taken(name)]
    return min(usable, key=lambda name: (-names[name], name.isupper(), name), default=outlet.domains[0])


def _is_taken(name: str) -> bool:
    """Tell whether a name is a desk's or a bundled outlet's, as in a row of wire copy."""
    others = (each for outlet in bundled_outlets() for each in (outlet.key, outlet.name, *outlet.other_names))
    return _words(name) in map(_words, (*_DESKS, *others))


def _is_a_name(name: str, outlet: Outlet) -> bool:
    """Tell a name from an address, a handle, or a key such as natrev or NATREV."""
    is_key = name.lower() == outlet.key and not _fits_domain(name, outlet)
    is_code = name.islower() and " " not in name
    return bool(_words(name)) and len(name) <= _LONGEST_NAME and not (is_key or is_code or re.search("^@|://", name))


def _fits_domain(name: str, outlet: Outlet) -> bool:
    """Tell whether a domain spells the name, whole or with words cut short: natrev, wsj or nytimes."""
    labels = {label.replace("-", "") for domain in outlet.domains for label in domain.split(".")[:-1]} - _GENERIC_LABELS
    return any(_abbreviates(each, _words(name)) for label in labels for each in (label, label.removeprefix("the")))


def _abbreviates(label: str, words: list[str]) -> bool:
    """Tell whether a label is made of the beginnings of a name's first words."""
    reached = {0}
    for word in words:
        reached = {at + n for at in reached for n in range(1, len(word) + 1) if label.startswith(word[:n], at)}
        if len(label) in reached:
            return True
    return False


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold().removeprefix("the "))
