"""What a run needs of a source. To add one, subclass `BatchSource` in a module, and list it in `registry.py`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from triptych.tasks.ingestion.incoming import Origin
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.batch import WITHDRAWN, SourceBatch, read_batch
from triptych.tasks.sources.common_crawl.empty_panels import note_withdrawals, report_empty_panels
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn
from triptych.tasks.sources.network.client import is_remote
from triptych.tasks.sources.registry import SOURCES
from triptych.tasks.workers.protocol import workers_for
from triptych.warehouse.batches import BatchMark, save_batch, saved_batches
from triptych.warehouse.session import Row

READ_BYTES_PER_SECOND = 12 << 20
DOWNLOAD_BYTES_PER_SECOND = 25_000_000
"""An assumption, for the time that a dry run prints."""
REQUESTS_PER_TRIPLET = 20
"""Above the rate of benchmarks/fetch_order/simulate.py, since word limits and lesser news both need more."""


@dataclass(frozen=True)
class Estimate:
    """What a run would ask of its source."""

    requests: int
    bytes: int
    listed: list[Row] = field(default_factory=list)
    """The listed captures, by outlet and by what would become of them."""
    has_triplets: bool = False
    """Pages are fetched by priority, and every panel has some."""
    addresses: list[Row] = field(default_factory=list)
    """For a list of addresses, how many have each outcome."""

    def for_the_first(self, triplets: int) -> "Estimate":
        """Return the share of the work that the first confident triplets should take, by the simulation's rate."""
        requests = min(self.requests, REQUESTS_PER_TRIPLET * triplets)
        return Estimate(requests, self.bytes * requests // max(1, self.requests))

    def seconds(self, requests_per_second: float) -> float:
        """Return the time that the requests or the download take, whichever is longer."""
        return max(self.requests / requests_per_second, self.bytes / DOWNLOAD_BYTES_PER_SECOND)


class Source(ABC):
    """Somewhere that articles come from. Whatever it finds becomes a row through `ArticleProcessor.rows`."""

    name: ClassVar[str]
    """Its key in the registry."""

    @abstractmethod
    def gather(self, run: Run) -> None:
        """Store those of its articles for the run's days that are not stored yet."""

    def estimate(self, run: Run) -> Estimate:
        """Return what `gather` would request, and fetch no page."""
        return Estimate(0, 0)


@dataclass(frozen=True)
class _Unread:
    batch: SourceBatch
    marks: list[BatchMark]
    """One for each outlet that the batch is to be read for."""

    def __str__(self) -> str:
        return str(self.batch)


class BatchSource(Source):
    """A source that only lists its batches. Resuming, workers, withdrawals, counting and storing come from here."""

    crawl: ClassVar[str | None] = None
    """For the column `crawl` of `articles`."""
    usual_batch_bytes: ClassVar[int] = 0
    """What a dry run assumes of a batch whose size is unknown."""

    @abstractmethod
    def batches(self, run: Run) -> Sequence[SourceBatch]:
        """Return every batch that may hold articles of the run's days, whether it has been read or not."""

    def is_common_crawls(self, batch: SourceBatch, run: Run) -> bool:
        """Tell whether a batch comes from Common Crawl, so that withdrawals apply to it."""
        return SOURCES[self.name].is_common_crawl

    def gather(self, run: Run) -> None:
        unread = self._unread(run)
        seconds = sum(_seconds_to_read(each.batch) for each in unread)

        def read(each: _Unread) -> None:
            batch, origin = each.batch, Origin(self.name, self.crawl, each.batch.location)
            dates = {str(mark.outlet): None if mark.revision == WITHDRAWN else mark.dates for mark in each.marks}
            workers = workers_for(seconds, run.workers if is_remote(batch.location) else run.local_workers)
            articles, counts = workers.call(read_batch, batch, origin, dates, run.processor, run.archive)
            save_batch(run.store, articles, each.marks, counts)
            damaged, withdrawn = (
                sum(count for (_, reason), count in counts.items() if reason == wanted)
                for wanted in ("damaged", WITHDRAWN)
            )
            run.count(records_read=counts.total(), pages_extracted=len(articles))
            run.count(records_damaged=damaged, pages_withdrawn=withdrawn)

        run.map("read", read, unread, unit="parts")

    def estimate(self, run: Run) -> Estimate:
        batches = [each.batch for each in self._unread(run)]
        sizes = (batch.size or self.usual_batch_bytes for batch in batches)
        return Estimate(sum(is_remote(batch.location) for batch in batches), sum(sizes))

    def _unread(self, run: Run) -> list[_Unread]:
        """A batch is read again for an outlet only for wider dates or new rules, and then for its earlier dates too."""
        batches, dates = self.batches(run), run.request.dates
        are_common_crawls = [self.is_common_crawls(batch, run) for batch in batches]
        withdrawn = {each.key: WITHDRAWN for each in run.study.outlets if any(are_common_crawls) and is_withdrawn(each)}
        if batches and all(are_common_crawls):
            report_empty_panels(run, note_withdrawals(run), with_captures=[])
        saved, unread = saved_batches(run.store), []
        for batch, is_common_crawls in zip(batches, are_common_crawls, strict=True):
            marks = []
            for outlet, revision in (run.processor.revisions | (withdrawn if is_common_crawls else {})).items():
                earlier = saved.get((batch.identity, outlet)) or saved.get((batch.identity, None))
                days = dates.widened_to(earlier.dates) if earlier else dates
                if (mark := BatchMark(batch.identity, revision, days, outlet)) != earlier:
                    marks.append(mark)
            # Counting a withdrawn outlet's pages is not worth a download.
            if any(mark.revision != WITHDRAWN for mark in marks):
                unread.append(_Unread(batch, marks))
        return unread


def _seconds_to_read(batch: SourceBatch) -> float:
    """Requests are always left to the workers, because a cluster's rate limit and credentials are theirs."""
    return float("inf") if is_remote(batch.location) else (batch.size or 0) / READ_BYTES_PER_SECOND
