"""The step that reads CC-MAIN. It lists the nearest crawls first, and fetches the most promising pages first.

It works in rounds. After each, the new articles are aligned, so that they say what to fetch next, and so that curators
can start while the crawl goes on.
"""

import time
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.rules import CrawlOptions, DateRange
from triptych.flows.runtime.run import FAILURES_IN_A_ROW, Run
from triptych.flows.steps.alignment import align_stale_months
from triptych.flows.steps.empty_panels import look_for_empty_panels
from triptych.flows.steps.fetching import fetch_all
from triptych.flows.steps.index_listing import index_calls_for, list_captures, listed_so_far, warn_of_gaps
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.common_crawl.cc_main.fetch_queue import FetchQueue
from triptych.tasks.sources.common_crawl.cc_main.index_calls import IndexCalls
from triptych.tasks.sources.common_crawl.cc_main.periods import REQUESTS_PER_MISS, Period, divide, evenly_found, recount
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.warehouse.panels import check_has_triplets
from triptych.warehouse.planning import (
    confident_triplets,
    outdated_captures,
    outlets_with_captures,
    plan_fetches,
    record_plan,
    stored_near,
)
from triptych.warehouse.publishing import publish
from triptych.warehouse.runs import Request
from triptych.warehouse.scratch import scratch_folder

LISTING_PASSES = 3
"""How often one run comes back to the gaps in a listing."""
FIRST_ROUND = 12
LONGEST_ROUND_SECONDS = 180
FEW_CAPTURES = 60
"""So few are all fetched sooner than they are ranked."""
PUBLISH_SECONDS = 60


def crawl_main(run: Run, request: Request, options: CrawlOptions) -> None:
    """Fetch the articles of some dates, until all are stored or a limit is reached."""
    if options.triplets:
        check_has_triplets(run.study.panels)
    # Overlapping runs share one request rate anyway, and one after the other they fetch nothing twice.
    with (
        run.store.lock("cc-main", "Waiting for another run on this data folder to finish its crawl."),
        scratch_folder(run.store.folder) as folder,
    ):
        if calls := index_calls_for(run, request.dates, request.no_filter):
            crawl = MainCrawl(run, calls, request.dates, options, folder / "plan.parquet")
            crawl.list_nearest()
            if advice := look_for_empty_panels(run, calls, request, crawl.plan):
                if not options.go_on:
                    raise TriptychError(f"{advice} To fetch the other outlets all the same, add --go-on.")
                run.warn(advice)
            crawl.fetch_in_rounds()
            warn_of_gaps(run, calls)


