"""What live runs remember: each feed's last reading, the gaps in it, and what became of every link."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any

import pyarrow as pa

from triptych.config.run_options import DateRange
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store


@dataclass(frozen=True)
class Feed:
    """A feed, as its last reading left it. It is a row of `stored_feeds`."""

    outlet: str
    url: str
    checked_at: datetime
    kind: str = "feed"
    read_at: datetime | None = None
    error: str | None = None
    moved_to: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    items: list[str] = field(default_factory=list)
    newest_item_at: datetime | None = None


@dataclass(frozen=True)
class FeedGap:
    """Days on which a feed may have missed articles. It is a row of `stored_feed_gaps`."""

    outlet: str
    feed: str
    first_day: date
    last_day: date
    reason: str
    is_open: bool


@dataclass(frozen=True)
class Link:
    """An article's address, and what became of fetching it. It is a row of `stored_links`."""

    link_key: str
    outlet: str
    url: str
    listed_at: datetime
    published_at: datetime | None = None
    day: date | None = None
    outcome: str = "to_fetch"
    cause: str | None = None
    attempts: int = 0
    fetched_as: str | None = None

    @property
    def is_open(self) -> bool:
        """Tell whether it is still to be fetched, or was only passed over by rules that may have changed."""
        return self.outcome == "to_fetch" or (self.outcome != "fetched" and not self.attempts)


def feeds(store: Store) -> list[Feed]:
    """Return every feed as its last reading left it."""
    with store.reading() as session:
        return [Feed(**row) for row in session.rows("live/feeds")]


def save_feeds(store: Store, outlet: str, read: Sequence[Feed], gaps: Sequence[FeedGap], links: Sequence[Link]) -> None:
    """Store a reading of an outlet's feeds together with its links, so that no later 304 can hide one."""
    with store.writing_batch() as session:
        session.register(new_feeds=_table(Feed, read), new_gaps=_table(FeedGap, gaps), new_links=_table(Link, links))
        session.execute("live/save_feeds", outlet=outlet)
        session.execute("live/add_links")


def add_links(store: Store, links: Sequence[Link]) -> None:
    """Store those of these links that are new."""
    with store.writing_batch() as session:
        session.register(new_links=_table(Link, links))
        session.execute("live/add_links")


def dead_feeds(store: Store) -> list[Row]:
    """Return the outlet, address and problem of each feed that gives nothing new."""
    with store.reading() as session:
        return session.rows("status/dead_feeds")


def typical_links(store: Store) -> dict[str, Row]:
    """Return for each outlet the commonest outcome of its links, with an address that had it."""
    with store.reading() as session:
        return {row["outlet"]: row for row in session.rows("live/typical_links")}


def give_up_links(store: Store, listed_since: datetime) -> None:
    """Stop waiting for the links that feeds listed before this time."""
    with store.writing_batch() as session:
        session.execute("live/give_up_links", listed_since=listed_since)


def open_links(store: Store, listed_since: datetime, dates: DateRange) -> list[Link]:
    """Return the recent links from feeds that are open, the least tried first and then the newest."""
    with store.reading() as session:
        rows = session.rows("live/recent_links", listed_since=listed_since, first_day=dates.first, last_day=dates.last)
    return [link for row in rows if (link := Link(**row)).is_open]


def links_by_key(store: Store, keys: Sequence[str]) -> dict[str, Link]:
    """Return the stored links that have these keys, the least tried first."""
    with store.reading() as session:
        session.register(wanted=pa.table({"link_key": pa.array(keys, pa.string())}))
        return {row["link_key"]: Link(**row) for row in session.rows("live/links_by_key")}


def fetched_keys(store: Store, outlet: str) -> set[str]:
    """Return the keys of an outlet's fetched articles, as they were listed and as they were found."""
    with store.reading() as session:
        return set(session.table("live/fetched_keys", outlet=outlet)["link_key"].to_pylist())


def settle_links(store: Store, links: Sequence[Link]) -> None:
    """Store the outcomes of links that gave no page."""
    if links:
        with store.writing_batch() as session:
            session.register(settled=_table(Link, links))
            session.execute("live/settle_links")


def mark_fetched(store: Store, keys: Mapping[str, str | None]) -> None:
    """Mark the links with these addresses as fetched. Each has the key of the address at which its page was found."""
    with store.writing_batch() as session:
        session.register(fetched=pa.table({"url": list(keys), "fetched_as": list(keys.values())}))
        session.execute("live/mark_fetched")


def _table(kind: type[Any], rows: Sequence[object]) -> pa.Table:
    return pa.table({each.name: [getattr(row, each.name) for row in rows] for each in fields(kind)})
