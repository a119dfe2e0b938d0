"""The live source: reads the feeds, fetches the new articles into WARC files, and reads those as any archive."""

import logging
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from threading import Event

from triptych.config.errors import TransientError, TriptychError, UsageError
from triptych.config.outlets import Outlet
from triptych.tasks.advice import LIVE_PANELS
from triptych.tasks.progress import progress_bar
from triptych.tasks.run import Run
from triptych.tasks.sources.addresses import outlet_of
from triptych.tasks.sources.live.archive import LiveFile, PageArchive, live_files
from triptych.tasks.sources.live.feeds import FeedReading, day_at
from triptych.tasks.sources.live.formats import Item
from triptych.tasks.sources.live.pages import PageFetching, link_key, reason_to_skip
from triptych.tasks.sources.live.visitor import Response, Visitor, new_connections
from triptych.tasks.sources.source import BatchSource, Estimate
from triptych.warehouse import live as stored
from triptych.warehouse.live import Feed, Link
from triptych.warehouse.overview import outlets_with_articles
from triptych.warehouse.runs import utc_now

FIRST_RUN_SECONDS = 210
"""So that a newcomer sees a result within five minutes. The newest pages come first, and the next run has the rest."""
RUN_SECONDS = 45 * 60
"""So that an hourly run has ended before the next."""
WAITS_FOR = timedelta(days=7)
"""A link that is still not fetched this long after it was first listed is given up."""

logger = logging.getLogger(__name__)


class Live(BatchSource):
    name = "live"

    def batches(self, run: Run) -> list[LiveFile]:
        return live_files(run.store.data_dir)

    def estimate(self, run: Run) -> Estimate:
        raise UsageError("--dry-run does not go with live, whose first run takes under five minutes")

    def gather(self, run: Run) -> None:
        _report_outlets_without_feeds(run)
        with _visiting(run) as (visitors, archive):
            earlier = stored.feeds(run.store)
            deadline = time.monotonic() + (RUN_SECONDS if any(feed.items for feed in earlier) else FIRST_RUN_SECONDS)
            _read_feeds(run, visitors, earlier)
            links = stored.open_links(run.store, utc_now() - WAITS_FOR, run.request.dates)
            _fetch(run, visitors, archive, links, deadline)
        super().gather(run)

    def gather_addresses(self, run: Run, urls: Sequence[str]) -> dict[str, Link]:
        """Fetch and store the articles at these addresses, and read no feed.

        Returns the link of each address that is of one of the study's outlets. Its `outcome` is `fetched`, now or by
        an earlier run, or else the reason why not, of which `cause` may say more.
        """
        owners = ((url, outlet_of(url, run.study.outlets)) for url in urls)
        listed = {url: _link(Item(url), outlet) for url, outlet in owners if outlet}
        with _visiting(run) as (visitors, archive):
            stored.add_links(run.store, list(listed.values()))
            links = stored.links_by_key(run.store, [link.link_key for link in listed.values()])
            _fetch(run, visitors, archive, [link for link in links.values() if link.is_open], math.inf)
        super().gather(run)
        links = stored.links_by_key(run.store, list(links))
        return {url: links[link.link_key] for url, link in listed.items()}


@contextmanager
def _visiting(run: Run) -> Iterator[tuple[dict[str, Visitor], PageArchive]]:
    """Yield a visitor for each outlet, and the archive. Runs take turns, so that no page is fetched twice."""
    rate, state, is_stopped = run.settings.site_requests_per_second, run.local_workers.shared_state, Event()
    with (
        run.store.lock("live", "Waiting for another live run on this study to end."),
        new_connections(run.settings.contact) as connections,
        closing(PageArchive(run.store.data_dir, partial(_mark_fetched, run))) as archive,
    ):
        try:
            yield {each.key: Visitor(each, connections, rate, state, is_stopped) for each in run.study.outlets}, archive
        finally:
            is_stopped.set()


def _read_feeds(run: Run, visitors: Mapping[str, Visitor], earlier: Sequence[Feed]) -> None:
    feeds: dict[str, list[Feed]] = {}

    def read(key: str) -> None:
        outlet, now = visitors[key].outlet, utc_now()
        reading = FeedReading(visitors[key], {feed.url: feed for feed in earlier if feed.outlet == key}, now)
        reading.read()
        links = [replace(_link(item, outlet), day=day_at(outlet, item.published_at or now)) for item in reading.items]
        feeds[key] = list(reading.feeds.values())
        stored.land_feeds(run.store, key, feeds[key], reading.gaps, links)

    run.map("ask", read, list(visitors), at_once=len(visitors))
    asked = [feed for key in visitors for feed in feeds.get(key, ())]
    if asked and all(feed.error for feed in asked):
        advice = "Check your connection, and any http_proxy or https_proxy; `triptych status` lists the feeds."
        run.record_failure("read the feeds", TransientError(f"No feed could be read. {_why(asked[0])} {advice}"))
        run.empty_outlets += visitors
        return
    run.record_success("read the feeds")
    for key, own in feeds.items():
        if failing := [feed for feed in own if feed.error]:
            advice = f"If that lasts, give its `feeds` under [{key}] in an outlets file."
            run.warn(f"{visitors[key].outlet.name} ({key}): {' '.join(map(_why, failing))} {advice}")
            run.empty_outlets += [key] * (len(failing) == len(own))


