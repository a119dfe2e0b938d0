"""What a run needs of its workers, whether they are on this machine or on a cluster."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, TypeVar

from triptych.config.errors import TransientError
from triptych.tasks.sources.network.shared_state import SharedState

P = ParamSpec("P")
T = TypeVar("T")


class WorkerLost(TransientError):
    def __init__(self) -> None:
        super().__init__("A worker process died, perhaps for lack of memory. Run again, or with fewer --workers.")


class Workers(Protocol):
    """Workers import neither Prefect nor the store: they take arguments and return batches."""

    size: int

    def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function in a worker and wait for it. Many threads may call at once."""

    def shared_state(self, name: str) -> SharedState:
        """Return the state through which these workers share one request rate."""

    def close(self) -> None:
        """End all work at once, so that every waiting call raises."""
