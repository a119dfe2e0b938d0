"""What every flow does before and after its own steps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from triptych.config.errors import TriptychError
from triptych.config.run_options import CrawlOptions
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.flows.outcome import Outcome, TasksFailed
from triptych.flows.runtime.notices import leave_artifacts, logging_to_prefect, reporting_stalls
from triptych.flows.runtime.prefect_run import PrefectRun
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.runs.advice import PARTIAL_RUN, advice_on
from triptych.tasks.runs.run import Run
from triptych.tasks.runs.versions import versions
from triptych.tasks.workers.local import LocalWorkers
from triptych.tasks.workers.protocol import Workers
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import RunRecord, RunRequest, recorded_run
from triptych.warehouse.status import summarise
from triptych.warehouse.store import Store
from triptych.warehouse.study import prepare_study, save_study

Step = Callable[[Run], object]


def run_pipeline(
    steps: Sequence[Step],
    request: RunRequest,
    settings: Settings,
    study: StudySettings,
    options: CrawlOptions | None = None,
) -> Outcome:
    """Save the study's settings, run the steps in order as one recorded run, and publish the result."""
    with logging_to_prefect():
        processor = ArticleProcessor(study)
        store = save_study(settings.data_dir, study)
        with (
            recorded_run(store, request, settings, study, versions(processor)) as record,
            _started_run(request, options or CrawlOptions(), settings, study, processor, store, record) as run,
        ):
            for step in steps:
                step(run)
        publish(store)
        summary = summarise(store, request.dates)
        leave_artifacts(summary)
        if record.is_partial and not run.addresses:  # A list has said what is left of it.
            run.warn(PARTIAL_RUN)
        elif not (record.is_partial or record.failures):  # Lost work would be the likelier cause.
            run.warn(*advice_on(summary, request, study, run.empty_outlets, run.reads_common_crawl))
    outcome = Outcome(dict(+record.counts), run.warnings, summary, record.is_partial, run.addresses)
    if record.failures:
        raise TasksFailed(record.failures, outcome)
    return outcome


@contextmanager
def unrecorded_run(request: RunRequest, settings: Settings, options: CrawlOptions) -> Iterator[Run]:
    """Start a dry run. It changes no result, and no setting of a study that exists."""
    study, store = prepare_study(settings), Store(settings.data_dir)
    with (
        logging_to_prefect(),
        _started_run(request, options, settings, study, ArticleProcessor(study), store, RunRecord()) as run,
    ):
        yield run


@contextmanager
def _started_run(
    request: RunRequest,
    options: CrawlOptions,
    settings: Settings,
    study: StudySettings,
    processor: ArticleProcessor,
    store: Store,
    record: RunRecord,
) -> Iterator[Run]:
    with ExitStack() as stack:
        local = stack.enter_context(closing(LocalWorkers(settings.workers, store.folder)))
        workers = stack.enter_context(closing(_cluster(settings.dask_scheduler))) if settings.dask_scheduler else local
        run = PrefectRun(request, options, settings, study, processor, store, record, workers, local)
        stack.enter_context(reporting_stalls([run.index.rate_limit.shared, run.archive.rate_limit.shared]))
        yield run


def _cluster(scheduler: str) -> Workers:
    try:
        from triptych.tasks.workers.cluster import ClusterWorkers
    except ModuleNotFoundError as error:
        raise TriptychError("A Dask cluster needs the cluster extra: pip install '.[cluster]' in the clone.") from error
    return ClusterWorkers(scheduler)
