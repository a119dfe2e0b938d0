"""Defines the hourly flow `keep_live`. It lies here and not in flows/, because it renders the report."""

from contextlib import nullcontext

from prefect import flow

from triptych.app.web.analysis.latest_report import reporting_after
from triptych.config.run_options import DateRange
from triptych.config.settings import Settings, load_settings
from triptych.flows.outcome import Outcome
from triptych.flows.pipeline import read_latest
from triptych.flows.runtime.prefect_run import TASK_THREADS
from triptych.tasks.runs.quiet_panels import check_panels


@flow(flow_run_name="today's news", task_runner=TASK_THREADS, persist_result=False)
def keep_live(report: bool = True, settings: Settings | None = None) -> Outcome:
    """Add the articles that are new in the outlets' feeds.

    Args:
        report: Leave a report on the last seven days in the data folder, as latest-report.html.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    settings = settings or load_settings()
    with reporting_after(settings) if report else nullcontext():
        outcome = read_latest.fn("live", settings=settings)
    check_panels(settings, ["live"], DateRange())
    return outcome
