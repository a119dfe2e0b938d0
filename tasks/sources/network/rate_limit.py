"""One request rate for all threads, processes and runs, which drops when the server objects."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from triptych.config.errors import RequestLimitReached
from triptych.tasks.sources.network.shared_state import SharedState, State

HIGHEST_PUBLIC_RATE = 500
RUNS_REMEMBERED = 20
MAX_SLOWDOWN = 16
RECOVERY_FACTOR = 30
"""A slowdown halves in this many times `retry_seconds`."""
CLOCK_TOLERANCE_SECONDS = 5
"""Machines' clocks may differ this much. A last request further in the future means that the clock was set back."""


class RequestBudget(NamedTuple):
    """The most requests that one run may make, retries included."""

    run_id: str
    requests: int


@dataclass(frozen=True)
class RateLimit:
    """Spaces out the requests to one server, for everyone who has the same shared state."""

    requests_per_second: float
    shared: SharedState
    budget: RequestBudget | None = None

    @property
    def retry_seconds(self) -> float:
        """The shortest wait before a retry: a second, or less at rates that only a private server allows."""
        return 1 if self.requests_per_second <= HIGHEST_PUBLIC_RATE else 2 / self.requests_per_second

    @contextmanager
    def permit(self, alone: bool = False) -> Iterator[None]:
        """Wait until a request may start. When `alone`, the next gap starts only once this request has ended."""
        while True:
            with self.shared.hold() as state:
                wait = self._seconds_to_wait(state)
                if wait <= 0:
                    self._spend(state)
                    state["last_request"] = time.time()
                    if not alone:
                        break
                    try:
                        yield
                    finally:
                        state["last_request"] = time.time()
                    return
            time.sleep(min(wait, 1))
        yield

    def seconds_to_wait(self) -> float:
        """Return how long `permit` would wait if nobody else asked."""
        return max(0, self._seconds_to_wait(self.shared.read()))

    def requests_left(self) -> float:
        """Return how many requests the run may still make."""
        if not self.budget:
            return float("inf")
        with self.shared.hold() as state:
            return float(self.budget.requests - state.get("spent", {}).get(self.budget.run_id, 0))

    def rest(self) -> None:
        """Wait for the shortest time before a retry."""
        time.sleep(self.retry_seconds)

    def slow_down(self, pause_seconds: float = 0) -> None:
        """Halve everyone's rate, after a pause if the server asked for one."""
        with self.shared.hold() as state:
            now = _now(state)
            since_refusal = now - state.get("last_refusal", 0)
            # Requests that were in flight together are refused together, and count once.
            if since_refusal >= self.retry_seconds:
                state["slowdown"] = min(MAX_SLOWDOWN, self._slowdown(state, now) * 2)
                state["pause"] = max(pause_seconds, state.get("pause", 0) - since_refusal)
                state["last_refusal"] = now
            else:
                state["pause"] = max(pause_seconds + since_refusal, state["pause"])

    def _spend(self, state: State) -> None:
        if self.budget:
            run_id, spent = self.budget.run_id, dict(state.get("spent", {}))
            if (count := spent.pop(run_id, 0)) >= self.budget.requests:
                raise RequestLimitReached(f"The {self.budget.requests:,} requests of --max-requests are made.")
            state["spent"] = dict([*spent.items(), (run_id, count + 1)][-RUNS_REMEMBERED:])

    def _seconds_to_wait(self, state: State) -> float:
        now = _now(state)
        next_start = state.get("last_request", 0) + self._slowdown(state, now) / self.requests_per_second
        return float(max(next_start, state.get("last_refusal", 0) + state.get("pause", 0)) - now)

    def _slowdown(self, state: State, now: float) -> float:
        halvings = max(0, now - state.get("last_refusal", 0)) / (RECOVERY_FACTOR * self.retry_seconds)
        return max(1, state.get("slowdown", 1) * float(0.5**halvings))


def _now(state: State) -> float:
    """Return the time, and reset any moment in the state that lies in the future."""
    now = time.time()
    for moment in ("last_request", "last_refusal"):
        if state.get(moment, 0) > now + CLOCK_TOLERANCE_SECONDS:
            state[moment] = now
    return now
