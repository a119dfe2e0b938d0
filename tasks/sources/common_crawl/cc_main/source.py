"""CC-MAIN as a source: list the outlets' captures in the index, check that every panel has some, and fetch them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import pyarrow.parquet as pq

from triptych.config.errors import TransientError
from triptych.config.panels import Panel
from triptych.tasks.runs.advice import possible_substitutes
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.common_crawl.cc_main.lister import Lister, lister_for
from triptych.tasks.sources.common_crawl.cc_main.listings import Listing, has_articles
from triptych.tasks.sources.common_crawl.cc_main.rounds import FetchRounds
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.empty_panels import note_withdrawals, report_empty_panels
from triptych.tasks.sources.source import Estimate, Source
from triptych.warehouse.panels import check_has_triplets
from triptych.warehouse.planning import outdated_captures, outlets_with_captures, plan_fetches
from triptych.warehouse.scratch import scratch_folder
from triptych.warehouse.status import outlets_with_articles

CRAWLS_SAMPLED = 2
"""How many crawls are searched for outlets that could fill an empty panel."""


class CcMain(Source):
    name = "cc-main"

    def gather(self, run: Run) -> None:
        if run.options.triplets:
            check_has_triplets(run.study.panels)
        # Overlapping runs share one request rate anyway, and one after the other they fetch nothing twice.
        with (
            run.store.lock(self.name, "Waiting for another run on this data folder to finish its crawl."),
            scratch_folder(run.store.folder) as folder,
        ):
            note_withdrawals(run)
            if lister := lister_for(run):
                rounds = FetchRounds(run, lister, folder / "plan.parquet")
                rounds.list_nearest()
                _check_panels(run, lister, rounds.plan)
                rounds.fetch_until_done()
                lister.warn_of_gaps()

    def estimate(self, run: Run) -> Estimate:
        note_withdrawals(run)
        if not (lister := lister_for(run)):
            return Estimate(0, 0)
        lister.list_crawls(lister.crawls)
        lister.warn_of_gaps()
        listed, dates, counts, lengths = lister.listed(), run.request.dates, [], []
        if listed.files:
            with scratch_folder(run.store.folder) as folder:
                plan = plan_fetches(run.store, listed, dates, run.request.no_filter, folder / "plan.parquet")
                counts, lengths = plan.counts.to_pylist(), [pq.read_table(plan.file, columns=["length"])["length"]]
            if run.options.refetch:
                lengths.append(outdated_captures(run.store, listed, dates, run.processor.revisions)["length"])
        _check_panels(run, lister, lambda: outlets_with_captures(counts))
        requests, size = sum(map(len, lengths)), sum(int(each.to_numpy().sum()) for each in lengths)
        return Estimate(requests, size, counts, has_triplets=not run.empty_outlets and len(run.study.panels) == 3)


def _check_panels(run: Run, lister: Lister, outlets_to_fetch: Callable[[], set[str]]) -> None:
    """Report the panels that have nothing listed or stored for the days.

    A panel that the nearest crawls lack is looked for in the later ones. `outlets_to_fetch` makes a new plan, and gives
    the outlets that have something to fetch in it.
    """
    present, size = outlets_with_articles(run.store, run.request.dates), 1
    while empty := _panels_without(run, present := present | outlets_to_fetch()):
        outlets = [outlet for outlet in lister.outlets if any(outlet.key in panel.outlets for panel in empty)]
        if run.outages or not (unlisted := lister.unlisted(outlets)):
            if not any(map(lister.gaps, outlets)):  # What is missing may be in a gap.
                crawls = [] if run.outages else lister.crawls[:CRAWLS_SAMPLED]
                others = run.attempt("look for other outlets", lambda: _other_outlets(run, crawls))  # noqa: B023
                report_empty_panels(run, empty, others or [])
            return
        lister.list_crawls(unlisted[:size], outlets)
        size *= 2


def _panels_without(run: Run, present: set[str]) -> list[Panel]:
    untold = (panel for panel in run.study.panels if not set(panel.outlets) <= set(run.empty_outlets))
    return [panel for panel in untold if present.isdisjoint(panel.outlets)]


def _other_outlets(run: Run, crawls: Sequence[Crawl]) -> list[str]:
    """Return the bundled outlets outside the study that have articles in the first of these crawls that has any."""
    others = possible_substitutes(run.study, run.request.dates)
    found: list[str] = []
    with suppress(TransientError):  # This is only advice, and no reason for a run to fail.
        for crawl in crawls:
            for outlet in others:
                if any(run.workers.call(has_articles, Listing(crawl, d), outlet, run.index) for d in outlet.domains):
                    found.append(outlet.key)
            if found:
                break
    return found
