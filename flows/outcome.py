"""What a run returns, or raises when some of its work has failed. It imports no Prefect."""

from dataclasses import dataclass

from triptych.config.errors import TransientError
from triptych.warehouse.overview import Summary


@dataclass(frozen=True)
class Outcome:
    counts: dict[str, int]
    """What this run did, such as `pages_extracted`."""
    warnings: list[str]
    summary: Summary
    is_partial: bool = False
    """The run stopped at `max_requests` or `triplets`, with pages left to fetch."""


class WorkLost(TransientError):
    """Ends a flow as failed, once everything that could be done has landed."""

    def __init__(self, failures: dict[str, str], outcome: Outcome | None = None) -> None:
        super().__init__(failures, outcome)
        self.failures, self.outcome = failures, outcome

    def __str__(self) -> str:
        first, *others = self.failures.values()
        return first + (f" {len(others)} more tasks failed; `triptych status` lists them." if others else "")
