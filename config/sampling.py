"""How a sample of candidates is drawn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from triptych.config.errors import UsageError
from triptych.config.run_options import DateRange

STRATIFIERS = ("year", "month", "confidence")
STATUSES = ("pending", "approved")
MOST_DRAWN = 1_000_000


@dataclass(frozen=True)
class SampleDesign:
    """The size, strata and filters of a sample. The fields are the columns of the same names in the view `samples`."""

    size: int
    seed: int = 1
    stratify: tuple[str, ...] = ()
    equal: bool = False
    one_per_event: bool = True
    double_share: float = 0
    first_day: date | None = None
    last_day: date | None = None
    min_confidence: float | None = None
    status: str | None = None
    paper_picks: bool = False

    def __post_init__(self) -> None:
        DateRange.between(self.first_day, self.last_day)
        for is_right, problem in (
            (_is_whole(self.size, 1, MOST_DRAWN), f"The size is a whole number from 1 to {MOST_DRAWN:,}"),
            (_is_whole(self.seed, 0, 10**18), "The seed is a whole number from 0, of 18 digits at most"),
            (set(self.stratify) <= set(STRATIFIERS), f"Stratify by any of {', '.join(STRATIFIERS)}"),
            (not {"year", "month"} <= set(self.stratify), "A month is of one year, so stratify by only one of them"),
            (self.stratify or not self.equal, "Equal numbers need strata. Say what to stratify by"),
            (0 <= self.double_share <= 1, "The share for two curators is from 0 to 1, such as 0.2"),
            (0 <= (self.min_confidence or 0) <= 1, "The least confidence is from 0 to 1"),
            (self.status in (None, *STATUSES), f"The status to draw from is {' or '.join(STATUSES)}"),
            (not (self.double_share and self.status == "approved"), "Approved triplets cannot be judged blind"),
        ):
            if not is_right:
                raise UsageError(problem)


def stratifiers(given: str | Sequence[str]) -> tuple[str, ...]:
    """Read what to stratify by, as a list or as words with commas. Time comes first, however they are given."""
    words = re.findall(r"[^\s,;+]+", (given if isinstance(given, str) else ",".join(given)).lower())
    return tuple(sorted(set(words), reverse=True))


def sample_name(typed: str) -> str:
    """Tidy a sample's name, and refuse one that would not do in an address or a query."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,39}", name := typed.strip().lower()):
        raise UsageError(f"{typed!r} cannot name a sample. Use up to 40 letters, digits and hyphens, as in pilot-2")
    return name


def _is_whole(value: float, least: int, most: int) -> bool:
    return least <= value <= most and value == int(value)
