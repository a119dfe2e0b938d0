"""Works out which articles a list asks for, and which of them need no request."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import unquote

from triptych.config.outlets import Outlet
from triptych.config.run_options import DateRange
from triptych.tasks.addresses.address import Address, article_key, outlet_of, read_address, skip_reason
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.address_lists.reading import ListedAddress
from triptych.tasks.text.dates import DayReader
from triptych.warehouse.address_lists import stored_addresses

LISTED_AFTER = timedelta(2)
"""A list's date may be when the article was first seen, so it can have been published this much earlier."""


@dataclass(slots=True, eq=False)
class WantedArticle:
    """An article that a list asks for, by one address or several, and what has become of it so far."""

    outlet: Outlet
    url: str
    key: str
    dates: DateRange
    """The days on which it can have been published."""
    outcome: str = "to_fetch"
    cause: str | None = None
    article_id: str | None = None


def comparable(key: str) -> str:
    """Return an article's key without what lists and the index write in different ways: case and escapes."""
    return unquote(key).lower()


def wanted_articles(run: Run, listed: Sequence[ListedAddress]) -> list[WantedArticle | None]:
    """Return the article of each address, or None if it is of none of the study's outlets."""
    days, run_dates = DayReader(lambda: (each.written_day for each in listed)), run.request.dates
    by_key: dict[str, WantedArticle] = {}

    def article_at(each: ListedAddress) -> WantedArticle | None:
        if each.problem or not (outlet := outlet_of(each.url, run.study.outlets)):
            return None
        address = read_address(each.url, outlet)
        if (key := _key(address)) not in by_key:
            dates, reason = address.dates, None if run.options.no_filter else skip_reason(address)
            if each.written_day and not address.day:
                with suppress(ValueError):  # The date only says where to look first.
                    day = days.day(each.written_day, outlet.timezone)
                    dates = DateRange(day - LISTED_AFTER, day)
            if dates.overlaps(run_dates):
                dates = DateRange(max(dates.first, run_dates.first), min(dates.last, run_dates.last))
            else:
                reason = "out_of_dates"
            cause = address.evidence if reason == address.kind else None
            by_key[key] = WantedArticle(outlet, each.url, key, dates, reason or "to_fetch", cause)
        return by_key[key]

    return list(map(article_at, listed))


class StoredArticles:
    """Finds listed articles in the store, under whichever of their addresses and from whichever source."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._keys: dict[str, str] = {}

    def mark(self, articles: Iterable[WantedArticle], *, with_defects: bool) -> None:
        """Mark those that are stored whole, and if asked those of which only a teaser or the like is."""
        outlets, stored = {outlet.key: outlet for outlet in self._run.study.outlets}, {}
        rows, redirects = stored_addresses(self._run.store, list(outlets))
        for outlet, url, article_id, defect in rows:
            if url not in self._keys:
                self._keys[url] = _key(read_address(url, outlets[outlet]))
            stored[self._keys[url]] = article_id, defect
        moved = {comparable(listed): comparable(found) for listed, found in redirects}
        for article in articles:
            found = [stored[key] for key in (article.key, moved.get(article.key)) if key in stored]
            found_id, defect = min(found, key=lambda each: bool(each[1]), default=(None, None))
            if found_id and not defect:
                article.outcome, article.cause, article.article_id = "stored", None, found_id
            elif with_defects and article.outcome in ("fetched", "unreadable"):
                article.outcome = "defective" if defect else "unreadable"
                article.cause, article.article_id = defect or article.cause, found_id


def _key(address: Address) -> str:
    return comparable(article_key(address.story_key, address.day))
