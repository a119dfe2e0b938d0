"""Decides which pages of a domain's listing a range of days needs.

The index sorts a domain's captures by address. So if two pages that have been read end and begin in one folder of dated
addresses, such as nytimes.com/2011/… and nytimes.com/2020/…, every page between them holds that folder alone. Those
pages are skipped, and the wanted months are asked for by prefix. So are the pages within a folder that holds no news,
such as /video/. Everything else is read, so blogs, mobile hosts and undated addresses are never missed.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from dateutil.rrule import MONTHLY, rrule

from triptych.config.run_options import DateRange

CALLS_FOR_A_PREFIX = 2
"""One to count its pages, and at least one to read them."""
MOST_MONTHLY_PREFIXES = 4

_DATED = re.compile(r"(?P<folder>[^)]+\)(?:/[^/?]+)*?/)(?P<year>(?:19|20)\d\d)/(?P<month>\d\d?|[a-z]{3})/")


class KeyRange(NamedTuple):
    """The first and last key of a page, in the index's form: `com,nytimes)/2019/03/20/us/a-vote.html`."""

    first: str
    last: str
    is_sorted: bool


@dataclass
class IndexRequests:
    """The pages and prefixes to ask the index for next."""

    pages: list[int] = field(default_factory=list)
    prefixes: list[str] = field(default_factory=list)


def needed_next(
    count: int,
    read: Mapping[int, KeyRange | None],
    days: DateRange | None,
    unwanted_folder: Callable[[str], str | None] = lambda address: None,
) -> IndexRequests:
    """Return the pages to read next, and the prefixes that stand for skipped pages. Ask again after reading them.

    Args:
        count: How many pages the listing has.
        read: The bounds of each page that has been read or tried, or None where it showed none.
        days: The days that a wanted address can bear. None asks for every dated page.
        unwanted_folder: Gives the beginning of an address, if nothing that begins so is wanted.
    """
    unread = [page for page in range(count) if page not in read]
    bounds = {page: each for page, each in sorted(read.items()) if each}
    in_order = all(each.is_sorted for each in bounds.values())
    if not in_order or any(one.last > other.first for one, other in pairwise(bounds.values())):
        return IndexRequests(unread)
    if ends := [page for page in unread if page in (0, count - 1)]:
        return IndexRequests(ends)
    needed = IndexRequests()
    for gap in _runs(unread):
        below = next((each.last for page, each in reversed(bounds.items()) if page < gap[0]), "")
        above = next((each.first for page, each in bounds.items() if page > gap[-1]), "")
        unwanted = unwanted_folder(_as_address(above))
        if unwanted and _as_address(below).startswith(unwanted):
            continue
        low, high = _DATED.match(below), _DATED.match(above) if days else None
        if not (days and low and high and low["folder"] == high["folder"]):
            # Going backwards wastes no call until such a folder is met. Within one, the steps double.
            folder = unwanted or (_as_address(high["folder"]) + high["year"][0] if high else None)
            within = [page for page, each in bounds.items() if folder and _as_address(each.first).startswith(folder)]
            step = max(within, default=gap[-1] + 1) - gap[-1]
            needed.pages.append(gap[-min(step, (len(gap) + 1) // 2)])
            continue
        prefixes = [p for p in _prefixes(low["folder"], bounds, days) if below[: len(p)] <= p <= above[: len(p)]]
        if CALLS_FOR_A_PREFIX * len(prefixes) < len(gap):
            needed.prefixes += [each for each in map(_as_address, prefixes) if each not in needed.prefixes]
        else:
            needed.pages += gap
    return needed


def _runs(pages: list[int]) -> Iterator[list[int]]:
    for _, run in groupby(enumerate(pages), lambda each: each[1] - each[0]):
        yield [page for _, page in run]


def _prefixes(folder: str, bounds: Mapping[int, KeyRange], days: DateRange) -> list[str]:
    """By month where the folder is seen to write March as 03, and otherwise by year."""
    keys = (_DATED.match(key) for each in bounds.values() for key in (each.first, each.last))
    is_padded = any(key and key["folder"] == folder and key["month"].startswith("0") for key in keys)
    months = list(rrule(MONTHLY, days.first.replace(day=1), until=days.last))
    form = "%Y/%m/" if is_padded and len(months) <= MOST_MONTHLY_PREFIXES else "%Y/"
    return list(dict.fromkeys(f"{folder}{month:{form}}" for month in months))


def _as_address(key: str) -> str:
    host, _, path = key.partition(")")
    return ".".join(reversed(host.split(","))) + path
