"""Decides how long to keep trying a request, from how the server has answered everyone lately.

Like Common Crawl's own client, it outlasts a server that is down or overloaded. Unlike it, it gives up on one address
that keeps failing, so that the rest of the run can go on, and it stops at the signs of a blocked machine.
"""

import time
from dataclasses import dataclass
from uuid import uuid4

from triptych.config.errors import Blocked, ServerUnavailable, TransientError
from triptych.tasks.sources.network.rate_limit import RateLimit
from triptych.tasks.sources.network.replies import EmptyReply, Refusal, RetryableError, Unreachable
from triptych.tasks.sources.network.shared_state import SharedState, State

ATTEMPTS = 8
"""At one address, when the fault may be that address's alone."""
ATTEMPTS_IN_AN_OUTAGE = 100
ATTEMPTS_AT_FIRST_CONTACT = 5
"""A server that has never answered is likely to be a mistaken address."""
SIGNS_OF_A_BLOCK = 8
"""This many empty replies or 403s in a row, at more than one address. One request is tried half as often."""
MAX_PAUSE_SECONDS = 300
"""A longer Retry-After ends the work, which a later run takes up."""
MEMORY_SECONDS = 3600
"""Faults older than this no longer count."""

_BLOCK_ADVICE = "Common Crawl does that to a machine that it has blocked, and asks for a wait of 24 hours"

_servers_reached: set[str] = set()


@dataclass(frozen=True)
class FailureStreak:
    """An unbroken series of failed requests."""

    server: str
    cause: str
    since: float
    latest: float
    series: str
    """Tells this streak from the next."""
    signs_of_a_block: list[str]
    """The addresses of the latest requests, as long as each got an empty reply or a 403."""


def current_failures(shared: SharedState) -> FailureStreak | None:
    """Return the series of failures that no success has ended yet, if there is one."""
    return _streak(shared.read().get("streak"))


class Attempts:
    """Counts the failed attempts at one request, and decides when to give up."""

    def __init__(self, location: str, rate_limit: RateLimit) -> None:
        self._location, self._rate_limit = location, rate_limit
        self._server = "/".join(location.split("/")[:3])
        self._attempts = self._signs_of_a_block = 0
        self._first_series: str | None = None

    def note_success(self) -> None:
        """Record that the server has answered."""
        _servers_reached.add(self._server)
        if "streak" in self._rate_limit.shared.read():
            with self._rate_limit.shared.hold() as state:
                state.pop("streak", None)

    def note_fault(self, fault: RetryableError) -> None:
        """Slow everyone down if the server objects, and raise if this was the last attempt."""
        is_sign = isinstance(fault, EmptyReply) or (isinstance(fault, Refusal) and fault.status == 403)
        pause = fault.pause_seconds if isinstance(fault, Refusal) else 0
        if is_sign or isinstance(fault, Refusal):
            self._rate_limit.slow_down(min(pause, MAX_PAUSE_SECONDS))
        if not isinstance(fault, Unreachable):
            _servers_reached.add(self._server)
        self._attempts += 1
        self._signs_of_a_block += is_sign
        streak = self._record(fault, is_sign)
        self._first_series = self._first_series or streak.series
        if error := self._final_error(fault, streak, pause):
            raise error from fault

    def _record(self, fault: RetryableError, is_sign: bool) -> FailureStreak:
        with self._rate_limit.shared.hold() as state:
            now, earlier = time.time(), _streak(state.get("streak"))
            if not earlier or earlier.server != self._server:
                earlier = FailureStreak(self._server, "", now, now, uuid4().hex, [])
            signs = [*earlier.signs_of_a_block, self._location][-SIGNS_OF_A_BLOCK:] if is_sign else []
            streak = FailureStreak(self._server, str(fault), earlier.since, now, earlier.series, signs)
            state["streak"] = vars(streak)
        return streak

    def _final_error(self, fault: RetryableError, streak: FailureStreak, pause: float) -> TransientError | None:
        """Return the error to give up with, or None if the request is to be tried again."""
        if len(streak.signs_of_a_block) == SIGNS_OF_A_BLOCK and len(set(streak.signs_of_a_block)) > 1:
            return Blocked(
                f"Stopped asking {self._server}: {fault}. {_BLOCK_ADVICE}. Run the same command again after that."
            )
        if self._signs_of_a_block >= SIGNS_OF_A_BLOCK // 2:
            return TransientError(f"Could not read {self._location}: {fault}. {_BLOCK_ADVICE}.")
        if pause > MAX_PAUSE_SECONDS:
            return ServerUnavailable(
                f"{self._server} asks for a wait of {pause / 60:.0f} minutes. Run again after that."
            )
        if self._server not in _servers_reached and self._attempts >= ATTEMPTS_AT_FIRST_CONTACT:
            return ServerUnavailable(f"Cannot reach {self._server} ({fault}). Check the address and your connection.")
        # Another request's success starts a new series, and shows that the server is up.
        is_outage = isinstance(fault, Unreachable | Refusal) and streak.series == self._first_series
        if is_outage and self._attempts >= ATTEMPTS_IN_AN_OUTAGE:
            return ServerUnavailable(
                f"Gave up on {self._location} after {self._attempts} attempts: {fault}. Run again later."
            )
        if not is_outage and self._attempts >= ATTEMPTS:
            return TransientError(f"Could not read {self._location}: {fault}. Run again later.")
        return None


def _streak(fields: State | None) -> FailureStreak | None:
    streak = FailureStreak(**fields) if fields else None
    return streak if streak and time.time() - streak.latest < MEMORY_SECONDS else None
