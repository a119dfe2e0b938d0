"""The settings that a data folder remembers, and how those that a command gives change them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

from triptych.config.alignment import AlignmentRules
from triptych.config.errors import TriptychError
from triptych.config.outlets import (
    Definitions,
    Outlets,
    bundled_keys,
    load_outlet,
    outlet_for_domain,
    read_outlets_file,
)
from triptych.config.panels import DEFAULT_PANELS, Panels, outlet_keys, panels_text, parse_panels
from triptych.config.settings import BUNDLED_MODEL, Settings


@dataclass(frozen=True)
class StudySettings:
    """The settings that decide a study's results."""

    panels: Panels = DEFAULT_PANELS
    rules: AlignmentRules = field(default_factory=AlignmentRules)
    definitions: Definitions = field(default_factory=dict)
    politics_model: bytes | None = None
    """The content of the user's own model file."""
    is_demo: bool = False

    @cached_property
    def outlets(self) -> Outlets:
        """Every outlet of the panels, in their order."""
        return tuple(load_outlet(key, self.definitions) for key in outlet_keys(self.panels))

    def changed_by(self, given: Settings) -> "StudySettings":
        """Return these settings with every value that is given put in. What is not given stays."""
        in_file, panels_in_file = read_outlets_file(given.outlets) if given.outlets else ({}, None)
        panels = given.panels or panels_in_file or self._panels_implied_by(in_file)
        numbers = {name: value for name in asdict(self.rules) if (value := getattr(given, name)) is not None}
        definitions = {**self.definitions, **in_file}

        def key_of_domain(domain: str) -> str:
            key, added = outlet_for_domain(domain, definitions, outlet_keys(self.panels))
            definitions.update(added)
            return key

        changed = replace(
            self,
            panels=parse_panels(panels, key_of_domain) if panels else self.panels,
            rules=replace(self.rules, **numbers),
            definitions=definitions,
            politics_model=_read_model(given.politics_model) if given.politics_model else self.politics_model,
        )
        changed._check_panel_names()
        return changed

    def with_names(self, names: Mapping[str, str]) -> "StudySettings":
        """Return these settings with the names that articles have given to the outlets whose rules give none."""
        found = {
            outlet.key: {**self.definitions[outlet.key], "name": names[outlet.key]}
            for outlet in self.outlets
            if not outlet.is_named and names[outlet.key] != outlet.name
        }
        return replace(self, definitions={**self.definitions, **found}) if found else self

    def changes_from(self, earlier: "StudySettings") -> list[str]:
        """Describe each difference in a phrase, such as "max_words from 1000 to 3000"."""
        before, after = ({"panels": panels_text(each.panels), **asdict(each.rules)} for each in (earlier, self))
        changes = [f"{name} from {before[name]} to {after[name]}" for name in after if before[name] != after[name]]
        known = {*earlier.definitions, *bundled_keys()}.intersection(outlet_keys(earlier.panels))
        for outlet in (each for each in self.outlets if each.key in known):
            was = load_outlet(outlet.key, earlier.definitions)
            if outlet.revision != was.revision:
                changes.append(f"the rules of {outlet.key}")
            if outlet.feeds != was.feeds:
                changes.append(f"the feeds of {outlet.key}")
            if outlet.withdrawn != was.withdrawn:
                changes.append(f"{outlet.key} is {'' if outlet.withdrawn else 'not '}withdrawn from Common Crawl")
        return changes + ["the political model"] * (self.politics_model != earlier.politics_model)

    def _panels_implied_by(self, definitions: Definitions) -> str | None:
        """A file of three tables is three panels, unless it only describes some of a larger study's outlets."""
        keys = outlet_keys(self.panels)
        is_part_of_study = len(keys) > 3 and set(definitions) <= set(keys)
        return ",".join(definitions) if len(definitions) == 3 and not is_part_of_study else None

    def _check_panel_names(self) -> None:
        """A column such as nyt_url must never hold another outlet's address."""
        for panel in self.panels:
            if panel.outlets != (panel.key,) and panel.key in (*bundled_keys(), *self.definitions):
                raise TriptychError(
                    f"The panel {panel} is named after an outlet, but holds others. Give it a name such as centre."
                )


def _read_model(path: Path) -> bytes | None:
    try:
        return None if path == BUNDLED_MODEL else path.expanduser().read_bytes()
    except OSError as error:
        raise TriptychError(
            f"Cannot read the political model {path}: {error.strerror}. "
            "Make one with `triptych train-politics`, or correct the path."
        ) from error
