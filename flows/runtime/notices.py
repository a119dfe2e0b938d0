"""What a run shows in Prefect: its log, the cause of a stall while it lasts, and its artifacts."""

import logging
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread

from humanize import naturaldelta
from prefect import get_run_logger
from prefect.artifacts import create_table_artifact

from triptych.tasks.sources.network.retries import MAX_PAUSE_SECONDS, current_failures
from triptych.tasks.sources.network.shared_state import SharedState
from triptych.warehouse.status import RunSummary

STALL_SECONDS = 10
REPEAT_SECONDS = 60

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|]")

logger = logging.getLogger(__name__)


class _ToFlowRun(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._run_logger = get_run_logger()

    def emit(self, record: logging.LogRecord) -> None:
        self._run_logger.log(record.levelno, record.getMessage())


@contextmanager
def logging_to_prefect() -> Iterator[None]:
    """Copy Triptych's messages to the log of the current flow run."""
    ours, handler = logging.getLogger("triptych"), _ToFlowRun()
    ours.setLevel(ours.level or logging.INFO)
    ours.addHandler(handler)
    try:
        yield
    finally:
        ours.removeHandler(handler)


@contextmanager
def reporting_stalls(servers: Sequence[SharedState]) -> Iterator[None]:
    """Say why nothing moves, once a minute, while every request to a server fails."""
    started, ended = time.time(), Event()

    def watch() -> None:
        told = 0.0
        while not ended.wait(1):
            for streak in filter(None, map(current_failures, servers)):
                seconds = time.time() - max(streak.since, started)
                is_recent = streak.latest > max(started, time.time() - MAX_PAUSE_SECONDS)
                if is_recent and seconds > STALL_SECONDS and time.time() - told > REPEAT_SECONDS:
                    logger.info("Still trying %s after %s: %s.", streak.server, naturaldelta(seconds), streak.cause)
                    told = time.time()

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def leave_artifacts(summary: RunSummary) -> None:
    """Show a run's summary in Prefect's UI."""
    create_table_artifact(summary.funnel, "funnel", "Everything in the warehouse, by stage and outcome.")
    best = [
        {
            "candidate": row["candidate_id"],
            "confidence": round(row["confidence"], 2),
            "outlet": row["outlet"],
            "published": str(row["published_on"]),
            # The UI renders cells as Markdown.
            "title": _MARKDOWN.sub(r"\\\g<0>", row["title"]),
        }
        for row in summary.best_candidates
    ]
    create_table_artifact(best, "best-candidates", "The most confident pending candidates, a row for each article.")
