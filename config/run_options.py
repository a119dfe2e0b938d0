"""What one run is asked for: its range of days, and its limits."""

from dataclasses import dataclass
from datetime import date

from triptych.config.errors import TriptychError


@dataclass(frozen=True)
class DateRange:
    """Days of publication, both ends included."""

    first: date = date.min
    last: date = date.max

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise TriptychError(f"The dates are reversed: {self.first} is after {self.last}. Swap them.")

    @classmethod
    def between(cls, first: date | None, last: date | None) -> "DateRange":
        """Return the range between two days. An end that is not given is open."""
        return cls(first or date.min, last or date.max)

    def overlaps(self, other: "DateRange") -> bool:
        """Tell whether two ranges share a day."""
        return self.first <= other.last and other.first <= self.last

    def widened_to(self, other: "DateRange") -> "DateRange":
        """Return the shortest range that holds both."""
        return DateRange(min(self.first, other.first), max(self.last, other.last))


@dataclass(frozen=True)
class CrawlOptions:
    """What one call asks of a crawl, besides its days."""

    no_filter: bool = False
    refetch: bool = False
    max_requests: int | None = None
    triplets: int | None = None
    go_on: bool = True
    """Go on even if a panel proves to have no articles."""

    def __post_init__(self) -> None:
        if any(limit is not None and limit < 1 for limit in (self.max_requests, self.triplets)):
            raise TriptychError("max_requests and triplets must be 1 or more. Leave them out to fetch everything.")

    @property
    def limits(self) -> dict[str, int]:
        """Return the limits that are given, by name."""
        given = {"max_requests": self.max_requests, "triplets": self.triplets}
        return {name: limit for name, limit in given.items() if limit}
