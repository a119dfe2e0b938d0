"""Writes the report on the last seven days to a fixed place, after a run."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from triptych.app.web.analysis.report import report_document
from triptych.config.errors import UsageError
from triptych.config.scope import Scope
from triptych.config.settings import Settings
from triptych.flows.outcome import TasksFailed
from triptych.tasks.comparison.updating import read_scope
from triptych.warehouse.scratch import replacing
from triptych.warehouse.store import Store

FILE_NAME = "latest-report.html"
DAYS = 7


@contextmanager
def reporting_after(settings: Settings, last_day: date | None = None) -> Iterator[None]:
    """Write the report when the run in the block has ended, even if it lost some work."""
    if last_day and (date.today() - last_day).days >= DAYS:
        raise UsageError(f"--report covers the last {DAYS} days. For earlier ones, use `triptych report` after the run")
    try:
        yield
    except TasksFailed:
        _write(settings)
        raise
    _write(settings)


def _write(settings: Settings) -> None:
    store, today = Store.open(settings.data_dir), date.today()
    scope = Scope(first_day=today - timedelta(DAYS - 1))
    read_scope(store, settings.workers, scope)
    document = report_document(store, scope)
    with replacing(store.data_dir / FILE_NAME, store.folder) as draft:
        draft.write_text(document, encoding="utf-8")
