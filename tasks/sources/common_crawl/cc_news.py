"""CC-NEWS as a source. It has no index, so every file of the run's days is read."""

from functools import partial

from triptych.tasks.runs.run import Run
from triptych.tasks.sources.archives.scan import ArchivePart
from triptych.tasks.sources.common_crawl.empty_panels import is_recent, report_refusals, report_uncrawled_days
from triptych.tasks.sources.common_crawl.news_files import list_news_files
from triptych.tasks.sources.source import BatchSource


class CcNews(BatchSource):
    name = "cc-news"
    crawl = "CC-NEWS"
    usual_batch_bytes = 1023 << 20  # The size at which a file is closed. The lists give no sizes.

    def batches(self, run: Run) -> list[ArchivePart]:
        report_refusals(run)
        url = run.settings.archive_url
        files = run.attempt(
            "list CC-NEWS files", partial(run.workers.call, list_news_files, run.archive, url, run.request.dates)
        )
        if files == [] and is_recent(run.request.dates.first):
            report_uncrawled_days(run, f"{url} lists no CC-NEWS file for these dates yet.")
        elif files == []:
            run.warn(f"{url} lists no CC-NEWS file for these dates. Try --source cc-main.")
        return files or []
