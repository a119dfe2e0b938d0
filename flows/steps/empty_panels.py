"""The step that finds out, before any page is fetched, whether a panel has no articles at all."""

from collections.abc import Callable
from contextlib import suppress

from prefect import task

from triptych.config.errors import TransientError
from triptych.config.outlets import bundled_outlets
from triptych.config.panels import Panel
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.flows.steps.index_listing import list_captures
from triptych.tasks.advice import advice_on_empty_panels
from triptych.tasks.sources.common_crawl.cc_main.index_calls import IndexCalls
from triptych.tasks.sources.common_crawl.cc_main.listings import Listing, has_articles
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.warehouse.overview import outlets_with_articles
from triptych.warehouse.runs import Request

CRAWLS_SAMPLED = 2


def look_for_empty_panels(
    run: Run, calls: IndexCalls, request: Request, outlets_listed: Callable[[], set[str]]
) -> str | None:
    """Return what to tell the user if a panel has nothing listed or stored for the dates.

    A panel that the nearest crawls lack is looked for in the later ones. `outlets_listed` makes a new plan, and gives
    the outlets that have something to fetch in it.
    """
    present, size = outlets_with_articles(run.store, request.dates), 1
    while empty := _without(run, present := present | outlets_listed()):
        outlets = [outlet for outlet in run.study.outlets if any(outlet.key in panel.outlets for panel in empty)]
        if run.outages or not (unlisted := calls.unlisted(outlets)):
            if any(map(calls.gaps, outlets)):  # What is missing may be in the gap.
                return None
            run.empty_outlets = [outlet.key for outlet in outlets]
            others = run.attempt(find_other_outlets, crawls=list(calls.crawls[:CRAWLS_SAMPLED])) or []
            return advice_on_empty_panels(run.study, empty, others, request, run.settings.data_dir)
        list_captures(run, calls, unlisted[:size], outlets)
        size *= 2
    return None


@task(task_run_name="look for other outlets", **BATCH_OPTIONS)
def find_other_outlets(crawls: list[Crawl]) -> list[str]:
    """Return the bundled outlets outside the study that have articles in the first of these crawls that has any."""
    run = CURRENT_RUN.get()
    others = [outlet for outlet in bundled_outlets() if outlet.key not in run.classifier.revisions]
    found: list[str] = []
    with suppress(TransientError):  # This is only advice, and no reason for a run to fail.
        for crawl in crawls:
            for outlet in others:
                if any(run.workers.call(has_articles, Listing(crawl, d), outlet, run.index) for d in outlet.domains):
                    found.append(outlet.key)
            if found:
                break
    return found


def _without(run: Run, present: set[str]) -> list[Panel]:
    return [panel for panel in run.study.panels if present.isdisjoint(panel.outlets)]
