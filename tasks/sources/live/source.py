"""The live source: reads the feeds, fetches the new articles into WARC files, and reads those as any archive."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from threading import Event

from triptych.config.errors import UsageError
from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import outlet_of
from triptych.tasks.progress import progress_bar
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.live import notices
from triptych.tasks.sources.live.archive import LiveFile, PageArchive, live_files
from triptych.tasks.sources.live.feeds import FeedReading, day_at
from triptych.tasks.sources.live.formats import Item
from triptych.tasks.sources.live.pages import PageFetching, link_key, reason_to_skip
from triptych.tasks.sources.live.site_client import Response, SiteClient, new_connections
from triptych.tasks.sources.source import BatchSource, Estimate
from triptych.warehouse import live as stored
from triptych.warehouse.live import Feed, Link
from triptych.warehouse.runs import utc_now

FIRST_RUN_SECONDS = 180
"""So that a newcomer sees a result within five minutes. The newest pages come first, and the next run has the rest."""
RUN_SECONDS = 45 * 60
"""So that an hourly run has ended before the next."""
WAITS_FOR = timedelta(days=7)
"""A link that is still not fetched this long after it was first listed is given up."""


class Live(BatchSource):
    name = "live"

    def batches(self, run: Run) -> list[LiveFile]:
        return live_files(run.store.data_dir)

    def estimate(self, run: Run) -> Estimate:
        raise UsageError("--dry-run does not go with live, whose first run takes under five minutes")

    def gather(self, run: Run) -> None:
        notices.report_outlets_without_feeds(run)
        is_first = not any(feed.items for feed in stored.feeds(run.store))
        with _visiting(run, FIRST_RUN_SECONDS if is_first else RUN_SECONDS) as (site_clients, archive):
            _read_feeds(run, site_clients)
            stored.give_up_links(run.store, listed_since := utc_now() - WAITS_FOR)
            _fetch(run, site_clients, archive, stored.open_links(run.store, listed_since, run.request.dates))
        super().gather(run)
        notices.report_empty_outlets(run)

    def gather_addresses(self, run: Run, urls: Sequence[str]) -> dict[str, Link]:
        """Fetch and store the articles at these addresses, and read no feed.

        Returns the link of each address that is of one of the study's outlets. Its `outcome` is `fetched`, now or by
        an earlier run, or else the reason why not, of which `cause` may say more.
        """
        owners = ((url, outlet_of(url, run.study.outlets)) for url in urls)
        listed = {url: _link(Item(url), outlet) for url, outlet in owners if outlet}
        with _visiting(run) as (site_clients, archive):
            stored.add_links(run.store, list(listed.values()))
            links = stored.links_by_key(run.store, [link.link_key for link in listed.values()])
            _fetch(run, site_clients, archive, [link for link in links.values() if link.is_open])
        super().gather(run)
        links = stored.links_by_key(run.store, list(links))
        return {url: links[link.link_key] for url, link in listed.items()}


@contextmanager
def _visiting(run: Run, seconds: float = math.inf) -> Iterator[tuple[dict[str, SiteClient], PageArchive]]:
    """Yield a client for each outlet, and the archive. Runs take turns, so that no page is fetched twice."""
    rate, state, is_stopped = run.settings.site_requests_per_second, run.local_workers.shared_state, Event()
    with (
        run.store.lock("live", "Waiting for another live run on this study to end."),
        new_connections(run.settings.contact) as connections,
        closing(PageArchive(run.store.data_dir, partial(_mark_fetched, run))) as archive,
    ):
        end = time.monotonic() + seconds
        site_clients = {
            each.key: SiteClient(each, connections, rate, state, end, is_stopped) for each in run.study.outlets
        }
        try:
            yield site_clients, archive
        finally:
            is_stopped.set()


def _read_feeds(run: Run, site_clients: Mapping[str, SiteClient]) -> None:
    earlier = stored.feeds(run.store)
    feeds: dict[str, list[Feed]] = {}

    def read(key: str) -> None:
        outlet, now = site_clients[key].outlet, utc_now()
        reading = FeedReading(site_clients[key], {feed.url: feed for feed in earlier if feed.outlet == key}, now)
        reading.read()
        links = [replace(_link(item, outlet), day=day_at(outlet, item.published_at or now)) for item in reading.items]
        feeds[key] = list(reading.feeds.values())
        stored.save_feeds(run.store, key, feeds[key], reading.gaps, links)

    run.map("ask", read, list(site_clients), at_once=len(site_clients))
    notices.report_dead_feeds(run, [feed for key in site_clients for feed in feeds.get(key, ())])


def _fetch(run: Run, site_clients: Mapping[str, SiteClient], archive: PageArchive, links: Sequence[Link]) -> None:
    """Fetch the links that are worth it, with the outlets side by side."""
    outlets, no_filter = run.study.outlets, run.options.no_filter
    wanted: dict[str, list[Link]] = {}
    changed = []
    for link in (link for link in links if link.outlet in site_clients):
        reason = reason_to_skip(link.url, site_clients[link.outlet].outlet, outlets, no_filter)
        judged = replace(link, outcome=reason or "to_fetch")
        changed += [judged] * (judged != link)
        if not reason:
            wanted.setdefault(link.outlet, []).append(judged)
    stored.settle_links(run.store, changed)

    def fetch(key: str) -> None:
        def keep(link: Link, response: Response) -> None:
            archive.add(link.url, response)
            run.count(pages_fetched=1)

        pages = PageFetching(site_clients[key], outlets, no_filter, stored.fetched_keys(run.store, key), keep)
        pages.fetch(wanted[key], bar.update)
        stored.settle_links(run.store, pages.missed)
        notices.report_missed_pages(run, pages, len(wanted[key]))

    with progress_bar("Fetch", "pages", sum(map(len, wanted.values()))) as bar:
        run.map("fetch", fetch, list(wanted), at_once=len(site_clients))


def _mark_fetched(run: Run, pages: list[tuple[str, str]]) -> None:
    owners = ((listed, found, outlet_of(found, run.study.outlets)) for listed, found in pages)
    keys = {listed: link_key(found, outlet) if outlet else None for listed, found, outlet in owners}
    stored.mark_fetched(run.store, keys)


def _link(item: Item, outlet: Outlet) -> Link:
    return Link(link_key(item.url, outlet), outlet.key, item.url.strip(), utc_now(), item.published_at)
