"""What every flow does before and after its own steps."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from triptych.config.errors import TriptychError
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.flows.outcome import Outcome, WorkLost
from triptych.flows.runtime.artifacts import leave_artifacts
from triptych.flows.runtime.notices import logging_to_prefect, reporting_stalls
from triptych.flows.runtime.run import CURRENT_RUN, Run
from triptych.flows.steps.alignment import align_stale_months
from triptych.flows.steps.comparison import compare
from triptych.tasks.advice import PARTIAL_RUN, advice_on
from triptych.tasks.ingestion.classifier import Classifier
from triptych.tasks.versions import versions
from triptych.tasks.workers.local import LocalWorkers
from triptych.tasks.workers.protocol import Workers
from triptych.warehouse.overview import summarise
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import Request, RunRecord, recorded_run
from triptych.warehouse.store import Store
from triptych.warehouse.study import intended_study, prepare_study, save_study

_COMPARING = {"run", "demo", "keep-current"}
"""Not `align`, with which people try settings, and whose answer they want at once."""


def run_pipeline(
    settings: Settings, request: Request, gather: Callable[[Run], None], study: StudySettings | None = None
) -> Outcome:
    """Gather articles, align and compare what has changed, and publish. `study` overrides what the settings give."""
    with logging_to_prefect():
        study = study or intended_study(
            settings, adds_articles=request.command != "align", is_demo=request.command == "demo"
        )
        classifier = Classifier(study)
        store = save_study(settings.data_dir, study)
        with (
            recorded_run(store, request, settings, study, versions(classifier)) as record,
            _started_run(settings, study, classifier, store, record, request.limits.get("max_requests")) as run,
        ):
            gather(run)
            align_stale_months(run, request.no_filter)
            if request.command in _COMPARING:
                run.attempt(compare)
        publish(store)
        summary = summarise(store, request.dates)
        leave_artifacts(summary)
        if record.is_partial:
            run.warn(PARTIAL_RUN)
        elif not record.failures:  # Lost work would be the likelier cause.
            run.warn(*advice_on(summary, request, study, run.empty_outlets))
    outcome = Outcome(dict(+record.counts), run.warnings, summary, record.is_partial)
    if record.failures:
        raise WorkLost(record.failures, outcome)
    return outcome


@contextmanager
def unrecorded_run(settings: Settings) -> Iterator[Run]:
    """Start a run that only looks ahead. It changes no result, and no setting of a study that exists."""
    study, store = prepare_study(settings), Store(settings.data_dir)
    classifier = Classifier(study)
    with logging_to_prefect(), _started_run(settings, study, classifier, store, RunRecord()) as run:
        yield run


@contextmanager
def _started_run(
    settings: Settings,
    study: StudySettings,
    classifier: Classifier,
    store: Store,
    record: RunRecord,
    max_requests: int | None = None,
) -> Iterator[Run]:
    with ExitStack() as stack:
        local = stack.enter_context(closing(LocalWorkers(settings.workers, store.folder)))
        workers = stack.enter_context(closing(_cluster(settings.dask_scheduler))) if settings.dask_scheduler else local
        run = Run(settings, study, classifier, store, record, workers, local, max_requests)
        stack.callback(CURRENT_RUN.reset, CURRENT_RUN.set(run))
        stack.enter_context(reporting_stalls([run.index.rate_limit.shared, run.archive.rate_limit.shared]))
        yield run


def _cluster(scheduler: str) -> Workers:
    try:
        from triptych.tasks.workers.cluster import ClusterWorkers
    except ModuleNotFoundError as error:
        raise TriptychError("A Dask cluster needs the cluster extra: pip install '.[cluster]' in the clone.") from error
    return ClusterWorkers(scheduler)
