"""Divides a run's days into stretches, and says which to work on next, so that triplets are spread evenly."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from triptych.config.rules import DateRange

PATIENCE = 60
"""After this many requests without a new triplet, a stretch waits as if it had found one."""
SHORTEST_DAYS = 5
USUAL_DAYS = 31


@dataclass
class Stretch:
    days: DateRange
    found: int = 0
    """Confident triplets, on different events."""
    fruitless: int = 0
    """Requests since it last gained one."""

    @property
    def standing(self) -> int:
        return self.found + self.fruitless // PATIENCE


def divide(dates: DateRange, triplets: int | None) -> list[Stretch]:
    """Return stretches of equal length, in an order in which any first few are spread over the whole range."""
    start, length = dates.first.toordinal(), (dates.last - dates.first).days + 1
    count = max(1, min(triplets, length // SHORTEST_DAYS) if triplets else length // USUAL_DAYS)
    edges = [start + length * number // count for number in range(count + 1)]
    stretches = [Stretch(DateRange(date.fromordinal(a), date.fromordinal(b - 1))) for a, b in pairwise(edges)]
    return [stretches[number] for number in sorted(range(count), key=lambda number: f"{number:b}"[::-1])]


def recount(stretches: Sequence[Stretch], triplet_days: Sequence[date]) -> None:
    """Note how many triplets each stretch has now."""
    for stretch in stretches:
        found = sum(stretch.days.first <= day <= stretch.days.last for day in triplet_days)
        stretch.fruitless *= found <= stretch.found
        stretch.found = found


def evenly_found(stretches: Sequence[Stretch], live: Sequence[Stretch]) -> int:
    """Count the triplets towards a goal. A stretch's lead counts only once the `live` ones have had their chance."""
    level = min((stretch.standing for stretch in live), default=max(stretch.found for stretch in stretches))
    return sum(min(stretch.found, level + 1) for stretch in stretches)
