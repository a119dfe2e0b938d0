"""The list of crawls, and which of them may hold the articles of some dates."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from dateutil.relativedelta import relativedelta

from triptych.config.errors import TransientError, TriptychError
from triptych.config.run_options import DateRange
from triptych.tasks.sources.network.client import Client, Reply
from triptych.tasks.sources.network.replies import EmptyReply


@dataclass(frozen=True)
class Crawl:
    id: str
    api: str
    first: datetime
    """When capturing began, in UTC with its zone set."""
    last: datetime


def list_crawls(client: Client, index_url: str) -> list[Crawl]:
    """Return every crawl, oldest first."""
    index_url = index_url.rstrip("/")
    address = f"{index_url}/collinfo.json"

    def parse(reply: Reply) -> list[Crawl]:
        if reply.status != 200:
            raise TriptychError(f"{address} answered with status {reply.status}. Check the index address.")
        if not reply.body:
            raise EmptyReply
        try:
            crawls = [_crawl(entry, index_url) for entry in json.loads(reply.body)]
        except (ValueError, KeyError, TypeError, AttributeError):
            crawls = []
        if not crawls:
            raise TransientError(f"{address} is not a list of crawls. Check the index address, or run again later.")
        return sorted(crawls, key=lambda crawl: (crawl.first, crawl.id))

    return client.get(address, parse, alone=True)


def choose_crawls(crawls: Sequence[Crawl], dates: DateRange, look_ahead_months: int = 12) -> list[Crawl]:
    """Return the crawls that ran from the first day until some months after the last, oldest first.

    Articles keep turning up long after publication. If no crawl began in those months, the next one is added.
    """
    try:
        horizon = dates.last + relativedelta(months=look_ahead_months)
    except ValueError:
        horizon = date.max
    possible = sorted((crawl for crawl in crawls if crawl.last.date() >= dates.first), key=lambda crawl: crawl.first)
    later = [crawl.first.date() for crawl in possible if crawl.first.date() > dates.last]
    if later and look_ahead_months:
        horizon = max(horizon, later[0])
    return [crawl for crawl in possible if crawl.first.date() <= horizon]


def _crawl(entry: dict[str, str], index_url: str) -> Crawl:
    api = entry["cdx-api"]
    if not api.startswith(f"{index_url}/"):  # A mirror's list still names the original server.
        api = f"{index_url}/{api.rsplit('/', 1)[-1]}"
    first, last = (datetime.fromisoformat(entry[end]).replace(tzinfo=UTC) for end in ("from", "to"))
    return Crawl(entry["id"], api, first, last)