def _why(feed: Feed) -> str:
    return f"{'No feed was found at' if feed.kind == 'home page' else 'Could not read'} {feed.url}: {feed.error}."


def _fetch(
    run: Run, visitors: Mapping[str, Visitor], archive: PageArchive, links: Sequence[Link], deadline: float
) -> None:
    """Fetch the links that are worth it, with the outlets side by side."""
    outlets, no_filter = run.study.outlets, run.options.no_filter
    wanted: dict[str, list[Link]] = {}
    changed = []
    for link in (link for link in links if link.outlet in visitors):
        reason = reason_to_skip(link.url, visitors[link.outlet].outlet, outlets, no_filter)
        judged = replace(link, outcome=reason or "to_fetch")
        changed += [judged] * (judged != link)
        if not reason:
            wanted.setdefault(link.outlet, []).append(judged)
    stored.settle_links(run.store, changed)

    def fetch(key: str) -> None:
        def keep(link: Link, response: Response) -> None:
            archive.add(link.url, response)
            run.count(pages_fetched=1)
            kept.append(link)

        kept: list[Link] = []
        pages = PageFetching(visitors[key], outlets, no_filter, stored.fetched_keys(run.store, key), keep)
        pages.fetch(wanted[key], deadline, bar.update)
        stored.settle_links(run.store, pages.missed)
        _report_missed(run, pages, len(wanted[key]) - len(kept))

    with progress_bar("Fetch", "pages", sum(map(len, wanted.values()))) as bar:
        run.map("fetch", fetch, list(wanted), at_once=len(visitors))


def _report_missed(run: Run, pages: PageFetching, unfetched: int) -> None:
    """Say what a site has refused, and what is left for the next run."""
    outlet, settled = pages.visitor.outlet, [link for link in pages.missed if link.outcome != "to_fetch"]
    name, left = f"{outlet.name} ({outlet.key})", unfetched - len(settled)
    if pages.stopped_by:
        run.warn(f"Stopped asking {name}: {pages.stopped_by}. Pages left for a later run: {left:,}.")
        run.empty_outlets.append(outlet.key)
    elif left:
        logger.info("Pages of %s that are left for the next run: %s.", name, f"{left:,}")
    if lost := [link for link in settled if link.outcome in ("refused", "disallowed", "failed")]:
        run.warn(f"Pages of {name} that cannot be had: {len(lost):,}, such as {lost[0].url}: {lost[0].cause}.")
        run.empty_outlets.append(outlet.key)


def _mark_fetched(run: Run, pages: list[tuple[str, str]]) -> None:
    owners = ((listed, found, outlet_of(found, run.study.outlets)) for listed, found in pages)
    stored.mark_fetched(run.store, {listed: outlet and link_key(found, outlet) for listed, found, outlet in owners})


def _link(item: Item, outlet: Outlet) -> Link:
    return Link(link_key(item.url, outlet), outlet.key, item.url.strip(), utc_now(), item.published_at)


def _report_outlets_without_feeds(run: Run) -> None:
    """Warn of outlets that a live run cannot read. If one leaves its panel empty, stop unless the run is to go on."""
    unread = [outlet for outlet in run.study.outlets if outlet.feeds == ()]
    held = outlets_with_articles(run.store, run.request.dates) if unread else set()
    if not (empty := {outlet.key: outlet.name for outlet in unread if outlet.key not in held}):
        return
    run.empty_outlets += empty
    advice = (
        f"No feeds are listed for {' or '.join(f'{name} ({key})' for key, name in empty.items())}, so a live run gets "
        "nothing from there. None are bundled for an outlet that sells its articles."
    )
    if any(set(panel.outlets) <= empty.keys() for panel in run.study.panels):
        advice += f" There can be no triplet with these panels, but with --panels {LIVE_PANELS} all have feeds."
        if not run.options.go_on:
            raise TriptychError(f"{advice} To fetch the other outlets all the same, add --go-on.")
    run.warn(advice)
