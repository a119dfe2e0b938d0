"""The flows that fill the warehouse. Each ends by aligning what has changed and publishing."""

from datetime import date
from pathlib import Path
from typing import Literal

from prefect import flow
from prefect.task_runners import ThreadPoolTaskRunner

from triptych.config.rules import CrawlOptions, DateRange
from triptych.config.settings import Settings, load_settings
from triptych.flows.outcome import Outcome
from triptych.flows.runtime.lifecycle import run_pipeline
from triptych.flows.runtime.run import MOST_TASKS_AT_ONCE, Run
from triptych.flows.steps.archives import read_parts, unread_archives, unread_news
from triptych.flows.steps.imports import import_new_files
from triptych.flows.steps.main_crawls import crawl_main
from triptych.warehouse.runs import Request

Source = Literal["cc-main", "cc-news"]

# A task's thread only waits for a worker process, then lands what it returns.
TASK_THREADS: "ThreadPoolTaskRunner[object]" = ThreadPoolTaskRunner(MOST_TASKS_AT_ONCE)


@flow(flow_run_name="{source} {first_day} to {last_day}", task_runner=TASK_THREADS, persist_result=False)
def backfill(
    first_day: date,
    last_day: date,
    source: Source = "cc-main",
    no_filter: bool = False,
    settings: Settings | None = None,
    refetch: bool = False,
    max_requests: int | None = None,
    triplets: int | None = None,
    go_on: bool = True,
) -> Outcome:
    """Find the triplets of a range of days in Common Crawl.

    Args:
        first_day: The first day of publication.
        last_day: The last day of publication, included.
        source: cc-main looks articles up in the index; cc-news scans whole files.
        no_filter: Fetch and align articles of any section, length or kind.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
        refetch: Fetch again the CC-MAIN pages that were read with other rules, or another model or extractor.
        max_requests: Make at most this many requests to the archive.
        triplets: Stop at this many confident candidates on different events, spread over the days.
        go_on: Go on even if a panel proves to have no articles.
    """
    options = CrawlOptions(no_filter, refetch, max_requests, triplets, go_on)
    sources = {"source": source} | ({"refetch": True} if refetch else {})
    request = Request("run", sources, DateRange(first_day, last_day), no_filter, options.limits)
    return run_pipeline(settings or load_settings(), request, lambda run: _crawl(run, source, request, options))


@flow(flow_run_name="new since {start_day}", task_runner=TASK_THREADS, persist_result=False)
def keep_current(
    start_day: date,
    sources: tuple[Source, ...] = ("cc-main",),
    import_folder: Path | None = None,
    settings: Settings | None = None,
) -> Outcome:
    """Add whatever is new, however long ago the last success was.

    Args:
        start_day: The first day of publication that the study covers.
        sources: Where in Common Crawl to look: cc-main, cc-news, both or neither.
        import_folder: A folder whose new and changed files of articles are imported.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    # No "last success" is kept: what is new is whatever has no mark in the store.
    request = Request("keep-current", {"source": sources, "import_folder": import_folder}, DateRange(start_day))

    def gather(run: Run) -> None:
        if import_folder:
            import_new_files(run, import_folder)
        for source in sources:
            if not run.is_blocked:
                _crawl(run, source, request, CrawlOptions())

    return run_pipeline(settings or load_settings(), request, gather)


@flow(flow_run_name="read archives", task_runner=TASK_THREADS, persist_result=False)
def read_archives(
    locations: list[str],
    first_day: date | None = None,
    last_day: date | None = None,
    no_filter: bool = False,
    settings: Settings | None = None,
    is_demo: bool = False,
) -> Outcome:
    """Find triplets in WARC or ARC files.

    Args:
        locations: Files, folders or URLs.
        first_day: Skip pages whose address shows an earlier day.
        last_day: Skip pages whose address shows a later day.
        no_filter: Align articles of any section, length or kind.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
        is_demo: The files hold the demo's invented articles, which never share a folder with real ones.
    """
    dates = DateRange.between(first_day, last_day)
    request = Request("demo" if is_demo else "run", {"archives": locations}, dates, no_filter)
    return run_pipeline(
        settings or load_settings(),
        request,
        lambda run: read_parts(run, unread_archives(run, locations, request.dates)),
    )


@flow(flow_run_name="align", task_runner=TASK_THREADS, persist_result=False)
def align(no_filter: bool = False, settings: Settings | None = None) -> Outcome:
    """Find triplets among the stored articles.

    Args:
        no_filter: Align articles of any section, length or kind.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    return run_pipeline(settings or load_settings(), Request("align", no_filter=no_filter), lambda run: None)


def _crawl(run: Run, source: Source, request: Request, options: CrawlOptions) -> None:
    if source == "cc-main":
        crawl_main(run, request, options)
    else:
        read_parts(run, unread_news(run, request.dates))
