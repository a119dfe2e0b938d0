"""Chooses an outlet's name among those that its rows and pages state."""

import re
from collections import Counter
from collections.abc import Mapping

from triptych.config.outlets import Outlet

_LONGEST_NAME = 60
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
    usable = fitting or [name for name in names if 2 * names[name] > names.total()]
    return min(usable, key=lambda name: (name.isupper(), "." in name, -names[name], name), default=outlet.domains[0])


def _is_a_name(name: str, outlet: Outlet) -> bool:
    """Tell a name from an address, a handle, or a key such as natrev or NATREV."""
    is_key = name.lower() == outlet.key and not _fits_domain(name, outlet)
    is_code = name.islower() and " " not in name
    return bool(_letters(name)) and len(name) <= _LONGEST_NAME and not (is_key or is_code or re.search("^@|://", name))


def _fits_domain(name: str, outlet: Outlet) -> bool:
    """Tell whether a domain spells the name, whole or with words cut short: natrev, wsj or nytimes."""
    words = re.findall(r"[^\W_]+", name.casefold().removeprefix("the "))
    labels = (_letters(label) for domain in outlet.domains for label in domain.split(".")[:-1])
    return any(_abbreviates(each, words) for label in labels for each in (label, label.removeprefix("the")) if each)


def _abbreviates(label: str, words: list[str]) -> bool:
    """Tell whether a label is made of the beginnings of a name's first words."""
    reached = {0}
    for word in words:
        reached = {at + n for at in reached for n in range(1, len(word) + 1) if label.startswith(word[:n], at)}
        if len(label) in reached:
            return True
    return False


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
