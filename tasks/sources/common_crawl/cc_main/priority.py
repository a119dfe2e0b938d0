"""Orders unfetched captures by how likely each is to complete a triplet on an event that has none yet.

Every page, fetched or not, is given its likeliest partner in each of the other two panels. Such a trio's priority is
the chance that it is one event and passes the filters, divided by the requests that it still needs.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from triptych.config.rules import DateRange
from triptych.tasks.alignment.arrays import Floats, Ints
from triptych.tasks.sources.common_crawl.cc_main.same_event import Pages, slug_of, vectors

ROWS_PER_BLOCK = 512
PRIOR_ARTICLES = 4
"""An outlet starts as if this many of its articles had been fetched, and half had passed the word limits."""
TAKEN_AT_ONCE = 2
"""How many pages of a trio are fetched in one round. They tell whether the third is worth a request."""
FEWEST_DATED_IDS = 3
LEAST_AGREEMENT = 0.8
"""The rank correlation of ids and days at which an outlet's ids are taken to rise with time."""

_ID = re.compile(r"(?<![0-9a-f])(\d{5,12})(?![0-9a-f])|[/_-][a-z]{1,4}(\d{5,12})\b")


def highest_priority(captures: pa.Table, stored: pa.Table, days: DateRange, count: int) -> list[int]:
    """Return the rows of up to `count` captures, in order of priority. Captures with no partners are left out.

    Both tables have position, outlet, url, first_day and last_day. `captures` also has `politics`, the chance that the
    page is political news; `stored` also has title, opening, verdict and is_in_triplet.
    """
    both = pa.concat_tables([captures, stored], promote_options="permissive")
    pages = read_pages(both)
    usable = _usable(both, pages)
    trios = _trios(pages, both["position"].to_numpy().astype(int) - 1, usable)
    priorities = _priorities(pages, trios, usable, days)
    chosen: dict[int, None] = {}
    covered = np.zeros(len(both))
    for _ in range(min(count, len(trios))):
        # Trios that resemble one already chosen wait for the next round, which knows how that one turned out.
        best = int((priorities * (1 - covered[trios].mean(axis=1))).argmax())
        if len(chosen) >= count or not priorities[best]:
            break
        unfetched = [row for row in trios[best].tolist() if not pages.is_fetched[row]]
        chosen |= dict.fromkeys(sorted(unfetched, key=usable.__getitem__)[:TAKEN_AT_ONCE])
        priorities[best] = 0
        covered = np.maximum(covered, _resemblance(pages, trios[best]))
    return list(chosen)[:count]


def read_pages(table: pa.Table) -> Pages:
    """Turn captures and stored articles into vectors and days. A capture has a null title."""
    urls = table["url"].to_pylist()
    titles, openings = (table[name].fill_null("").to_pylist() for name in ("title", "opening"))
    first, last = (table[end].cast(pa.int32()).to_numpy().astype(float) for end in ("first_day", "last_day"))
    narrow_by_ids(table["outlet"].to_pylist(), urls, first, last)
    words = vectors([f"{slug_of(url)} {title}" for url, title in zip(urls, titles, strict=True)], openings)
    return Pages(words, np.sqrt(words.power(2).sum(axis=1) + 1), first, last, table["title"].is_valid().to_numpy())


def _usable(table: pa.Table, pages: Pages) -> Floats:
    """Return the chance that each page can join a triplet on a new event."""
    verdicts = np.array(table["verdict"].fill_null("").to_pylist())
    is_in_triplet = table["is_in_triplet"].fill_null(False).to_numpy()
    _, outlets = np.unique(table["outlet"].to_pylist(), return_inverse=True)
    kept, tried = (
        np.bincount(outlets, each) for each in (verdicts == "kept", ~np.isin(verdicts, ["", "not_political"]))
    )
    fits = ((kept + PRIOR_ARTICLES / 2) / (tried + PRIOR_ARTICLES))[outlets]
    usable = np.where(pages.is_fetched, (verdicts == "kept") & ~is_in_triplet, table["politics"].to_numpy() * fits)
    ruled_out = np.flatnonzero(is_in_triplet | (verdicts == "not_political"))
    return np.asarray(usable * (1 - 0.98 * _resemblance(pages, ruled_out)))


