"""The web archives that a user names, as a source."""

from collections.abc import Sequence
from dataclasses import dataclass

from triptych.tasks.runs.run import Run
from triptych.tasks.sources.archives.parts import files_passed_over, list_archives, list_local_archives
from triptych.tasks.sources.archives.scan import ArchivePart
from triptych.tasks.sources.batch import SourceBatch
from triptych.tasks.sources.common_crawl.withdrawals import is_common_crawl_url
from triptych.tasks.sources.network.client import is_remote
from triptych.tasks.sources.source import BatchSource


@dataclass(frozen=True)
class Archives(BatchSource):
    name = "archive"

    locations: Sequence[str]
    """Files, folders and URLs."""

    def batches(self, run: Run) -> list[ArchivePart]:
        parts = run.attempt("open the archives", lambda: self._parts(run))
        if others := files_passed_over(self.locations):
            run.warn(
                f"Files not read, because they are not named like web archives: {len(others):,}, such as {others[0]}. "
                "To read one all the same, name it with --warc."
            )
        return parts or []

    def is_common_crawls(self, batch: SourceBatch, run: Run) -> bool:
        """A file that the user holds is theirs, but one that would be downloaded from Common Crawl is not."""
        return is_remote(batch.location) and is_common_crawl_url(batch.location, run.settings.archive_url)

    def _parts(self, run: Run) -> list[ArchivePart]:
        local, remote = list_local_archives(self.locations), list(filter(is_remote, self.locations))
        return local + (run.workers.call(list_archives, remote, run.archive) if remote else [])
