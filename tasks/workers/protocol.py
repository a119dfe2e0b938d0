"""What a run needs of its workers, on this machine or on a cluster, and when work is too small for them."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, TypeVar

from triptych.config.errors import TransientError
from triptych.tasks.sources.network.shared_state import SharedState

P = ParamSpec("P")
T = TypeVar("T")

LEAST_SECONDS_FOR_WORKERS = 2
"""About how long workers take to start and to import what they need."""


class WorkerLost(TransientError):
    def __init__(self) -> None:
        super().__init__("A worker process died, perhaps for lack of memory. Run again, or with fewer --workers.")


class Executor(Protocol):
    """Runs functions, in this process or in workers."""

    def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function and wait for its result. Many threads may call at once."""


class Workers(Executor, Protocol):
    """A pool of processes. They import neither Prefect nor the store: they take arguments and return batches."""

    size: int

    def shared_state(self, name: str) -> SharedState:
        """Return the state through which these workers share one request rate."""

    def close(self) -> None:
        """End all work at once, so that every waiting call raises."""


class _ThisProcess:
    def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)


def workers_for(seconds: float, workers: Workers) -> Executor:
    """Return the workers, or this process if it would do a job of about this many seconds before they had started."""
    return workers if seconds > LEAST_SECONDS_FOR_WORKERS else _ThisProcess()
