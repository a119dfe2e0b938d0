"""Describes an outlet, and reads the bundled descriptions and a user's outlets file."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from triptych.config.address_rules import AddressRules
from triptych.config.errors import TriptychError, first_problem
from triptych.config.fingerprint import fingerprint
from triptych.config.markup_rules import MarkupRules
from triptych.config.panels import KEY_PATTERN
from triptych.config.settings import read_toml

BUNDLED_FOLDER = Path(__file__).with_name("bundled_outlets")

_DOMAIN_PATTERN = r"^[\w-]+(\.[\w-]+)+$"
Domain = Annotated[str, StringConstraints(to_lower=True, pattern=_DOMAIN_PATTERN)]


def _checked_expression(expression: str) -> str:
    try:
        re.compile(f"x(?:{expression})")
    except re.error as error:
        raise ValueError(f"{expression!r} is not a regular expression: {error}") from error
    return expression


Expression = Annotated[str, AfterValidator(_checked_expression)]


def _checked_feed(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s/]+(/\S*)?", address := address.strip()):
        raise ValueError(f"{address!r} is not a web address. Give it in full, from https:// on")
    return address


FeedAddress = Annotated[str, AfterValidator(_checked_feed)]


class Outlet(BaseModel, frozen=True, extra="forbid"):
    """A news outlet, with the rules by which its addresses and pages are read."""

    key: str = Field(pattern=KEY_PATTERN)
    name: str
    """If its rules give none, this is its first domain until stored articles name it."""
    other_names: tuple[str, ...] = ()
    """What else the outlet is called, as in a library database or the outlet column of an import."""
    self_references: tuple[Expression, ...] = ()
    """Regular expressions for what the outlet calls itself in its articles, which annotators must not see.

    The longest comes first. Case counts, except within (?i:...).
    """
    domains: tuple[Domain, ...] = Field(min_length=1)
    feeds: tuple[FeedAddress, ...] | None = None
    """Its RSS and Atom feeds and news sitemaps. If the rules leave them out, a live run looks for them on its site."""
    timezone: ZoneInfo = ZoneInfo("America/New_York")
    withdrawn: bool = False
    """The publisher has had its pages removed from Common Crawl, so no Common Crawl source reads them."""
    refusing_since: date | Literal[False] = False
    """Since when its robots.txt has refused Common Crawl's crawler, so that later crawls hold none of its pages."""
    addresses: AddressRules = AddressRules()
    markup: MarkupRules = MarkupRules()

    @property
    def is_named(self) -> bool:
        """Tell whether it has a name besides its domain."""
        return self.name != self.domains[0]

    @property
    def revision(self) -> str:
        """Return a fingerprint of the rules, which changes when a page of this outlet could be read differently."""
        no_rules = {"name", "other_names", "self_references", "feeds", "withdrawn", "refusing_since"}
        return fingerprint(self.model_dump_json(exclude=no_rules))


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
    table = outlet_table(key, definitions or {})
    outlet = Outlet(**{"name": "", **table, "key": key})
    return outlet if outlet.name.strip() else outlet.model_copy(update={"name": outlet.domains[0]})


def outlet_table(key: str, definitions: Definitions) -> dict[str, Any]:
    """Return an outlet's rules as written. A definition takes whatever it leaves out from the bundled outlet."""
    if key not in definitions and key not in bundled_keys():
        raise TriptychError(
            f"There is no outlet {key!r}. `triptych outlets` lists the bundled ones. Give any other by its "
            "domain, as in salon.com, or describe it in a file and name that with --outlets."
        )
    bundled = read_toml(BUNDLED_FOLDER / f"{key}.toml") if key in bundled_keys() else {}
    return {**bundled, **definitions.get(key, {})}


def outlet_for_domain(written: str, definitions: Definitions, in_use: Sequence[str]) -> tuple[str, Definitions]:
    """Return the key of the outlet that has a domain, and its definition if it is a new one.

    The outlets in use come first, then the user's others, then the bundled ones.
    """
    domain = _domain(written)
    known = [load_outlet(key, definitions) for key in dict.fromkeys([*in_use, *definitions, *bundled_keys()])]
    if found := next((outlet for outlet in known if domain in _bare_domains(outlet)), None):
        return found.key, {}
    short, whole = (_as_key(name) for name in (domain.removesuffix(".com"), domain))
    taken = {outlet.key for outlet in known}
    key = next(key for key in chain([short, whole], (f"{whole}_{n}" for n in count(2))) if key not in taken)
    return key, {key: {"domains": [domain]}}


def shared_domain(outlets: Outlets) -> tuple[str, str, str] | None:
    """Return a domain that two of these outlets claim, with their keys, or None if each has its own."""
    owners: dict[str, str] = {}
    for outlet in outlets:
        for domain in _bare_domains(outlet):
            if (owner := owners.setdefault(domain, outlet.key)) != outlet.key:
                return domain, owner, outlet.key
    return None


def read_outlets_file(path: Path) -> tuple[Definitions, str | None]:
    """Read and check a user's outlets file. Returns its definitions, and its `panels` line if it has one."""
    tables = {key.lower(): table for key, table in read_toml(path).items()}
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


def _bare_domains(outlet: Outlet) -> list[str]:
    return [domain.removeprefix("www.") for domain in outlet.domains]


def _domain(written: str) -> str:
    """Take the domain out of a home page's address, in the ASCII form that addresses have."""
    host = re.sub(r"^(?:https?://)?(?:www\.)?|/$", "", written)
    with suppress(UnicodeError):
        if re.fullmatch(_DOMAIN_PATTERN, domain := host.encode("idna").decode()):
            return domain
    raise TriptychError(f"{written!r} is not a domain. Give a whole site, as in salon.com, with no path.")


def _as_key(domain: str) -> str:
    key = re.sub(r"\W+", "_", domain)
    return key if key[0].isalpha() else f"site_{key}"
