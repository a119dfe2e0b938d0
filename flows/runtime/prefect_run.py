"""Runs each batch of a run as a Prefect task."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar

from prefect import State, Task, task
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture, as_completed
from prefect.task_runners import ThreadPoolTaskRunner

from triptych.tasks.progress import progress_bar
from triptych.tasks.runs.run import FAILURES_IN_A_ROW, Run
from triptych.tasks.workers.protocol import WorkerLost

T = TypeVar("T")

MOST_TASKS_AT_ONCE = 512
# A task's thread only waits for a worker process, then stores what it returns.
TASK_THREADS: "ThreadPoolTaskRunner[object]" = ThreadPoolTaskRunner(MOST_TASKS_AT_ONCE)


@task(
    task_run_name="{name}",
    # What is done is marked in the store, in the transaction that stores it.
    cache_policy=NO_CACHE,
    persist_result=False,
    # Requests are retried where they are made, so that a batch keeps what it has fetched.
    retries=2,
    retry_condition_fn=lambda task, task_run, state: isinstance(state.data, WorkerLost),
)
def run_batch(name: str, work: Callable[[], Any]) -> Any:
    """Do one batch of a run."""
    return work()


class PrefectRun(Run):
    """A run whose tasks are Prefect tasks."""

    def attempt(self, name: str, work: Callable[[], T]) -> T | None:
        state: State[T] = _task_for(name.split()[0])(name, work, return_state=True)
        return state.result() if self._succeeded(name, state) else None

    def map(
        self,
        verb: str,
        work: Callable[[T], object],
        batches: Sequence[T],
        unit: str | None = None,
        at_once: int | None = None,
    ) -> list[T]:
        """Submit a few tasks at a time. Prefect's own `map` could not leave out the rest when a server is down."""
        # More tasks than workers, so that no worker idles while its last batch is stored.
        at_once = at_once or min(2 * self.workers.size, MOST_TASKS_AT_ONCE)
        waiting, outages = list(reversed(batches)), len(self.outages)
        running: dict[PrefectFuture[Any], T] = {}
        failed: list[T] = []
        failures_in_a_row = 0
        with progress_bar(verb.capitalize(), unit, len(batches)) as bar:
            while True:
                may_go_on = failures_in_a_row < FAILURES_IN_A_ROW and len(self.outages) == outages
                while waiting and may_go_on and len(running) < at_once:
                    batch = waiting.pop()
                    running[_task_for(verb).submit(f"{verb} {batch}", partial(work, batch))] = batch
                if not running:
                    return failed + waiting
                future = next(as_completed(list(running)))
                future.wait()
                batch = running.pop(future)
                succeeded = self._succeeded(f"{verb} {batch}", future.state)
                failed += [] if succeeded else [batch]
                failures_in_a_row = 0 if succeeded else failures_in_a_row + 1
                bar.update()

    def _succeeded(self, name: str, state: State[Any]) -> bool:
        if state.is_completed():
            self.record_success(name)
        else:
            self.record_failure(name, state.result(raise_on_failure=False))
        return state.is_completed()


@cache
def _task_for(verb: str) -> Task[[str, Callable[[], Any]], Any]:
    return run_batch.with_options(name=verb)
