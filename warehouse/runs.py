"""The record of each run: its settings, versions, counts and failures."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING
from uuid import uuid4

from triptych.config.errors import TransientError
from triptych.config.panels import panels_text
from triptych.config.run_options import DateRange
from triptych.warehouse.store import Store

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.config.study import StudySettings


@dataclass(frozen=True)
class RunRequest:
    """What a run was asked to do."""

    command: str
    sources: Mapping[str, object] = field(default_factory=dict)
    dates: DateRange = field(default_factory=DateRange)
    no_filter: bool = False
    limits: Mapping[str, int] = field(default_factory=dict)
    """`max_requests` and `triplets`, where they are given."""


@dataclass
class RunRecord:
    run_id: str = field(default_factory=lambda: uuid4().hex)
    counts: Counter[str] = field(default_factory=Counter)
    succeeded: set[str] = field(default_factory=set)
    """Work that is done, so that an earlier failure of it is forgotten."""
    failures: dict[str, str] = field(default_factory=dict)
    """The error of each piece of work that failed."""
    is_partial: bool = False
    """The run stopped at a limit that it was given, with pages left to fetch."""


@contextmanager
def recorded_run(
    store: Store, request: RunRequest, settings: "Settings", study: "StudySettings", versions: Mapping[str, str]
) -> Iterator[RunRecord]:
    """Give a run its row in `runs`, and record how it ends."""
    in_force = settings.model_copy(update={"panels": panels_text(study.panels), **asdict(study.rules)})
    record = RunRecord()
    with store.writing() as session:
        session.execute(
            "runs/start_run",
            run_id=record.run_id,
            command=request.command,
            first_day=request.dates.first,
            last_day=request.dates.last,
            now=utc_now(),
            parameters=json.dumps({**request.sources, "no_filter": request.no_filter, **request.limits}, default=str),
            settings=in_force.model_dump_json(),
            versions=json.dumps(versions),
        )
    try:
        yield record
    except BaseException as error:
        # On a full disk this fails too, and the first error is the one to show.
        with suppress(TransientError):
            _finish(store, record, "failed" if isinstance(error, Exception) else "interrupted")
        raise
    _finish(store, record, "failed" if record.failures else "partial" if record.is_partial else "succeeded")


def utc_now() -> datetime:
    """Return the time as it is stored: in UTC without a zone, so that every client shows the same time."""
    return datetime.now(UTC).replace(tzinfo=None)


def _finish(store: Store, record: RunRecord, state: str) -> None:
    with store.writing() as session:
        session.execute(
            "runs/finish_run",
            run_id=record.run_id,
            state=state,
            now=utc_now(),
            counts=json.dumps(record.counts),
            attempted=[*record.succeeded, *record.failures],
            failed=list(record.failures),
            errors=list(record.failures.values()),
        )
