"""One run of a flow: its store, its workers and its record, and how it hands batches to Prefect."""

import logging
from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from datetime import date
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from prefect import State, Task
from prefect.cache_policies import NO_CACHE
from prefect.futures import PrefectFuture, as_completed

from triptych.config.errors import Blocked, RequestsSpent, ServerUnavailable, TriptychError
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.ingestion.classifier import Classifier
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.network.rate_limit import RateLimit, RequestBudget
from triptych.tasks.workers.protocol import WorkerLost, Workers
from triptych.warehouse.runs import RunRecord
from triptych.warehouse.store import Store

P = ParamSpec("P")
T = TypeVar("T")
Parameters = Mapping[str, Any]

MOST_TASKS_AT_ONCE = 512
FAILURES_IN_A_ROW = 8
"""After this many, the cause is taken to be lasting, and the rest of the step is left to the next run."""

BATCH_OPTIONS: dict[str, Any] = {
    # What is done is marked in the store, in the transaction that lands it.
    "cache_policy": NO_CACHE,
    "persist_result": False,
    # Requests are retried where they are made, so that a batch keeps what it has fetched.
    "retries": 2,
    "retry_condition_fn": lambda task, task_run, state: isinstance(state.data, WorkerLost),
}

CURRENT_RUN: ContextVar["Run"] = ContextVar("run")
"""Tasks find their run here, as they find Prefect's, so that their parameters stay small and readable."""

logger = logging.getLogger(__name__)


class Run:
    def __init__(
        self,
        settings: Settings,
        study: StudySettings,
        classifier: Classifier,
        store: Store,
        record: RunRecord,
        workers: Workers,
        local_workers: Workers,
        max_requests: int | None = None,
    ) -> None:
        self.settings = settings
        self.study = study
        self.classifier = classifier
        self.store = store
        self.record = record
        self.workers = workers
        self.local_workers = local_workers
        """For files on this machine, which a cluster cannot see."""
        self.index = Client(RateLimit(settings.index_requests_per_second, workers.shared_state("index")))
        budget = RequestBudget(record.run_id, max_requests) if max_requests else None
        self.archive = Client(RateLimit(settings.archive_rate, workers.shared_state("archive"), budget))
        self.warnings: list[str] = []
        self.months_aligned: set[date] = set()
        self.empty_outlets: list[str] = []
        """Those that the user has been told of already."""
        self.outages: list[ServerUnavailable] = []
        self._counting = Lock()

    @property
    def is_blocked(self) -> bool:
        return any(isinstance(outage, Blocked) for outage in self.outages)

    def count(self, **counts: int) -> None:
        """Add to the run's counts, from any thread."""
        with self._counting:
            self.record.counts.update(counts)

    def warn(self, *warnings: str) -> None:
        """Log warnings at once, because the run after a failed one does not meet again what is marked as done."""
        for warning in warnings:
            logger.warning(warning)
        self.warnings.extend(warnings)

    def attempt(self, task: Task[P, T], /, *args: P.args, **parameters: P.kwargs) -> T | None:
        """Run one task, with parameters by name. If it fails, that is recorded and the run goes on."""
        state: State[T] = task(*args, **parameters, return_state=True)
        return state.result() if self._note(_run_name(task, parameters), state) else None

    def map(
        self,
        task: Task[..., Any],
        batches: Sequence[Parameters],
        unit: str | None,
        at_once: int | None = None,
    ) -> list[Parameters]:
        """Run a task for each set of parameters, and return those that did not succeed. `unit` is the progress bar's.

        Prefect's own `map` submits everything at once. This submits a few at a time, so that it can leave out the rest
        when the tasks keep failing or a server is down.
        """
        # More tasks than workers, so that no worker idles while its last batch lands.
        at_once = at_once or min(2 * self.workers.size, MOST_TASKS_AT_ONCE)
        waiting, outages = list(reversed(batches)), len(self.outages)
        running: dict[PrefectFuture[Any], Parameters] = {}
        failed: list[Parameters] = []
        failures_in_a_row = 0
        with progress_bar(task.name.capitalize(), unit, len(batches)) as bar:
            while True:
                may_go_on = failures_in_a_row < FAILURES_IN_A_ROW and len(self.outages) == outages
                while waiting and may_go_on and len(running) < at_once:
                    running[task.submit(**waiting[-1])] = waiting[-1]
                    waiting.pop()
                if not running:
                    return failed + waiting
                future = next(as_completed(list(running)))
                future.wait()
                batch = running.pop(future)
                succeeded = self._note(_run_name(task, batch), future.state)
                failed += [] if succeeded else [batch]
                failures_in_a_row = 0 if succeeded else failures_in_a_row + 1
                bar.update()

    def _note(self, work: str, state: State[Any]) -> bool:
        if state.is_completed():
            self.record.succeeded.add(work)
            self.record.failures.pop(work, None)
            return True
        error = state.result(raise_on_failure=False)
        if isinstance(error, RequestsSpent):
            self.outages.append(error)
            self.record.is_partial = True
            return False
        is_plain = isinstance(error, TriptychError | OSError)
        self.record.failures[work] = str(error) if is_plain else f"{type(error).__name__}: {error}"
        if isinstance(error, ServerUnavailable):
            self.outages.append(error)
            # The first failure is the one that the user is shown.
            self.record.failures = {work: str(error)} | self.record.failures
        return False


def _run_name(task: Task[..., Any], parameters: Parameters) -> str:
    return str(task.task_run_name or task.name).format(**parameters)
