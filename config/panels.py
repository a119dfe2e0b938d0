"""A study's panels: the groups of outlets that each give one article to a triplet."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from triptych.config.errors import TriptychError

# A key becomes part of a column's name, so it stays a plain identifier.
KEY_PATTERN = r"^[a-z][a-z0-9_]*$"
_EXAMPLE = "Write them as fox,npr,hpo or as right=fox+breitbart,centre=ap+npr,left=hpo+vox."


class Panel(NamedTuple):
    key: str
    outlets: tuple[str, ...]

    def __str__(self) -> str:
        return self.key if self.outlets == (self.key,) else f"{self.key}={'+'.join(self.outlets)}"


Panels = tuple[Panel, ...]
"""Two or three panels, in the order of alignment."""


def parse_panels(text: str) -> Panels:
    """Read panels as a user writes them. A panel of one outlet takes that outlet's key unless it is given a name."""
    panels = tuple(_panel(written) for written in re.split("[,;]", text.lower()) if written.strip())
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


def _panel(written: str) -> Panel:
    name, _, members = written.rpartition("=")
    outlets = tuple(key.strip() for key in members.split("+"))
    if not name.strip() and len(outlets) > 1:
        raise TriptychError(f"A panel of several outlets needs a name, as in right={'+'.join(outlets)}.")
    panel = Panel(name.strip() or outlets[0], outlets)
    for key in (panel.key, *outlets):
        if not re.fullmatch(KEY_PATTERN, key):
            raise TriptychError(f"{key!r} cannot name a panel or an outlet: use letters, digits and _. {_EXAMPLE}")
    return panel


DEFAULT_PANELS = parse_panels("fox,nyt,hpo")