def _resemblance(pages: Pages, rows: Ints) -> Floats:
    """Return, for each page, the highest chance that it reports the event of one of these rows."""
    highest = np.zeros(len(pages.lengths))
    for start in range(0, len(rows), ROWS_PER_BLOCK):
        left, right, shared = pages.links(rows[start : start + ROWS_PER_BLOCK], np.arange(len(highest)))
        np.maximum.at(highest, right, pages.chances(left, right, shared))
    return highest


def _trios(pages: Pages, panels: Ints, usable: Floats) -> Ints:
    """Return each page with its likeliest partners, in the order of the panels."""
    trios, rows = np.full((len(panels), 3), -1), np.flatnonzero(usable > 0)
    trios[rows, panels[rows]] = rows
    for panel in range(3):
        partners, others = rows[panels[rows] == panel], rows[panels[rows] != panel]
        for start in range(0, len(others), ROWS_PER_BLOCK):
            left, right, shared = pages.links(others[start : start + ROWS_PER_BLOCK], partners)
            best_last = np.argsort(pages.chances(left, right, shared) * usable[right], kind="stable")
            trios[left[best_last], panel] = right[best_last]
    trios = np.unique(trios[(trios >= 0).all(axis=1)], axis=0)
    return np.asarray(trios[~pages.is_fetched[trios].all(axis=1)])


def _priorities(pages: Pages, trios: Ints, usable: Floats, days: DateRange) -> Floats:
    """Return, for each trio, the chance that it is a triplet of these days, divided by the requests that it needs."""
    sides = pages.chances(trios[:, [0, 0, 1]].ravel(), trios[:, [1, 2, 2]].ravel()).reshape(-1, 3)
    first, last = pages.first_days[trios], pages.last_days[trios]
    start, end = (np.datetime64(day).astype(float) for day in (days.first, days.last))
    in_days = (np.minimum(last, end) - np.maximum(first, start) + 1).clip(0) / (last - first + 1)
    # Two sides of a trio settle the third, so its three count as two.
    chance = sides.prod(axis=1) ** (2 / 3) * usable[trios].prod(axis=1) * np.sqrt(0.001 + in_days.max(axis=1))
    return np.asarray(chance / (~pages.is_fetched[trios]).sum(axis=1))


def narrow_by_ids(outlets: Sequence[str], urls: Sequence[str], first: Floats, last: Floats) -> None:
    """Narrow, in place, the days of pages whose ids lie among those of pages with a known day."""
    series: defaultdict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for row, (outlet, url) in enumerate(zip(outlets, urls, strict=True)):
        if found := _ID.findall(url):
            number = "".join(found[-1])
            series[outlet, len(number)].append((int(number), row))
    for members in series.values():
        numbers, rows = np.array(sorted(members)).T
        is_dated = first[rows] == last[rows]
        if FEWEST_DATED_IDS <= is_dated.sum() < len(rows) and _rises(days := first[rows[is_dated]]):
            # Sorting the days makes the series rise, so that one late update misleads about few others.
            days = np.concatenate([[-np.inf], np.sort(days), [np.inf]])
            place, undated = np.searchsorted(numbers[is_dated], numbers[~is_dated]), rows[~is_dated]
            bounds = first[undated], last[undated]
            first[undated], last[undated] = np.clip(days[place] - 0.5, *bounds), np.clip(days[place + 1] + 0.5, *bounds)


def _rises(days: Floats) -> bool:
    """Tell whether days that are in the order of their ids mostly rise."""
    ranks = np.argsort(np.argsort(days, kind="stable"))
    return bool(np.ptp(days) and np.corrcoef(ranks, np.arange(len(days)))[0, 1] >= LEAST_AGREEMENT)
