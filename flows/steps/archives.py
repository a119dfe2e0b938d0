"""Steps that read whole archive files: CC-NEWS, and those that the user names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from prefect import task

from triptych.config.rules import DateRange
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.tasks.ingestion.archive_batch import read_archive_part
from triptych.tasks.ingestion.incoming import Origin
from triptych.tasks.sources.archives.parts import ArchivePart, files_passed_over, list_archives, list_local_archives
from triptych.tasks.sources.common_crawl.news import list_news_files
from triptych.tasks.sources.network.client import is_remote
from triptych.warehouse.landing import BatchMark, land_batch, landed_batches

MOST_BYTES_WITHOUT_WORKERS = 24 << 20
"""Local files of this size are read sooner than a worker process starts."""


@dataclass(frozen=True)
class UnreadPart:
    part: ArchivePart
    origin: Origin
    marks: list[BatchMark]
    """One for each outlet that the part is to be read for."""

    def __str__(self) -> str:
        return self.part.location + (f" from byte {self.part.start}" if self.part.start else "")


def unread_news(run: Run, dates: DateRange) -> list[UnreadPart]:
    """Return the CC-NEWS files of some dates that are still to be read."""
    parts = run.attempt(list_news, dates=dates)
    if parts == []:
        run.warn(f"{run.settings.archive_url} lists no CC-NEWS file for these dates. Try --source cc-main.")
    return _unread(run, parts or [], dates, "cc-news", "CC-NEWS")


def unread_archives(run: Run, locations: Sequence[str], dates: DateRange) -> list[UnreadPart]:
    """Return the parts of the named files, folders and addresses that are still to be read."""
    parts = run.attempt(open_archives, locations=locations)
    if others := files_passed_over(locations):
        run.warn(
            f"Files not read, because they are not named like web archives: {len(others):,}, such as {others[0]}. "
            "To read one all the same, name it with --warc."
        )
    return _unread(run, parts or [], dates, "archive", None)


def read_parts(run: Run, parts: Sequence[UnreadPart]) -> None:
    """Run the `read` task for each part."""
    is_local = not any(is_remote(each.part.location) for each in parts)
    is_little = is_local and sum(each.part.size or 0 for each in parts) <= MOST_BYTES_WITHOUT_WORKERS
    run.map(read, [{"unread": each, "in_worker": not is_little} for each in parts], unit="parts")


@task(task_run_name="list CC-NEWS files", **BATCH_OPTIONS)
def list_news(dates: DateRange) -> list[ArchivePart]:
    """List the CC-NEWS files that may hold the articles of some dates."""
    run = CURRENT_RUN.get()
    return run.workers.call(list_news_files, run.archive, run.settings.archive_url, dates)


@task(task_run_name="open the archives", **BATCH_OPTIONS)
def open_archives(locations: Sequence[str]) -> list[ArchivePart]:
    """Check that each location is an archive, and divide the large ones into parts."""
    run, remote = CURRENT_RUN.get(), [location for location in locations if is_remote(location)]
    return list_local_archives(locations) + (run.workers.call(list_archives, remote, run.archive) if remote else [])


@task(task_run_name="read {unread}", **BATCH_OPTIONS)
def read(unread: UnreadPart, in_worker: bool) -> None:
    """Extract the outlets' articles from one part of an archive, and store them."""
    run, wanted = CURRENT_RUN.get(), {str(mark.outlet): mark.dates for mark in unread.marks}
    workers = run.workers if is_remote(unread.part.location) else run.local_workers
    work = partial(read_archive_part, unread.part, unread.origin, wanted, run.classifier, run.archive)
    articles, counts = workers.call(work) if in_worker else work()
    land_batch(run.store, articles, unread.marks, counts)
    damaged = sum(count for (_, reason), count in counts.items() if reason == "damaged")
    run.count(records_read=counts.total(), pages_extracted=articles.num_rows, records_damaged=damaged)


def _unread(
    run: Run, parts: Sequence[ArchivePart], dates: DateRange, source: str, crawl: str | None
) -> list[UnreadPart]:
    """A part is read again for an outlet only for wider dates or new rules, and then for its earlier dates too."""
    landed, unread = landed_batches(run.store), []
    for part in parts:
        marks = []
        for outlet, revision in run.classifier.revisions.items():
            earlier = landed.get((part.identity, outlet)) or landed.get((part.identity, None))
            mark = BatchMark(part.identity, revision, dates.widened_to(earlier.dates) if earlier else dates, outlet)
            if mark != earlier:
                marks.append(mark)
        if marks:
            unread.append(UnreadPart(part, Origin(source, crawl, part.location), marks))
    return unread
