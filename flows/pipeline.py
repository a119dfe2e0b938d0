"""The flows that fill the warehouse. Each names its sources, and ends by aligning what has changed and publishing."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Annotated

from prefect import flow
from pydantic import Field

from triptych.config.run_options import CrawlOptions, DateRange
from triptych.config.settings import Settings, load_settings
from triptych.flows.outcome import Outcome, TasksFailed
from triptych.flows.runtime.lifecycle import run_pipeline, unrecorded_run
from triptych.flows.runtime.prefect_run import TASK_THREADS
from triptych.tasks.alignment.updating import align_changed
from triptych.tasks.comparison.updating import compare_after_crawl
from triptych.tasks.export.reading import read_export
from triptych.tasks.export.rebuilding import Rebuilder, RebuildResult
from triptych.tasks.runs.quiet_panels import check_panels
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.address_lists.source import AddressList
from triptych.tasks.sources.archives.source import Archives
from triptych.tasks.sources.import_folder import ImportFolder
from triptych.tasks.sources.registry import DEFAULT_SOURCE, open_source, source_choices
from triptych.tasks.sources.source import Estimate, Source
from triptych.warehouse.runs import RunRequest
from triptych.warehouse.study import intended_study

SourceName = Annotated[str, Field(json_schema_extra={"enum": [*source_choices()]})]
"""Prefect's form for a deployment offers these."""


@flow(flow_run_name="{source} {first_day} to {last_day}", task_runner=TASK_THREADS, persist_result=False)
def backfill(
    first_day: date,
    last_day: date,
    source: SourceName = DEFAULT_SOURCE,
    no_filter: bool = False,
    settings: Settings | None = None,
    refetch: bool = False,
    max_requests: int | None = None,
    triplets: int | None = None,
    go_on: bool = True,
) -> Outcome:
    """Find the triplets of a range of days.

    Args:
        first_day: The first day of publication.
        last_day: The last day of publication, included.
        source: Where to look, as with `triptych run --source`.
        no_filter: Fetch and align articles of any section, length or kind.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
        refetch: Fetch again the CC-MAIN pages that were read with other rules, or another model or extractor.
        max_requests: Make at most this many requests to the archive.
        triplets: Stop at this many confident candidates on different events, spread over the days.
        go_on: Go on even if a panel proves to have no articles.
    """
    options = CrawlOptions(no_filter, refetch, max_requests, triplets, go_on)
    parameters = {"source": source} | ({"refetch": True} if refetch else {})
    request = RunRequest("run", parameters, DateRange(first_day, last_day), no_filter, options.limits)
    return _gather([open_source(source)], request, settings, options)


