"""Asks an outlet's feeds what is new, and works out on which days they may have missed something."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta

from triptych.config.outlets import Outlet
from triptych.tasks.sources.live.discovery import find_feeds
from triptych.tasks.sources.live.formats import SITEMAP_SPAN, Item, read_items
from triptych.tasks.sources.live.site_client import NotFetched, SiteClient
from triptych.warehouse.live import Feed, FeedGap

SEARCH_AGAIN_AFTER = timedelta(days=1)
"""A home page is searched for feeds again after this long, if a feed is failing or none was found."""
LEAST_OVERLAP = 0.1
"""A feed that shares less with its last reading has turned over. One item is too little, since it may be pinned."""
_LISTS_OF_FEEDS = ("home page", "index")


@dataclass
class FeedReading:
    """One reading of all of an outlet's feeds."""

    site_client: SiteClient
    earlier: Mapping[str, Feed]
    """The outlet's feeds as the last reading left them, by address."""
    now: datetime
    feeds: dict[str, Feed] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    gaps: list[FeedGap] = field(default_factory=list)

    def read(self) -> None:
        """Ask each feed once. One that fails keeps what was known of it, with the error."""
        outlet = self.site_client.outlet
        for url in self._search_home_page().items if outlet.feeds is None else outlet.feeds:
            self._read(url)
        for feed in {**self.earlier, **self.feeds}.values():
            is_listed = feed.url in self.feeds
            if feed.read_at and feed.kind not in _LISTS_OF_FEEDS and (is_listed or feed.error):
                reason = "feed_failing" if feed.error else "day_not_over"
                self._add_gap(feed, reason, feed.read_at, feed.checked_at, is_open=is_listed)

    def _search_home_page(self) -> Feed:
        home = self._known(f"https://{self.site_client.outlet.domains[0]}/")
        is_wanting = not home.items or any(feed.error for feed in self.earlier.values())
        # A search that could not be made at all is no reason to wait.
        if not home.read_at or (is_wanting and self.now - home.read_at >= SEARCH_AGAIN_AFTER):
            home = replace(home, kind="home page", checked_at=self.now)
            try:
                home = replace(home, items=find_feeds(self.site_client), read_at=self.now, error=None)
            except NotFetched as error:
                is_answer = error.outcome not in ("failed", "to_fetch")
                home = replace(home, error=str(error), read_at=self.now if is_answer else home.read_at)
        self.feeds[home.url] = home
        return home

    def _read(self, url: str, is_in_index: bool = False) -> None:
        """Read a feed, or an index and its sitemaps."""
        if url in self.feeds:
            return
        feed = self._known(url)
        try:
            feed = self._ask(feed)
        except NotFetched as error:
            feed = replace(feed, error=str(error), moved_to=None)
        feed = self.feeds[url] = replace(feed, checked_at=self.now)
        if feed.kind == "index" and is_in_index:
            self.feeds[url] = replace(feed, error="it is an index within an index, which is not followed")
        elif feed.kind == "index":
            for sitemap in feed.items:
                self._read(sitemap, is_in_index=True)

    def _ask(self, feed: Feed) -> Feed:
        conditions = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
        headers = {name: value for name, value in conditions.items() if value and value.isascii()}
        response = self.site_client.get(feed.moved_to or feed.url, headers=headers)
        read = replace(feed, read_at=self.now, error=None)
        read = replace(read, moved_to=str(response.url)) if response.has_moved else read
        if response.status == 304:
            return read
        kind, items = read_items(response.content(), str(response.url), self.now)
        if kind != "index" and items:
            self.items += items
            self._note_missed(replace(feed, kind=kind), items)
        return replace(
            read,
            kind=kind,
            etag=response.headers.get("etag"),
            last_modified=response.headers.get("last-modified"),
            items=[item.url for item in items] or feed.items,
            newest_item_at=items[0].published_at if items else feed.newest_item_at,
        )

    def _note_missed(self, feed: Feed, items: list[Item]) -> None:
        """Record a gap if items may have come and gone unseen, before the first reading or since the last."""
        known = set(feed.items)
        times = [item.published_at for item in items if item.published_at and item.url not in known]
        readings = [each.read_at for each in self.earlier.values() if each.read_at and each.kind not in _LISTS_OF_FEEDS]
        if not readings:
            # A feed that editors choose holds only some of the articles of its days.
            self._add_gap(feed, "before_first_reading", min(times, default=self.now), max(times, default=self.now))
            return
        last_read = feed.read_at or max(readings)
        if (feed.kind == "sitemap" or not known) and self.now - last_read < SITEMAP_SPAN:
            return
        shared = sum(item.url in known for item in items)
        if not shared or shared < LEAST_OVERLAP * min(len(known), len(items)):
            since = feed.newest_item_at or last_read
            self._add_gap(feed, "turned_over", since, min((each for each in times if each > since), default=self.now))

    def _known(self, url: str) -> Feed:
        return self.earlier.get(url) or Feed(self.site_client.outlet.key, url, self.now)

    def _add_gap(self, feed: Feed, reason: str, since: datetime, until: datetime, is_open: bool = False) -> None:
        first, last = (day_at(self.site_client.outlet, moment) for moment in sorted([since, until]))
        self.gaps.append(FeedGap(feed.outlet, feed.url, first, last, reason, is_open))


def day_at(outlet: Outlet, moment: datetime) -> date:
    """Return the outlet's own day at a time in UTC."""
    return moment.replace(tzinfo=UTC).astimezone(outlet.timezone).date()
