"""Describes an outlet, and reads the bundled descriptions and a user's outlets file."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from triptych.config.address_rules import AddressRules
from triptych.config.errors import TriptychError, first_problem
from triptych.config.fingerprint import fingerprint
from triptych.config.markup_rules import MarkupRules
from triptych.config.panels import KEY_PATTERN

BUNDLED_FOLDER = Path(__file__).with_name("bundled_outlets")

Domain = Annotated[str, StringConstraints(to_lower=True, pattern=r"^[\w-]+(\.[\w-]+)+$")]


def _checked_expression(expression: str) -> str:
    try:
        re.compile(f"x(?:{expression})")
    except re.error as error:
        raise ValueError(f"{expression!r} is not a regular expression: {error}") from error
    return expression


Expression = Annotated[str, AfterValidator(_checked_expression)]


class Outlet(BaseModel, frozen=True, extra="forbid"):
    key: str = Field(pattern=KEY_PATTERN)
    name: str
    other_names: tuple[str, ...] = ()
    """What else the outlet is called, as in a library database or the outlet column of an import."""
    self_references: tuple[Expression, ...] = ()
    """Regular expressions for what the outlet calls itself in its articles, which annotators must not see.

    The longest comes first. Case counts, except within (?i:...).
    """
    domains: tuple[Domain, ...] = Field(min_length=1)
    timezone: ZoneInfo = ZoneInfo("America/New_York")
    withdrawn: bool = False
    """The publisher has had its pages removed from Common Crawl, so no Common Crawl source reads them."""
    addresses: AddressRules = AddressRules()
    markup: MarkupRules = MarkupRules()

    @property
    def revision(self) -> str:
        """Return a fingerprint of the rules, which changes when a page of this outlet could be read differently."""
        return fingerprint(self.model_dump_json(exclude={"name", "other_names", "self_references", "withdrawn"}))


Outlets = tuple[Outlet, ...]
Definitions = Mapping[str, Mapping[str, Any]]
"""The tables of a user's outlets file, by key."""


@cache
def bundled_keys() -> tuple[str, ...]:
    """Return the keys of the bundled outlets, in alphabetical order."""
    return tuple(sorted(file.stem for file in BUNDLED_FOLDER.glob("*.toml")))


@cache
def bundled_outlets() -> Outlets:
    """Return every bundled outlet, in the order of their keys."""
    return tuple(load_outlet(key) for key in bundled_keys())


def load_outlet(key: str, definitions: Definitions | None = None) -> Outlet:
    """Return an outlet, bundled or the user's own."""
    return Outlet(**{**outlet_table(key, definitions or {}), "key": key})


def outlet_table(key: str, definitions: Definitions) -> dict[str, Any]:
    """Return an outlet's rules as written. A definition takes whatever it leaves out from the bundled outlet."""
    if key not in definitions and key not in bundled_keys():
        raise TriptychError(
            f"There is no outlet {key!r}. `triptych outlets` lists the bundled ones; "
            "describe any other in a file, and name that with --outlets."
        )
    bundled = _read_toml(BUNDLED_FOLDER / f"{key}.toml") if key in bundled_keys() else {}
    return {"name": key.upper(), **bundled, **definitions.get(key, {})}


def read_outlets_file(path: Path) -> tuple[Definitions, str | None]:
    """Read and check a user's outlets file. Returns its definitions, and its `panels` line if it has one."""
    tables = {key.lower(): table for key, table in _read_toml(path).items()}
    panels = tables.pop("panels") if isinstance(tables.get("panels"), str) else None
    if not (tables or panels) or not all(isinstance(table, dict) for table in tables.values()):
        raise TriptychError(
            f"{path} must hold a table for each outlet, such as [gazette], and nothing else. Correct it."
        )
    for key in tables:
        try:
            load_outlet(key, tables)
        except ValidationError as error:
            raise TriptychError(f"Correct [{key}] in {path}: {first_problem(error)}") from error
    return tables, panels


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.expanduser().read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise TriptychError(f"Cannot read the outlets file {path}: {error}. Correct it, or its path.") from error
