"""Decides how long to keep trying a request, from how the server has answered everyone lately.

Like Common Crawl's own client, it outlasts a server that is down or overloaded. Unlike it, it gives up on one address
that keeps failing, so that the rest of the run can go on, and it stops at the signs of a blocked machine.
"""

import time
from dataclasses import dataclass
from uuid import uuid4

from triptych.config.errors import Blocked, ServerUnavailable, TransientError
from triptych.tasks.sources.network.answer import EmptyReply, Fault, Refusal, Unreachable
from triptych.tasks.sources.network.pace import Pace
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
class Trouble:
    """An unbroken series of failed requests."""

    server: str
    cause: str
    since: float
    latest: float
    series: str
    signs_of_a_block: list[str]
    """The address of each of the latest requests, as long as all were met like those of a blocked machine."""


def current_trouble(shared: SharedState) -> Trouble | None:
    """Return the series of failures that no success has ended yet, if there is one."""
    return _trouble(shared.read().get("trouble"))


class Patience:
    """Follows the attempts at one request."""

    def __init__(self, location: str, pace: Pace) -> None:
        self._location, self._pace = location, pace
        self._server = "/".join(location.split("/")[:3])
        self._attempts = self._signs_of_a_block = 0
        self._first_series: str | None = None

    def note_success(self) -> None:
        """Record that the server has answered."""
        _servers_reached.add(self._server)
        if "trouble" in self._pace.shared.read():
            with self._pace.shared.hold() as state:
                state.pop("trouble", None)

    def note_fault(self, fault: Fault) -> None:
        """Slow everyone down if the server objects, and raise if this was the last attempt."""
        is_sign = isinstance(fault, EmptyReply) or (isinstance(fault, Refusal) and fault.status == 403)
        pause = fault.pause_seconds if isinstance(fault, Refusal) else 0
        if is_sign or isinstance(fault, Refusal):
            self._pace.slow_down(min(pause, MAX_PAUSE_SECONDS))
        if not isinstance(fault, Unreachable):
            _servers_reached.add(self._server)
        self._attempts += 1
        self._signs_of_a_block += is_sign
        trouble = self._record(fault, is_sign)
        self._first_series = self._first_series or trouble.series
        if error := self._last_word(fault, trouble, pause):
            raise error from fault

    def _record(self, fault: Fault, is_sign: bool) -> Trouble:
        with self._pace.shared.hold() as state:
            now, earlier = time.time(), _trouble(state.get("trouble"))
            if not earlier or earlier.server != self._server:
                earlier = Trouble(self._server, "", now, now, uuid4().hex, [])
            signs = [*earlier.signs_of_a_block, self._location][-SIGNS_OF_A_BLOCK:] if is_sign else []
            trouble = Trouble(self._server, str(fault), earlier.since, now, earlier.series, signs)
            state["trouble"] = vars(trouble)
        return trouble

    def _last_word(self, fault: Fault, trouble: Trouble, pause: float) -> TransientError | None:
        if len(trouble.signs_of_a_block) == SIGNS_OF_A_BLOCK and len(set(trouble.signs_of_a_block)) > 1:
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
        is_outage = isinstance(fault, Unreachable | Refusal) and trouble.series == self._first_series
        if is_outage and self._attempts >= ATTEMPTS_IN_AN_OUTAGE:
            return ServerUnavailable(
                f"Gave up on {self._location} after {self._attempts} attempts: {fault}. Run again later."
            )
        if not is_outage and self._attempts >= ATTEMPTS:
            return TransientError(f"Could not read {self._location}: {fault}. Run again later.")
        return None


def _trouble(fields: State | None) -> Trouble | None:
    trouble = Trouble(**fields) if fields else None
    return trouble if trouble and time.time() - trouble.latest < MEMORY_SECONDS else None
