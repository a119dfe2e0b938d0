"""Lists and fetches CC-MAIN in rounds: the nearest crawls first, and the pages of highest priority first.

After each round the new articles are aligned, so that they say what to fetch next, and so that curators can start
while the run goes on.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from functools import partial
from math import ceil
from pathlib import Path

import pyarrow as pa

from triptych.config.run_options import DateRange
from triptych.tasks.alignment.updating import align_changed
from triptych.tasks.progress import progress_bar
from triptych.tasks.runs.run import FAILURES_IN_A_ROW, Run
from triptych.tasks.sources.common_crawl.cc_main.fetch_batch import FetchedBatch, PlannedFetch, fetch_captures
from triptych.tasks.sources.common_crawl.cc_main.fetch_queue import FetchQueue
from triptych.tasks.sources.common_crawl.cc_main.lister import Lister
from triptych.tasks.sources.common_crawl.cc_main.periods import STALL_REQUESTS, Period, divide, evenly_found, recount
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.warehouse.batches import save_fetches
from triptych.warehouse.planning import (
    confident_triplet_days,
    outdated_captures,
    outlets_with_captures,
    plan_fetches,
    record_plan,
    stored_near,
)
from triptych.warehouse.publishing import publish

LISTING_PASSES = 3
"""How often one run tries the gaps in a listing."""
FIRST_ROUND = 12
LONGEST_ROUND_SECONDS = 180
FEW_CAPTURES = 60
"""So few are all fetched sooner than they are ranked."""
PUBLISH_SECONDS = 60
BATCH_SECONDS = 30
"""A batch holds the requests of about this long, which is all that a killed run loses of each."""
MOST_IN_A_BATCH = 500


class FetchRounds:
    """One run's progress through CC-MAIN: its plan, its queue of captures, and the triplets that each period has."""

    def __init__(self, run: Run, lister: Lister, plan_file: Path) -> None:
        self._run, self._lister, self._plan_file = run, lister, plan_file
        self._dates, self._no_filter, self._goal = run.request.dates, run.request.no_filter, run.options.triplets
        last_day = max(self._dates.first, min(self._dates.last, lister.crawls[-1].last.date()))
        self._periods = divide(DateRange(max(self._dates.first, min(last_day, date(1990, 1, 1))), last_day), self._goal)
        self._queue: FetchQueue | None = None
        self._unlisted: list[Crawl] = []
        self._failed: list[str] = []
        self._fetched = self._fetched_when_planned = self._failed_rounds = self._list_again_at = 0
        self._passes, self._published_at = 1, -float("inf")

    def list_nearest(self) -> None:
        """List the crawl that is nearest to the days."""
        self._list(self._lister.crawls[:1])

    def plan(self) -> set[str]:
        """Plan anew from what is listed, and return the outlets that have something to fetch."""
        run, listed, self._unlisted = self._run, self._lister.listed(), self._lister.unlisted()
        self._fetched_when_planned = self._fetched
        while listed.files:
            plan = plan_fetches(
                *(run.store, listed, self._dates, self._no_filter, self._plan_file),
                defers_variants=bool(self._unlisted) and not run.outages,
                failed=self._failed,
            )
            record_plan(run.store, plan)
            if not plan.settled:
                self._queue = FetchQueue(plan.file, run.processor, self._no_filter)
                return outlets_with_captures(plan.counts.to_pylist())
        return set()

    def fetch_until_done(self) -> None:
        """List, fetch and align round by round, until nothing is left or a limit is reached."""
        run, goal = self._run, self._goal
        if run.options.refetch:
            self._refetch()
        if goal:
            self._align_and_count()
        outages, most_requests = len(run.outages), run.options.max_requests or float("inf")
        with progress_bar("Find" if goal else "Fetch", "triplets" if goal else "pages", 1) as bar:
            while not run.is_blocked and len(run.outages) == outages and self._failed_rounds < FAILURES_IN_A_ROW:
                unfinished = [each for each in self._periods if self._has_captures(each) or self._unlisted_for(each)]
                found = evenly_found(self._periods, unfinished)
                bar.total = goal or min(most_requests, self._fetched + len(self._queue or ())) or 1
                bar.set_postfix_str(self._progress_note(), refresh=False)
                bar.update((min(found, goal) if goal else self._fetched) - bar.n)
                if (goal and found >= goal) or self._requests_left() < 1:
                    self.plan()
                    run.record.is_partial = bool(self._queue or self._unlisted)
                    return
                period = min(unfinished, key=lambda each: each.rank, default=None)
                if crawls := self._crawls_to_list(period):
                    self._list(crawls)
                    outages = len(run.outages)  # What is listed can still be fetched while the index is down.
                    self.plan()
                elif self._queue:
                    self._fetch_round(self._queue, period)
                elif not self._plan_another_pass():
                    return

    def _list(self, crawls: Sequence[Crawl]) -> None:
        calls = self._lister.list_crawls(crawls)
        # Fetching gets as much time as that listing took, before the next.
        self._list_again_at = self._fetched + 2 * calls

    def _crawls_to_list(self, period: Period | None) -> list[Crawl]:
        if self._run.outages or not self._unlisted:
            return []
        # Each listing may double the crawls that are listed, so that few plans are made.
        most = max(1, len(self._lister.crawls) - len(self._unlisted))
        if self._goal and period:
            due = [crawl for each in self._periods if (crawl := self._next_crawl_for(each))]
            own = self._next_crawl_for(period)
            return list(dict.fromkeys([own, *due]))[:most] if own else []
        return self._unlisted[:most] if not self._queue or self._fetched >= self._list_again_at else []

    def _next_crawl_for(self, period: Period) -> Crawl | None:
        """Return the crawl to list now for a period, if there is one.

        Its nearest crawl is always listed. A later one is listed when the period has no captures left, or has gone
        `STALL_REQUESTS` requests without a triplet for each crawl that is listed already.
        """
        unlisted, own = self._unlisted_for(period), self._crawls_for(period)
        is_stalled = period.requests_since_triplet >= STALL_REQUESTS * (len(own) - len(unlisted))
        is_due = is_stalled or not self._has_captures(period)
        return unlisted[0] if unlisted and (is_due or unlisted[0] == own[0]) else None

    def _crawls_for(self, period: Period) -> list[Crawl]:
        return choose_crawls(self._lister.crawls, period.days, self._run.settings.look_ahead_months)

    def _unlisted_for(self, period: Period) -> list[Crawl]:
        is_listing_by_period = self._goal and not self._run.outages
        return [crawl for crawl in self._crawls_for(period) if crawl in self._unlisted] if is_listing_by_period else []

    def _has_captures(self, period: Period) -> bool:
        return bool(self._queue and self._queue.has_any_for(period.days))

    def _plan_another_pass(self) -> bool:
        """Plan other captures of what could not be read, or retry the listings' gaps. False if neither is left."""
        if self._fetched == self._fetched_when_planned:
            if not self._lister.failed or self._run.outages or self._passes == LISTING_PASSES:
                return False
            self._passes += 1
            self._lister.failed.clear()
        self.plan()
        return True

    def _fetch_round(self, queue: FetchQueue, period: Period | None) -> None:
        is_limited = self._goal or len(queue) > self._requests_left()
        size = int(min(self._round_size(period), self._requests_left()))
        if not is_limited and len(queue) <= FEW_CAPTURES:
            captures = queue.take_in_order(len(queue))
        elif period and len(self._run.study.panels) == 3:
            stored = partial(stored_near, self._run.store, period.days, self._no_filter)
            captures = queue.take_by_priority(period.days, size, stored)
        else:
            captures = queue.take_in_order(size)
        self._fetch(captures)
        if period:
            period.requests_since_triplet += len(captures)
        if self._goal or queue or self._unlisted:
            self._align_and_count()

    def _round_size(self, period: Period | None) -> float:
        """Rounds start small, because each tells the next what to fetch, and grow as that matters less."""
        longest = max(FIRST_ROUND, LONGEST_ROUND_SECONDS * self._run.settings.archive_rate)
        if self._goal and period:
            lacking = self._goal / len(self._periods) - period.found
            return min(longest, min(max(4 * lacking, 4), 2 * FIRST_ROUND) + period.requests_since_triplet / 8)
        return min(longest, max(FIRST_ROUND, self._fetched / (8 if self._fetched < 500 else 2)))

    def _fetch(self, captures: pa.Table, unit: str | None = None) -> None:
        failed = fetch_in_batches(self._run, captures, unit)
        self._failed += failed
        self._failed_rounds = self._failed_rounds + 1 if failed and len(failed) == len(captures) else 0
        self._fetched += len(captures)

    def _refetch(self) -> None:
        run = self._run
        self._list(self._unlisted)  # Only what the index still lists may be fetched again.
        if (listed := self._lister.listed()).files and not run.is_blocked:
            outdated = outdated_captures(run.store, listed, self._dates, run.processor.revisions)
            self._fetch(outdated.slice(0, int(min(len(outdated), self._requests_left()))), "batches")
        self.plan()

    def _align_and_count(self) -> None:
        """Align what has been fetched, count each period's triplets, and now and then publish."""
        align_changed(self._run, unit=None)
        triplet_days = confident_triplet_days(self._run.store, self._dates)
        recount(self._periods, triplet_days)
        if triplet_days and time.monotonic() - self._published_at > PUBLISH_SECONDS:
            publish(self._run.store)
            self._published_at = time.monotonic()

    def _requests_left(self) -> float:
        """The rate limit counts retries too, but not the reads from a mirror on disk."""
        most = self._run.options.max_requests or float("inf")
        return min(self._run.archive.rate_limit.requests_left(), most - self._fetched)

    def _progress_note(self) -> str:
        if self._goal:
            return f"{self._fetched:,} requests so far"
        more = f"; {len(self._unlisted)} crawls still to list may add more" if self._unlisted else ""
        return f"{sum(period.found for period in self._periods):,} confident triplets so far{more}"


