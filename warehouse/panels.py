"""The panels and outlets as the store has them now, and the checks that a triplet fits them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from triptych.config.errors import TriptychError
from triptych.config.panels import Panel, Panels, panels_text
from triptych.warehouse.session import Session


class NoTriplets(TriptychError):
    """Triplets were asked of a study of two panels."""


@dataclass(frozen=True)
class StoredPanels:
    """A study's panels, with the names that users see for its outlets."""

    panels: Panels
    names: dict[str, str]
    """The outlets' names by key, in the order of the panels."""

    @property
    def has_triplets(self) -> bool:
        """Tell whether there are three panels."""
        return len(self.panels) == 3

    @property
    def has_groups(self) -> bool:
        """Tell whether any panel has several outlets."""
        return len(self.names) > len(self.panels)

    def name_of(self, outlet: str) -> str:
        """Return an outlet's name, or its key if it has left the study."""
        return self.names.get(outlet, outlet)

    def title_of(self, panel: Panel) -> str:
        """Return what pages call a panel: the name that the user gave it, or else that of its one outlet."""
        return self.names.get(panel.key) or panel.key.replace("_", " ").capitalize()

    def outlets_under(self, key: str) -> tuple[str, ...]:
        """Return the outlets that a key stands for, whether it is a panel's or an outlet's."""
        return next((panel.outlets for panel in self.panels if panel.key == key), (key,))

    def fits(self, outlets: Sequence[str]) -> bool:
        """Tell whether these outlets are one of each panel, in order."""
        return len(outlets) == len(self.panels) and all(
            outlet in panel.outlets for outlet, panel in zip(outlets, self.panels, strict=True)
        )

    def check_fit(self, outlets: Sequence[str]) -> None:
        """Refuse articles whose outlets are not one of each panel, in order."""
        check_has_triplets(self.panels)
        if not self.fits(outlets):
            raise TriptychError(
                f"A triplet is one article each of {panels_text(self.panels).replace(',', ', ')}, in that order, and "
                f"these are of {', '.join(outlets)}. The panels may have changed. Pick the articles again."
            )


def stored_panels(session: Session) -> StoredPanels:
    """Read the study's panels and the names of its outlets."""
    rows = session.rows("study/outlets")
    panels = (Panel(key, tuple(row["outlet"] for row in own)) for key, own in groupby(rows, itemgetter("panel")))
    return StoredPanels(tuple(panels), {row["outlet"]: row["name"] for row in rows})


def triplet_panels(session: Session) -> StoredPanels:
    """Read the panels for work on triplets, and refuse a study of two panels."""
    stored = stored_panels(session)
    check_has_triplets(stored.panels)
    return stored


def check_has_triplets(panels: Panels) -> None:
    """Refuse a study of two panels."""
    if len(panels) < 3:
        raise NoTriplets(
            f"This study has two panels, so it has no triplets. `triptych sql` reads its articles and events. To add "
            f"a third panel, give the next run or import `--panels {panels_text(panels)},OUTLET`."
        )
