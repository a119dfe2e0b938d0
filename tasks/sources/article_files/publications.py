"""Finds the outlet that a publication's name means, however a database spells it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from triptych.config.outlets import Outlet, Outlets
from triptych.tasks.addresses.address import outlet_of

# What follows a name: "(Online)", "; New York", ", The", ", Late Edition" or " - International Edition".
_QUALIFIER = re.compile(r"\s*(?:[(\[;,:|]|\s[-–—]+\s)")
_CHANNEL = re.compile(
    r"(?:\.com|\.co\.uk|\.org|\s(?:online|on the web|web(?:site)?|digital|blogs.*|blog|feed|(?:news ?)?wires?"
    r"|news service|magazine|book review"
    r"|international|(?:(?:late|final|print|national|u\.?s\.?) )?edition|company|news))$"
    r"|^(?:international|newstex(?: blogs)?) "
)
_NOT_A_PLACE = re.compile(
    r"\b(?:the|online|web|blogs?|print|pre|post|full ?text|current|file|present|[\w-]+ edition|\d+)\b|[\W_]"
)
_UNITED_STATES = re.compile(r"\b(?:u\.?s\.?a?|united states|new york|washington|d\.?c|arlington|mclean|atlanta)\b")
# Papers in many places bear these names, so the place after one has to be the outlet's own.
_COMMON_NAME = re.compile(
    r"(?:the )?(?:daily |sunday |evening )?(?:abc|guardian|times|post|herald|independent|sun|telegraph|observer|mirror"
    r"|star|tribune|journal|gazette|mail|express|nation|standard|chronicle|globe|news)(?: news)?"
)
# An outlet may be called this for short, but in a database it is the whole name of another paper.
_SHARED_NAMES = frozenset({"times", "post", "journal", "news", "abc"})


class Publications:
    """Looks up the names of publications among some outlets."""

    def __init__(self, outlets: Outlets) -> None:
        self.outlets = outlets
        others = {_key(name): outlet for outlet in outlets for name in (*outlet.other_names, *outlet.domains)}
        others |= {stem: outlet for outlet in outlets if not outlet.is_named for stem in _stems(outlet) - others.keys()}
        self._by_name = {key: outlet for key, outlet in others.items() if key not in _SHARED_NAMES}
        self._by_name |= {_key(outlet.name): outlet for outlet in outlets}
        self._by_key = {outlet.key: outlet for outlet in outlets}
        self.outlet_named = lru_cache(maxsize=4096)(self._outlet_named)

    def with_key(self, key: str) -> Outlet | None:
        """Return the outlet with this key, which is how a table may name it. A database never does."""
        return self._by_key.get(key.lower())

    def _outlet_named(self, publication: str) -> Outlet | None:
        written = " ".join(publication.casefold().split())
        if found := self._by_name.get(_key(written)):
            return found
        name = _QUALIFIER.split(written, maxsplit=1)[0]
        for shorter in _without_channels(name):
            if found := self._by_name.get(_key(shorter)):
                return (
                    found if not _COMMON_NAME.fullmatch(shorter) or _is_at_home(written[len(name) :], found) else None
                )
        return outlet_of(name, self.outlets) if " " not in name else None


def _stems(outlet: Outlet) -> set[str]:
    """Return the names that an outlet's domains spell: thedailybeast.com is The Daily Beast."""
    labels = {
        _key(domain.removeprefix("www.").partition(".")[0]) for domain in outlet.domains if _is_whole_site(domain)
    }
    return labels | {label.removeprefix("the") for label in labels if len(label) > 5}


def _is_whole_site(domain: str) -> bool:
    """The first label of news.example.com is no name."""
    return bool(re.fullmatch(r"(?:www\.)?[^.]+(?:\.(?:co|com|org|net))?\.[^.]+", domain))


def _without_channels(name: str) -> Iterator[str]:
    yield name
    if found := _CHANNEL.search(name):
        yield from _without_channels(name[: found.start()] + name[found.end() :])


def _is_at_home(qualifier: str, outlet: Outlet) -> bool:
    region, _, city = outlet.timezone.key.casefold().replace("_", " ").rpartition("/")
    is_american = region == "america" and bool(_UNITED_STATES.search(qualifier))
    return is_american or city in qualifier or not _NOT_A_PLACE.sub("", qualifier)


def _key(name: str) -> str:
    return re.sub(r"^(?:the |www\.)|\W", "", name.casefold())
