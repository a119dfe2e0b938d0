"""Lists the CC-NEWS files that may hold the articles of some dates."""

import gzip
import re
import zlib
from datetime import UTC, date, datetime, timedelta

from dateutil.rrule import MONTHLY, rrule

from triptych.config.errors import TriptychError
from triptych.config.run_options import DateRange
from triptych.tasks.sources.archives.scan import ArchivePart
from triptych.tasks.sources.network.client import Client, Reply
from triptych.tasks.sources.network.replies import EmptyReply, NotFoundError, RetryableError

FIRST_DAY = date(2016, 8, 26)
OPEN_FOR = timedelta(days=1)
"""A file is named for when it was opened, and is written to for this long at most."""
LAG = timedelta(days=2)
"""How long after the last day an article of that day is still looked for."""

_PATH = re.compile(r"^\S*(CC-NEWS-(\d{8})\d{6}-\d+)\.warc\.gz", re.MULTILINE)


def list_news_files(client: Client, archive_url: str, dates: DateRange) -> list[ArchivePart]:
    """Return one part for each file, oldest first."""
    if dates.last < FIRST_DAY:
        raise TriptychError(f"CC-NEWS begins on {FIRST_DAY}, after the dates asked for. Use --source cc-main.")
    archive_url = archive_url.rstrip("/")
    today = datetime.now(UTC).date()
    first, last = max(dates.first, FIRST_DAY) - OPEN_FOR, min(dates.last, today) + LAG
    files = {
        path[1]: f"{archive_url}/{path[0]}"
        for month in rrule(MONTHLY, first.replace(day=1), until=last)
        for path in _PATH.finditer(_month_list(client, archive_url, month))
        if f"{first:%Y%m%d}" <= path[2] <= f"{last:%Y%m%d}"
    }
    # A listed file never changes, so its name identifies its content on any mirror.
    return [ArchivePart(location, 0, None, name, None) for name, location in sorted(files.items())]


def _month_list(client: Client, archive_url: str, month: datetime) -> str:
    try:
        return client.get(f"{archive_url}/crawl-data/CC-NEWS/{month:%Y/%m}/warc.paths.gz", _unzip)
    except NotFoundError:
        return ""


def _unzip(reply: Reply) -> str:
    if reply.status == 404:  # Outages left months without a list.
        return ""
    if reply.status not in (200, 206):
        raise RetryableError(f"the server sent no list of files (status {reply.status})")
    if not reply.body:
        raise EmptyReply
    try:
        return gzip.decompress(reply.body).decode()
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise RetryableError("the server sent something other than a list of files") from error