@flow(flow_run_name="new since {start_day}", task_runner=TASK_THREADS, persist_result=False)
def keep_current(
    start_day: date,
    sources: tuple[SourceName, ...] = (DEFAULT_SOURCE,),
    import_folder: Path | None = None,
    settings: Settings | None = None,
) -> Outcome:
    """Add whatever is new, however long ago the last success was.

    Args:
        start_day: The first day of publication that the study covers.
        sources: Where to look, as with `triptych run --source`. There may be several, or none.
        import_folder: A folder whose new and changed files of articles are imported.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    # No "last success" is kept: what is new is whatever has no mark in the store.
    request = RunRequest("keep-current", {"source": sources, "import_folder": import_folder}, DateRange(start_day))
    imports = [ImportFolder(import_folder)] if import_folder else []
    settings = settings or load_settings()
    outcome = _gather([*imports, *map(open_source, sources)], request, settings)
    check_panels(settings, [*sources, *(source.name for source in imports)], request.dates)
    return outcome


@flow(flow_run_name="{source}, as it is now", task_runner=TASK_THREADS, persist_result=False)
def read_latest(
    source: SourceName = "live",
    first_day: date | None = None,
    last_day: date | None = None,
    no_filter: bool = False,
    settings: Settings | None = None,
    go_on: bool = True,
) -> Outcome:
    """Add what is new in a source that needs no dates. The arguments are those of `backfill`."""
    request = RunRequest("run", {"source": source}, DateRange.between(first_day, last_day), no_filter)
    return _gather([open_source(source)], request, settings, CrawlOptions(no_filter, go_on=go_on))


@flow(flow_run_name="listed addresses from {source}", task_runner=TASK_THREADS, persist_result=False)
def read_list(
    file: Path,
    source: SourceName = DEFAULT_SOURCE,
    first_day: date | None = None,
    last_day: date | None = None,
    no_filter: bool = False,
    settings: Settings | None = None,
    max_requests: int | None = None,
) -> Outcome:
    """Get the articles at the addresses that a file lists. The other arguments are those of `backfill`."""
    options = CrawlOptions(no_filter, max_requests=max_requests)
    # With a `source`, the run would count as a whole crawl of its days.
    parameters = {"urls": file, "through": source}
    request = RunRequest("run", parameters, DateRange.between(first_day, last_day), no_filter, options.limits)
    return _gather([AddressList(file, source)], request, settings, options)


@flow(flow_run_name="read archives", task_runner=TASK_THREADS, persist_result=False)
def read_archives(
    locations: list[str],
    first_day: date | None = None,
    last_day: date | None = None,
    no_filter: bool = False,
    settings: Settings | None = None,
    is_demo: bool = False,
    go_on: bool = True,
) -> Outcome:
    """Find triplets in WARC or ARC files.

    Args:
        locations: Files, folders or URLs.
        first_day: Skip pages whose address shows an earlier day.
        last_day: Skip pages whose address shows a later day.
        no_filter: Align articles of any section, length or kind.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
        is_demo: The files hold the demo's invented articles, which never share a folder with real ones.
        go_on: Read Common Crawl's own files even if a whole panel has withdrawn from it.
    """
    dates = DateRange.between(first_day, last_day)
    request = RunRequest("demo" if is_demo else "run", {"archives": locations}, dates, no_filter)
    return _gather([Archives(locations)], request, settings, CrawlOptions(no_filter, go_on=go_on), is_demo)


@flow(flow_run_name="dry run", task_runner=TASK_THREADS, persist_result=False)
def estimate(
    first_day: date | None,
    last_day: date | None,
    source: SourceName,
    locations: list[str],
    no_filter: bool,
    settings: Settings,
    refetch: bool = False,
    urls: Path | None = None,
) -> Estimate:
    """List what a run would read, and read none of it. The listings are kept for the run."""
    request = RunRequest("run", {"source": source}, DateRange.between(first_day, last_day), no_filter)
    with unrecorded_run(request, settings, CrawlOptions(no_filter, refetch)) as run:
        own = AddressList(urls, source) if urls else Archives(locations) if locations else None
        found = (own or open_source(source)).estimate(run)
    # A gap in a listing leaves an estimate that is worth having.
    if run.record.failures and (run.outages or not found.listed):
        raise TasksFailed(run.record.failures)
    return found


@flow(flow_run_name="align", task_runner=TASK_THREADS, persist_result=False)
def align(no_filter: bool = False, settings: Settings | None = None) -> Outcome:
    """Find triplets among the stored articles. It compares none, so that trying a setting is quick.

    Args:
        no_filter: Align articles of any section, length or kind.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    settings = settings or load_settings()
    return run_pipeline([align_changed], RunRequest("align", no_filter=no_filter), settings, intended_study(settings))


@flow(flow_run_name="rebuild", task_runner=TASK_THREADS, persist_result=False)
def rebuild(file: Path, settings: Settings | None = None) -> RebuildResult:
    """Fetch the articles of an export through the index, and restore its approved triplets.

    Args:
        file: CSV, JSON Lines or Parquet from `triptych export`, or the folder that it wrote.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    settings = settings or load_settings()
    corpus = read_export(file, settings)
    rebuilder, request = Rebuilder(corpus), RunRequest("rebuild", {"file": file})
    outcome = run_pipeline([rebuilder.rebuild, align_changed], request, settings, corpus.study)
    return RebuildResult(outcome.counts, dict(sorted(rebuilder.problems.items())))


def _gather(
    sources: Sequence[Source],
    request: RunRequest,
    settings: Settings | None,
    options: CrawlOptions | None = None,
    is_demo: bool = False,
) -> Outcome:
    def read_sources(run: Run) -> None:
        for source in sources:
            if not run.is_blocked:
                source.gather(run)

    settings = settings or load_settings()
    study = intended_study(settings, adds_articles=True, is_demo=is_demo)
    return run_pipeline([read_sources, align_changed, _compare], request, settings, study, options)


def _compare(run: Run) -> None:
    if compared := run.attempt("compare", lambda: compare_after_crawl(run.store, run.workers)):
        run.count(events_compared=compared.newly_compared)
