"""What a live run tells its user: which feeds are dead, which sites refuse, and why an outlet has nothing."""

import logging
from collections.abc import Sequence

from triptych.config.errors import TransientError, TriptychError
from triptych.config.outlets import Outlet
from triptych.config.run_options import DateRange
from triptych.tasks.runs.advice import LIVE_PANELS
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.live.pages import PageFetching
from triptych.warehouse import live as stored
from triptych.warehouse.live import Feed
from triptych.warehouse.status import outlets_with_articles

logger = logging.getLogger(__name__)


def report_outlets_without_feeds(run: Run) -> None:
    """Warn of outlets that a live run cannot read. If one leaves its panel empty, stop unless the run is to go on."""
    unread = [outlet for outlet in run.study.outlets if outlet.feeds == ()]
    held = outlets_with_articles(run.store, run.request.dates) if unread else set()
    if not (empty := {outlet.key: _name(outlet) for outlet in unread if outlet.key not in held}):
        return
    run.empty_outlets += empty
    advice = (
        f"A live run gets nothing from {' or '.join(empty.values())}, for which no feeds are listed. None are bundled "
        "for an outlet that sells its articles."
    )
    if any(set(panel.outlets) <= empty.keys() for panel in run.study.panels):
        advice += f" So these panels can have no triplet. These all have feeds: --panels {LIVE_PANELS}"
        if not run.options.go_on:
            raise TriptychError(f"{advice} (or add --go-on, to fetch the other outlets all the same).")
    run.warn(advice)


def report_dead_feeds(run: Run, asked: Sequence[Feed]) -> None:
    """Warn of each feed that gives nothing new. If none could be read at all, the run fails."""
    if asked and all(feed.error for feed in asked):
        cause = f"No feed could be read. For {asked[0].url}, {asked[0].error}."
        advice = "Check your connection, and any http_proxy or https_proxy; `triptych status` lists the feeds."
        run.record_failure("read the feeds", TransientError(f"{cause} {advice}"))
        return
    run.record_success("read the feeds")
    dead = stored.dead_feeds(run.store)
    for outlet in run.study.outlets:
        if problems := [f"{row['url']} gives nothing. {row['problem']}" for row in dead if row["outlet"] == outlet.key]:
            advice = f"If that lasts, give its `feeds` under [{outlet.key}] in an outlets file."
            run.warn(f"{_name(outlet)}: {' '.join(problems)} {advice}")
            run.empty_outlets += [outlet.key] * (len(problems) == sum(feed.outlet == outlet.key for feed in asked))


def report_missed_pages(run: Run, pages: PageFetching, wanted: int) -> None:
    """Say what a site has refused, and what is left for the next run."""
    outlet, name = pages.site_client.outlet, _name(pages.site_client.outlet)
    left = wanted - pages.kept - sum(link.outcome != "to_fetch" for link in pages.missed)
    later = f" Pages left for a later run: {left:,}." * bool(left)
    lost = [link for link in pages.missed if link.outcome in ("to_fetch", "refused", "disallowed", "failed")]
    if pages.stopped_by:
        run.warn(f"Stopped asking {name}: {pages.stopped_by}.{later}")
    elif lost:
        run.warn(f"Could not get {len(lost):,} of the pages of {name}, such as {lost[0].url}: {lost[0].cause}.{later}")
    elif left:
        logger.info("The time for %s is up.%s", name, later)
    run.empty_outlets += [outlet.key] * bool(lost and not pages.kept)


def report_empty_outlets(run: Run) -> None:
    """Say why outlets whose feeds work have no articles."""
    held = outlets_with_articles(run.store, run.request.dates)
    empty = [outlet for outlet in run.study.outlets if outlet.key not in {*held, *run.empty_outlets}]
    if run.record.failures or not empty:
        return
    run.empty_outlets += [outlet.key for outlet in empty]
    if run.request.dates != DateRange() and not held:
        run.warn(
            "The feeds gave no article of these dates, since a feed holds only its latest items. For today's news, "
            "leave out --from and --to. For the past, leave out --source live."
        )
        return
    examples = stored.typical_links(run.store)
    for outlet in empty:
        link = examples.get(outlet.key, {"url": None})
        typical = link["url"] and f" The commonest outcome of its links is {link['outcome']}, as for {link['url']}."
        run.warn(f"{_name(outlet)} has no articles yet.{typical or ''} The views `feed_links` and `funnel` say more.")


def _name(outlet: Outlet) -> str:
    return f"{outlet.name} ({outlet.key})"
