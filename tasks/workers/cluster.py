"""Workers of an existing Dask cluster. They need Triptych installed, but no disk in common with the warehouse."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from threading import Lock

import distributed

from triptych.config.errors import TransientError
from triptych.tasks.sources.network.shared_state import State
from triptych.tasks.workers.protocol import P, T, WorkerLost

CONNECT_SECONDS = 10
WAIT_FOR_WORKERS_SECONDS = 120


class ClusterWorkers:
    def __init__(self, scheduler: str) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
        except (OSError, ValueError) as error:
            raise TransientError(
                f"Cannot use the Dask scheduler at {scheduler} ({error}). Check the address, and that it has workers."
            ) from error
        self.size: int = sum(self._client.nthreads().values())

    def call(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # Bound beforehand, so that Dask does not search the arguments for tasks of its own.
        future = self._client.submit(partial(_with_client, function, *args, **kwargs), pure=False)
        try:
            result: T = future.result()
        except distributed.KilledWorker as error:
            raise WorkerLost from error
        finally:
            future.release()
        return result

    def shared_state(self, name: str) -> "SchedulerState":
        return SchedulerState(f"triptych-{name}", self._client)

    def close(self) -> None:
        self._client.close()


@dataclass(frozen=True)
class SchedulerState:
    """Shared state on a Dask scheduler. Its lock is a lease, which lapses when its holder dies."""

    name: str
    client: distributed.Client | None = None

    @contextmanager
    def hold(self) -> Iterator[State]:
        client = distributed.get_client()
        of_threads, of_workers = _locks(self.name)
        with of_threads, of_workers:
            state: State = client.get_metadata([self.name], {})
            try:
                yield state
            finally:
                client.set_metadata([self.name], state)

    def read(self) -> State:
        return dict((self.client or distributed.get_client()).get_metadata([self.name], {}))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return SchedulerState, (self.name,)  # A worker has a client of its own.


@cache
def _locks(name: str) -> tuple[Lock, distributed.Lock]:
    """Made once in a process, because each of Dask's keeps a timer running."""
    return Lock(), distributed.Lock(name)


def _with_client(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Only a task's own thread can open the worker's client, which the threads that it starts then find."""
    distributed.get_client()
    return function(*args, **kwargs)
