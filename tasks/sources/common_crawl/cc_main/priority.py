"""Orders unfetched captures by how likely each is to complete a triplet on an event that has none yet.

Every page, fetched or not, is put in a trio with its likeliest partners in the other two panels. A trio's priority is
the chance that it is one new event and passes the filters, divided by the requests that it still needs.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from triptych.config.run_options import DateRange
from triptych.tasks.alignment.candidates import NOBODY
from triptych.tasks.arrays import Floats, Ints, entry_rows
from triptych.tasks.sources.common_crawl.cc_main.same_event import PageVectors, slug_of, vectors

NO_EVENT = -1
SIDE_POWERS = (0.25, 1, 0.3)
"""A trio's chance is the product of its weakest, middle and strongest sides, each to this power."""
UNMATCHED_CHANCE = 0.002
"""The chance of a side whose pages do not resemble each other."""
EVENT_PRECISION = 0.8
"""About this share of the pairs that alignment joins are one event, and it joins about this share of those that are."""
POLITICS_POWER = 1.5
"""Three reports of one event are mostly political or not together, so their mean chance counts less than thrice."""
NOT_POLITICAL_CHANCE = 0.7
"""That an event is not political, given that one report of it was not."""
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
    page is political news. `stored` also has title, opening, verdict, event_id and `confidence`, the chance that the
    article is in a right candidate already.
    """
    both = pa.concat_tables([captures, stored], promote_options="permissive")
    pages = read_pages(both)
    events = pc.dictionary_encode(both["event_id"]).combine_chunks().indices.fill_null(NO_EVENT).to_numpy()
    chances = _with_events(pages.chances(), events)
    fits, wanted = _fits(both, pages), _wanted(both, chances)
    trios = _trios(chances, both["position"].to_numpy().astype(int) - 1, fits * wanted)
    trios = trios[~pages.is_fetched[trios].all(axis=1)]
    if not len(trios):
        return []
    politics = both["politics"].fill_null(1).to_numpy()
    usable = (fits * wanted)[trios].prod(axis=1) * politics[trios].mean(axis=1) ** POLITICS_POWER
    priorities = usable * _chances_of_trios(chances, trios) * _in_days(pages, trios, days)
    priorities /= (~pages.is_fetched[trios]).sum(axis=1)
    chosen: dict[int, None] = {}
    covered = np.zeros(len(both))
    while len(chosen) < count and priorities.any():
        # Trios that resemble one already chosen wait for the next round, which knows how that one turned out.
        best = int((priorities * (1.0001 - covered[trios].max(axis=1)) ** 2).argmax())
        unfetched = [row for row in trios[best].tolist() if not pages.is_fetched[row]]
        chosen |= dict.fromkeys(sorted(unfetched, key=(fits * politics).__getitem__)[:TAKEN_AT_ONCE])
        priorities[best] = 0
        covered = np.maximum(covered, chances[trios[best]].toarray().max(axis=0))
        covered[trios[best]] = 1
    return list(chosen)[:count]


def read_pages(table: pa.Table) -> PageVectors:
    """Turn captures and stored articles into vectors and days. A capture has a null title."""
    urls = table["url"].to_pylist()
    titles, openings = (table[name].fill_null("").to_pylist() for name in ("title", "opening"))
    first, last = (table[end].cast(pa.int32()).to_numpy().astype(np.float32) for end in ("first_day", "last_day"))
    narrow_by_ids(table["outlet"].to_pylist(), urls, first, last)
    words = vectors([f"{slug_of(url)} {title}" for url, title in zip(urls, titles, strict=True)], openings)
    return PageVectors(words, first, last, table["title"].is_valid().to_numpy())


def _with_events(chances: csr_array, events: Ints) -> csr_array:
    """Correct the chances between stored articles by their events, which rest on their whole texts."""
    own, other = events[entry_rows(chances)], events[chances.indices]
    are_stored = (own != NO_EVENT) & (other != NO_EVENT)
    corrected = np.where(own == other, chances.data.clip(EVENT_PRECISION), chances.data * (1 - EVENT_PRECISION))
    chances.data = np.where(are_stored, corrected, chances.data)
    return chances


def _fits(table: pa.Table, pages: PageVectors) -> Floats:
    """Return the chance that each page passes the filters, if it is political."""
    verdicts = np.array(table["verdict"].fill_null("").to_pylist())
    _, outlets = np.unique(table["outlet"].to_pylist(), return_inverse=True)
    kept, tried = (
        np.bincount(outlets, each) for each in (verdicts == "kept", ~np.isin(verdicts, ["", "not_political"]))
    )
    return np.where(
        pages.is_fetched, verdicts == "kept", ((kept + PRIOR_ARTICLES / 2) / (tried + PRIOR_ARTICLES))[outlets]
    )


def _wanted(table: pa.Table, chances: csr_array) -> Floats:
    """Return the chance that each page's event is political and has no triplet yet."""
    is_not_political = pc.equal(table["verdict"], "not_political").fill_null(False).to_numpy()
    # The root, because a doubtful candidate is seldom bettered by more reports of the same event.
    settled = np.maximum(np.sqrt(table["confidence"].fill_null(0).to_numpy()), NOT_POLITICAL_CHANCE * is_not_political)
    by_others = (chances * settled).max(axis=1).toarray()
    return np.asarray(1 - np.maximum(settled, by_others))


def _trios(chances: csr_array, panels: Ints, usable: Floats) -> Ints:
    """Return each page with its likeliest partner in each other panel, and the third that best suits both."""
    to_panel = [csr_array(chances * (usable * (panels == panel))) for panel in range(3)]
    for table in to_panel:
        table.eliminate_zeros()
    found = []
    for own, other, third in permutations(range(3)):
        rows = np.flatnonzero((panels == own) & (usable > 0))
        partners = _likeliest(to_panel[other][rows])
        rows, partners = rows[partners != NOBODY], partners[partners != NOBODY]
        one, two = to_panel[third][rows], to_panel[third][partners]
        trios = np.empty((len(rows), 3), int)
        trios[:, own], trios[:, other] = rows, partners
        trios[:, third] = _likeliest(one * two + UNMATCHED_CHANCE * (one + two))
        found.append(trios[trios[:, third] != NOBODY])
    return np.unique(np.vstack(found), axis=0)


def _likeliest(table: csr_array) -> Ints:
    """The column of each row's highest entry."""
    columns, rows = np.full(table.shape[0], NOBODY), entry_rows(table)
    highest = table.data == table.max(axis=1).toarray()[rows]
    columns[rows[highest]] = table.indices[highest]
    return columns


def _chances_of_trios(chances: csr_array, trios: Ints) -> Floats:
    """Return the chance that each trio is one event. Two sides nearly settle the third, which counts little."""
    sides = np.column_stack([chances[trios[:, one], trios[:, other]] for one, other in combinations(range(3), 2)])
    return np.asarray(np.prod((np.sort(sides) + UNMATCHED_CHANCE) ** SIDE_POWERS, axis=1))


def _in_days(pages: PageVectors, trios: Ints, days: DateRange) -> Floats:
    """Return a weight for each trio, which is higher the likelier it is to be of these days."""
    first, last = pages.first_days[trios], pages.last_days[trios]
    start, end = (np.datetime64(day).astype(float) for day in (days.first, days.last))
    in_days = (np.minimum(last, end) - np.maximum(first, start) + 1).clip(0) / (last - first + 1)
    return np.asarray(np.sqrt(0.001 + in_days.max(axis=1)))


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
