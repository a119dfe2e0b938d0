"""Defines `Run`, which gives the steps of a run their store, workers, clients and record."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from threading import Lock
from typing import TypeVar

from triptych.config.errors import Blocked, RequestLimitReached, ServerUnavailable, TriptychError
from triptych.config.run_options import CrawlOptions
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.network.rate_limit import RateLimit, RequestBudget
from triptych.tasks.workers.protocol import Workers
from triptych.warehouse.runs import RunRecord, RunRequest
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store

T = TypeVar("T")

FAILURES_IN_A_ROW = 8
"""After this many, the cause is taken to be lasting, and the rest of the step is left to the next run."""

logger = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class Run(ABC):
    """One run on a study. Its steps are plain functions, which hand each batch to `attempt` or `map` as a task."""

    request: RunRequest
    options: CrawlOptions
    settings: Settings
    study: StudySettings
    processor: ArticleProcessor
    store: Store
    record: RunRecord
    workers: Workers
    local_workers: Workers
    """For files on this machine, which a cluster cannot see."""

    def __post_init__(self) -> None:
        settings, most = self.settings, self.options.max_requests
        budget = RequestBudget(self.record.run_id, most) if most else None
        self.index = Client(RateLimit(settings.index_requests_per_second, self.workers.shared_state("index")))
        self.archive = Client(RateLimit(settings.archive_rate, self.workers.shared_state("archive"), budget))
        self.warnings: list[str] = []
        self.months_aligned: set[date] = set()
        self.empty_outlets: list[str] = []
        """The outlets without articles that the user has been told of already."""
        self.addresses: list[Row] = []
        """For a list of addresses, how many had each outcome."""
        self.reads_common_crawl = False
        self.outages: list[ServerUnavailable] = []
        self._counting = Lock()

    @abstractmethod
    def attempt(self, name: str, work: Callable[[], T]) -> T | None:
        """Run one task. If it fails, that is recorded under its name, and the result is None."""

    @abstractmethod
    def map(
        self,
        verb: str,
        work: Callable[[T], object],
        batches: Sequence[T],
        unit: str | None = None,
        at_once: int | None = None,
    ) -> list[T]:
        """Run a task for each batch, and return the batches that failed or were left for a later run.

        Args:
            verb: With `str(batch)` after it, this names each task.
            work: Does one batch, in a thread of this process. It gives its computing and requests to the workers.
            batches: They are started in this order.
            unit: What a progress bar calls the batches. None shows no bar.
            at_once: The most tasks at a time. By default there are enough to keep the workers busy.
        """

    @property
    def is_blocked(self) -> bool:
        return any(isinstance(outage, Blocked) for outage in self.outages)

    def count(self, **counts: int) -> None:
        """Add to the run's counts, from any thread."""
        with self._counting:
            self.record.counts.update(counts)

    def warn(self, *warnings: str, at_once: bool = False) -> None:
        """Log warnings now, because the run after a failed one does not meet again what is marked as done.

        The command line shows them after its summary, except those that are wanted `at_once`, before a long wait.
        """
        for warning in warnings:
            logger.warning(warning, extra={"at_once": at_once})
        self.warnings.extend(warnings)

    def record_success(self, name: str) -> None:
        """Note that a task is done, so that an earlier failure of it is forgotten."""
        self.record.succeeded.add(name)
        self.record.failures.pop(name, None)

    def record_failure(self, name: str, error: object) -> None:
        """Note why a task failed. Reaching `max_requests` makes the run partial, and is no failure."""
        if isinstance(error, RequestLimitReached):
            self.outages.append(error)
            self.record.is_partial = True
            return
        is_plain = isinstance(error, TriptychError | OSError)
        self.record.failures[name] = str(error) if is_plain else f"{type(error).__name__}: {error}"
        if isinstance(error, ServerUnavailable):
            self.outages.append(error)
            # The first failure is the one that the user is shown.
            self.record.failures = {name: str(error)} | self.record.failures
