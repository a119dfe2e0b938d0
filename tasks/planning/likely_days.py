"""Guesses when the articles behind undated addresses were published."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from triptych.tasks.alignment.arrays import Floats

FEWEST_ANCHORS = 3
LEAST_AGREEMENT = 0.8
"""The rank correlation of ids and days at which an outlet's ids are taken to rise with time."""

_ID = re.compile(r"(?<![0-9a-f])(\d{5,12})(?![0-9a-f])|[/_-][a-z]{1,4}(\d{5,12})\b")


def narrow_by_ids(outlets: Sequence[str], urls: Sequence[str], first: Floats, last: Floats) -> None:
    """Narrow, in place, the days of pages whose ids lie among those of pages with a known day."""
    series: defaultdict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for row, (outlet, url) in enumerate(zip(outlets, urls, strict=True)):
        if found := _ID.findall(url):
            number = "".join(found[-1])
            series[outlet, len(number)].append((int(number), row))
    for members in series.values():
        numbers, rows = np.array(sorted(members)).T
        is_anchor = first[rows] == last[rows]
        if FEWEST_ANCHORS <= is_anchor.sum() < len(rows) and _rises(days := first[rows[is_anchor]]):
            # Sorting the days makes the series rise, so that one late update misleads about few others.
            days = np.concatenate([[-np.inf], np.sort(days), [np.inf]])
            place, undated = np.searchsorted(numbers[is_anchor], numbers[~is_anchor]), rows[~is_anchor]
            bounds = first[undated], last[undated]
            first[undated], last[undated] = np.clip(days[place] - 0.5, *bounds), np.clip(days[place + 1] + 0.5, *bounds)


def _rises(days: Floats) -> bool:
    ranks = np.argsort(np.argsort(days, kind="stable"))
    return bool(np.ptp(days) and np.corrcoef(ranks, np.arange(len(days)))[0, 1] >= LEAST_AGREEMENT)
