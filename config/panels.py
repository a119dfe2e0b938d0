"""A study's panels: the groups of outlets that each give one article to a triplet."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from triptych.config.errors import TriptychError

# A key becomes part of a column's name, so it stays a plain identifier.
KEY_PATTERN = r"^[a-z][a-z0-9_]*$"
_EXAMPLE = "Write them as fox,cbs,hpo or as right=fox+breitbart,centre=abc+cbs,left=vox+salon.com."


class Panel(NamedTuple):
    """A group of outlets, of which a triplet has one article."""

    key: str
    outlets: tuple[str, ...]

    def __str__(self) -> str:
        return self.key if self.outlets == (self.key,) else f"{self.key}={'+'.join(self.outlets)}"


Panels = tuple[Panel, ...]
"""Two or three panels, in the order of alignment."""


def parse_panels(text: str, key_of_domain: Callable[[str], str] = str) -> Panels:
    """Read panels as a user writes them. A panel of one outlet takes that outlet's key unless it is given a name.

    An outlet that is written with a dot is a domain, and `key_of_domain` gives its key.
    """
    panels = tuple(_panel(written, key_of_domain) for written in re.split("[,;]", text.lower()) if written.strip())
    if len(panels) not in (2, 3):
        raise TriptychError(f"A study has two or three panels, and {text!r} has {len(panels)}. {_EXAMPLE}")
    for kind, keys in (("outlet", outlet_keys(panels)), ("panel", [panel.key for panel in panels])):
        key, times = Counter(keys).most_common(1)[0]
        if times > 1:
            raise TriptychError(f"The panels {text!r} have the {kind} {key} twice. Name each once.")
    return panels


def panels_text(panels: Sequence[Panel]) -> str:
    """Spell panels as --panels takes them."""
    return ",".join(map(str, panels))


def outlet_keys(panels: Sequence[Panel]) -> list[str]:
    """Return the keys of the panels' outlets, in order."""
    return [key for panel in panels for key in panel.outlets]


def nearest_allowed(
    wanted: Panels, stored: Panels, decided: Mapping[str, int], outlet_names: Collection[str]
) -> Panels | None:
    """Return panels near the wanted ones in which each decided outlet keeps its position, counted from 1.

    A name such as `left` is a claim about outlets, so it is never put over others. Where nothing tells which stored
    panel a named one stands for, there is no answer.
    """
    placed = _matched(wanted, stored, decided)
    for own, panel in enumerate(wanted, 1):
        if panel not in placed.values():
            if panel.outlets != (panel.key,):
                return None
            placed[next(position for position in (own, 1, 2, 3) if position not in placed)] = panel
    taken, panels = set(outlet_names), []
    for position, (current, ordinal) in enumerate(zip(stored, ("first", "second", "third"), strict=True), 1):
        given = placed.get(position, Panel(current.key, ()))
        kept = [key for key in decided if decided[key] == position]
        outlets = (*kept, *(key for key in given.outlets if key not in decided))
        others = {panel.key for place, panel in placed.items() if place != position}
        spare = chain(outlets, [ordinal], (f"panel_{number}" for number in count(1)))
        names = chain([given.key], [current.key] if set(outlets) <= set(current.outlets) else [], spare)
        key = next(name for name in names if outlets == (name,) or name not in taken | others)
        taken.add(key)
        panels.append(Panel(key, outlets))
    return tuple(panels)


def _matched(wanted: Panels, stored: Panels, decided: Mapping[str, int]) -> dict[int, Panel]:
    """Match wanted panels to positions: by a decided outlet, else by name, else by any outlet in common."""
    pairs = [(position, current, panel) for panel in wanted for position, current in enumerate(stored, 1)]
    placed: dict[int, Panel] = {}
    for position, panel in chain(
        ((at, panel) for at, _, panel in pairs if at in map(decided.get, panel.outlets)),
        ((at, panel) for at, current, panel in pairs if panel.key == current.key),
        ((at, panel) for at, current, panel in pairs if set(panel.outlets) & set(current.outlets)),
    ):
        if panel not in placed.values():
            placed.setdefault(position, panel)
    return placed


def _panel(written: str, key_of_domain: Callable[[str], str]) -> Panel:
    name, _, listed = written.rpartition("=")
    members = [member.strip() for member in listed.split("+")]
    if not name.strip() and len(members) > 1:
        raise TriptychError(f"A panel of several outlets needs a name, as in right={'+'.join(members)}.")
    outlets = tuple(key_of_domain(member) if "." in member else member for member in members)
    panel = Panel(name.strip() or outlets[0], outlets)
    for key in (panel.key, *outlets):
        if not re.fullmatch(KEY_PATTERN, key):
            raise TriptychError(f"{key!r} cannot name a panel or an outlet: use letters, digits and _. {_EXAMPLE}")
    return panel


DEFAULT_PANELS = parse_panels("fox,nyt,hpo")