def fetch_and_store(run: Run, captures: Sequence[PlannedFetch]) -> FetchedBatch:
    """Fetch captures in a worker, and store their articles and outcomes. The caller raises the errors."""
    fetched = run.workers.call(fetch_captures, captures, run.settings.archive_url, run.processor, run.archive)
    save_fetches(run.store, fetched.articles, fetched.outcomes)
    return fetched


@dataclass(frozen=True)
class _FetchBatch:
    captures: pa.Table

    def __str__(self) -> str:
        return f"{self.captures.num_rows} captures, the first of {self.captures['url'][0]}"


def fetch_in_batches(run: Run, captures: pa.Table, unit: str | None) -> list[str]:
    """Fetch and store captures, a task a batch. Returns those of failed batches, as FILENAME:OFFSET."""

    def fetch(batch: _FetchBatch) -> None:
        fetched = fetch_and_store(run, [PlannedFetch(**row) for row in batch.captures.to_pylist()])
        run.count(records_read=fetched.outcomes.num_rows, pages_extracted=fetched.articles.num_rows)
        if fetched.errors:
            raise fetched.errors[0]

    rate = run.settings.archive_rate
    # Workers beyond the rate would only wait for one another.
    busy = min(run.workers.size, ceil(rate))
    size = max(1, min(MOST_IN_A_BATCH, ceil(min(rate * BATCH_SECONDS, len(captures)) / busy)))
    captures = captures.select([field.name for field in fields(PlannedFetch) if field.name in captures.column_names])
    batches = [_FetchBatch(captures.slice(start, size)) for start in range(0, len(captures), size)]
    failed = (row for batch in run.map("fetch", fetch, batches, unit, busy + 1) for row in batch.captures.to_pylist())
    return [f"{row['filename']}:{row['record_offset']}" for row in failed]
