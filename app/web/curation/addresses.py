"""Reads and builds the curation pages' addresses. Each holds the filters of the queue to return to."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

from fastapi import Depends, Path, Query

from triptych.app.web.pages import BLANK_IS_NONE, link
from triptych.app.web.site import ThisSite
from triptych.config.rules import DateRange
from triptych.config.sampling import sample_name
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.queue import Filters, Status

Day = Annotated[date | None, BLANK_IS_NONE, Query()]

EMPTY = "-"
"""Stands for a place in the triplet that has no article yet."""

_UNFILTERED = Filters()
_THREE_IDS = r"^[^+/]+\+[^+/]+\+[^+/]+$"


async def _filters(
    site: ThisSite,
    status: Status = "pending",
    first_day: Day = None,
    last_day: Day = None,
    confidence: Annotated[Annotated[int, Query(ge=0, le=99)] | None, BLANK_IS_NONE] = None,
    words: Annotated[str, Query(max_length=200)] = "",
    below_quota: bool = False,
    sample: Annotated[str, Query(max_length=40)] = "",
) -> Filters:
    DateRange.between(first_day, last_day)
    quota = site.quota if below_quota else None
    return Filters(status, first_day, last_day, confidence or 0, words.strip(), quota, sample and sample_name(sample))


async def _members(triplet: Annotated[str, Path(pattern=_THREE_IDS)]) -> Members:
    return Members(*triplet.split("+"))


async def _swapped_from(swapped_from: Annotated[str | None, Query(pattern=_THREE_IDS)] = None) -> str | None:
    return swapped_from


SwappedFrom = Annotated[str | None, Depends(_swapped_from)]
"""The articles of the candidate that a curator began with, as in its address, if they have swapped one since."""
TheseFilters = Annotated[Filters, Depends(_filters)]
TheseMembers = Annotated[Members, Depends(_members)]


def as_query(filters: Filters) -> dict[str, object]:
    """Returns the parameters of an address that holds these filters."""
    query = {
        "sample": filters.sample,
        "status": filters.status != "pending" and filters.status,
        "first_day": filters.first_day,
        "last_day": filters.last_day,
        "confidence": filters.least_percent,
        "words": filters.words,
        "below_quota": filters.quota and "on",
    }
    return {name: value for name, value in query.items() if value}


def queue_link(filters: Filters) -> str:
    """Returns the address of the queue with these filters."""
    return link("/", **as_query(filters))


def triplet_link(article_ids: Members | list[str], filters: Filters, action: str = "", **query: object) -> str:
    """Returns the address of three articles as a candidate, or of an action on them."""
    return link(f"/triplet/{'+'.join(article_ids)}/{action}".rstrip("/"), **as_query(filters), **query)


def choice_link(
    article_ids: Sequence[str | None], filters: Filters = _UNFILTERED, swapped_from: str | None = None
) -> str:
    """Returns the address of three articles as a candidate or, while a place is empty, of the page that fills it."""
    chosen = [article_id or EMPTY for article_id in article_ids]
    if EMPTY not in chosen:
        return triplet_link(chosen, filters, swapped_from=swapped_from)
    return link("/pick", chosen=chosen, position=chosen.index(EMPTY) + 1, **as_query(filters))
