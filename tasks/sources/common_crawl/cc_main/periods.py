"""Divides a run's days into periods, and says which to work on next, so that triplets are spread evenly."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from triptych.config.run_options import DateRange

STALL_REQUESTS = 60
"""After this many requests without a new triplet, a period waits as if it had found one."""
SHORTEST_DAYS = 5
USUAL_DAYS = 31


@dataclass
class Period:
    """Some consecutive days of a run, and how the search for their triplets is going."""

    days: DateRange
    found: int = 0
    """Confident triplets, on different events."""
    requests_since_triplet: int = 0

    @property
    def rank(self) -> int:
        """The period with the lowest is worked on next."""
        return self.found + self.requests_since_triplet // STALL_REQUESTS


def divide(dates: DateRange, triplets: int | None) -> list[Period]:
    """Return periods of equal length, in an order in which any first few are spread over the whole range."""
    start, length = dates.first.toordinal(), (dates.last - dates.first).days + 1
    count = max(1, min(triplets, length // SHORTEST_DAYS) if triplets else length // USUAL_DAYS)
    edges = [start + length * number // count for number in range(count + 1)]
    periods = [Period(DateRange(date.fromordinal(a), date.fromordinal(b - 1))) for a, b in pairwise(edges)]
    return [periods[number] for number in sorted(range(count), key=lambda number: f"{number:b}"[::-1])]


def recount(periods: Sequence[Period], triplet_days: Sequence[date]) -> None:
    """Note how many triplets each period has now."""
    for period in periods:
        found = sum(period.days.first <= day <= period.days.last for day in triplet_days)
        if found > period.found:
            period.requests_since_triplet = 0
        period.found = found


def evenly_found(periods: Sequence[Period], unfinished: Sequence[Period]) -> int:
    """Count the triplets towards a goal. No period counts more than one above the lowest unfinished period's rank."""
    level = min((period.rank for period in unfinished), default=max(period.found for period in periods))
    return sum(min(period.found, level + 1) for period in periods)