class MainCrawl:
    def __init__(self, run: Run, calls: IndexCalls, dates: DateRange, options: CrawlOptions, plan_file: Path) -> None:
        self._run, self._calls, self._dates, self._options, self._plan_file = run, calls, dates, options, plan_file
        last_day = max(dates.first, min(dates.last, calls.crawls[-1].last.date()))
        self._periods = divide(DateRange(max(dates.first, min(last_day, date(1990, 1, 1))), last_day), options.triplets)
        self._queue: FetchQueue | None = None
        self._unlisted: list[Crawl] = []
        self._in_triplets: list[str] = []
        self._failed: list[str] = []
        self._fetched = self._fetched_when_planned = self._failed_rounds = self._list_again_at = 0
        self._passes, self._published_at = 1, -float("inf")

    def list_nearest(self) -> None:
        """List the crawl that is nearest to the days."""
        self._list(self._calls.crawls[:1])

    def plan(self) -> set[str]:
        """Plan anew from what is listed, and return the outlets that have something to fetch."""
        listed, self._unlisted = listed_so_far(self._run, self._calls), self._calls.unlisted(self._run.study.outlets)
        self._fetched_when_planned = self._fetched
        while listed.files:
            plan = plan_fetches(
                *(self._run.store, listed, self._dates, self._options.no_filter, self._plan_file),
                defers_variants=bool(self._unlisted) and not self._run.outages,
                failed=self._failed,
            )
            record_plan(self._run.store, plan)
            if not plan.settled:
                self._queue = FetchQueue(plan.file, self._run.classifier, self._options.no_filter)
                return outlets_with_captures(plan.counts.to_pylist())
        return set()

    def fetch_in_rounds(self) -> None:
        """List, fetch and align round by round, until nothing is left or a limit is reached."""
        run, options = self._run, self._options
        if options.refetch:
            self._refetch()
        if options.triplets:
            self._take_stock()
        outages, goal = len(run.outages), options.triplets or options.max_requests
        with progress_bar(
            "Find" if options.triplets else "Fetch", "triplets" if options.triplets else "pages", 1
        ) as bar:
            while not run.is_blocked and len(run.outages) == outages and self._failed_rounds < FAILURES_IN_A_ROW:
                live = [each for each in self._periods if self._has_captures(each) or self._unlisted_for(each)]
                found = evenly_found(self._periods, live)
                bar.total = options.triplets or min(goal or 10**12, self._fetched + len(self._queue or ())) or 1
                bar.set_postfix_str(self._progress_note(), refresh=False)
                bar.update((min(found, bar.total) if options.triplets else self._fetched) - bar.n)
                if found >= (options.triplets or found + 1) or self._requests_left() < 1:
                    self.plan()
                    run.record.is_partial = bool(self._queue or self._unlisted)
                    return
                period = min(live, key=lambda each: each.rank, default=None)
                if crawls := self._crawls_to_list(period):
                    self._list(crawls)
                    outages = len(run.outages)  # What is listed can still be fetched while the index is down.
                    self.plan()
                elif self._queue:
                    self._fetch_round(self._queue, period)
                elif not self._start_over():
                    return

    def _list(self, crawls: Sequence[Crawl]) -> None:
        calls = list_captures(self._run, self._calls, crawls, self._run.study.outlets)
        # Fetching gets as much time as that listing took, before the next.
        self._list_again_at = self._fetched + 2 * calls

    def _crawls_to_list(self, period: Period | None) -> list[Crawl]:
        if self._run.outages or not self._unlisted:
            return []
        # Each listing may double the crawls that are listed, so that few plans are made.
        most = max(1, len(self._calls.crawls) - len(self._unlisted))
        if self._options.triplets and period:
            due = [crawl for each in self._periods if (crawl := self._crawl_due_for(each))]
            own = self._crawl_due_for(period)
            return list(dict.fromkeys([own, *due]))[:most] if own else []
        return self._unlisted[:most] if not self._queue or self._fetched >= self._list_again_at else []

    def _crawl_due_for(self, period: Period) -> Crawl | None:
        """Its nearest crawl, and then one more whenever it runs out of captures or of luck."""
        unlisted, own = self._unlisted_for(period), self._crawls_for(period)
        is_due = period.requests_since_triplet >= REQUESTS_PER_MISS * (
            len(own) - len(unlisted)
        ) or not self._has_captures(period)
        return unlisted[0] if unlisted and (is_due or unlisted[0] == own[0]) else None

    def _crawls_for(self, period: Period) -> list[Crawl]:
        return choose_crawls(self._calls.crawls, period.days, self._run.settings.look_ahead_months)

    def _unlisted_for(self, period: Period) -> list[Crawl]:
        wanted = self._options.triplets and not self._run.outages
        return [crawl for crawl in self._crawls_for(period) if crawl in self._unlisted] if wanted else []

    def _has_captures(self, period: Period) -> bool:
        return bool(self._queue and self._queue.has_any_for(period.days))

    def _start_over(self) -> bool:
        """With nothing left to fetch: plan other captures of what could not be read, or try the gaps again."""
        if self._fetched == self._fetched_when_planned:
            if not self._calls.failed or self._run.outages or self._passes == LISTING_PASSES:
                return False
            self._passes += 1
            self._calls.failed.clear()
        self.plan()
        return True

    def _fetch_round(self, queue: FetchQueue, period: Period | None) -> None:
        run, options = self._run, self._options
        is_limited = options.triplets or len(queue) > self._requests_left()
        size = int(min(self._round_size(period), self._requests_left()))
        if not is_limited and len(queue) <= FEW_CAPTURES:
            captures = queue.take_in_order(len(queue))
        elif period and len(run.study.panels) == 3:
            stored = partial(stored_near, run.store, period.days, options.no_filter, self._in_triplets)
            captures = queue.take_by_priority(period.days, size, stored)
        else:
            captures = queue.take_in_order(size)
        self._fetch(captures)
        if period:
            period.requests_since_triplet += len(captures)
        if options.triplets or queue or self._unlisted:
            self._take_stock()

    def _round_size(self, period: Period | None) -> float:
        """Rounds start small, because each tells the next what to want, and grow as that matters less."""
        longest = max(FIRST_ROUND, LONGEST_ROUND_SECONDS * self._run.settings.archive_rate)
        if self._options.triplets and period:
            lacking = self._options.triplets / len(self._periods) - period.found
            return min(longest, min(max(4 * lacking, 4), 2 * FIRST_ROUND) + period.requests_since_triplet / 8)
        return min(longest, max(FIRST_ROUND, self._fetched / (8 if self._fetched < 500 else 2)))

    def _fetch(self, captures: pa.Table, unit: str | None = None) -> None:
        failed = fetch_all(self._run, captures, unit)
        self._failed += failed
        self._failed_rounds = self._failed_rounds + 1 if failed and len(failed) == len(captures) else 0
        self._fetched += len(captures)

    def _refetch(self) -> None:
        run = self._run
        self._list(self._unlisted)  # Only what the index still lists may be fetched again.
        if (listed := listed_so_far(run, self._calls)).files and not run.is_blocked:
            outdated = outdated_captures(run.store, listed, self._dates, run.classifier.revisions)
            self._fetch(outdated.slice(0, int(min(len(outdated), self._requests_left()))), "batches")
        self.plan()

    def _take_stock(self) -> None:
        """Align what has been fetched, count the triplets, and now and then publish."""
        align_stale_months(self._run, self._options.no_filter, unit=None)
        triplets = confident_triplets(self._run.store, self._dates)
        recount(self._periods, triplets.days)
        self._in_triplets = triplets.article_ids
        if triplets.days and time.monotonic() - self._published_at > PUBLISH_SECONDS:
            publish(self._run.store)
            self._published_at = time.monotonic()

    def _requests_left(self) -> float:
        """Retries count too, and reads from a mirror on disk are no requests to its rate_limit."""
        return min(
            self._run.archive.rate_limit.requests_left(), (self._options.max_requests or float("inf")) - self._fetched
        )

    def _progress_note(self) -> str:
        found = sum(period.found for period in self._periods)
        so_far = f"{self._fetched:,} requests" if self._options.triplets else f"{found:,} confident triplets"
        more = f"; {len(self._unlisted)} crawls still to list may add more" if self._unlisted else ""
        return f"{so_far} so far{'' if self._options.triplets else more}"
