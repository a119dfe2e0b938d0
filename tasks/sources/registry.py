"""The list of sources. The command line, the deployments and the datasheet all take theirs from here.

It imports no source until one is opened, so that `--help` stays quick.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from triptych.config.errors import TriptychError

if TYPE_CHECKING:
    from triptych.tasks.sources.source import Source


@dataclass(frozen=True)
class SourceEntry:
    """Describes a source to the command line, the deployments and the datasheet, without importing it."""

    in_methods: str
    """How an export's methods paragraph names it."""
    location: str | None = None
    """The `module:Class` that `--source` opens. None for a source that the user chooses by naming its files."""
    help: str = ""
    """What `--help` says of it, after its name."""
    limits: tuple[str, ...] = ()
    """Those of `max_requests` and `triplets` that it can stop at."""
    is_common_crawl: bool = False
    """Outlets that have withdrawn from Common Crawl are not read from it."""
    needs_dates: bool = True
    takes_lists: bool = False
    """It can get just the articles that `--urls` lists."""
    quiet_days: int = 90
    """A scheduled run fails once a panel has had nothing for longer than this. A monthly crawl may well be late."""


SOURCES = {
    "cc-main": SourceEntry(
        "Common Crawl's main crawls",
        "triptych.tasks.sources.common_crawl.cc_main.source:CcMain",
        "looks articles up in the index",
        limits=("max_requests", "triplets"),
        is_common_crawl=True,
        takes_lists=True,
    ),
    "cc-news": SourceEntry(
        "Common Crawl's news crawl (CC-NEWS)",
        "triptych.tasks.sources.common_crawl.cc_news:CcNews",
        "scans whole files",
        limits=("max_requests",),
        is_common_crawl=True,
    ),
    "live": SourceEntry(
        "the outlets' own sites, as their feeds and news sitemaps listed them",
        "triptych.tasks.sources.live.source:Live",
        "reads today's feeds, and needs no dates",
        needs_dates=False,
        takes_lists=True,
        quiet_days=3,
    ),
    "archive": SourceEntry("web archives that we supplied"),
    "import": SourceEntry("files that we imported"),
}
"""By the name that stands in the column `source` of `articles`."""

DEFAULT_SOURCE = "cc-main"


def source_choices() -> dict[str, SourceEntry]:
    """Return the sources that `--source` can name."""
    return {name: entry for name, entry in SOURCES.items() if entry.location}


def chosen_source(name: str) -> SourceEntry:
    """Return the entry of a source that a user has named, or refuse the name."""
    if name not in (choices := source_choices()):
        raise TriptychError(f"There is no source {name!r}. Give {' or '.join(choices)}.")
    return choices[name]


def open_source(name: str) -> "Source":
    """Import and return the source that a user has named."""
    source: Source = resolve_name(str(chosen_source(name).location))()
    return source
