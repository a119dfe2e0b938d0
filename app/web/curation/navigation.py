"""Reads and builds the curation pages' addresses. Each holds the way back, so that a curator keeps their place."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated

from fastapi import Depends, Path, Query
from pydantic import StringConstraints

from triptych.app.web.pages import BLANK_IS_NONE, ThisSite, link, local_path
from triptych.config.run_options import DateRange
from triptych.config.sampling import sample_name
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.queue import QueueFilters, Status

Day = Annotated[date | None, BLANK_IS_NONE, Query()]

EMPTY = "-"
"""Stands for a place in the triplet that has no article yet."""

_THREE_IDS = r"^[^+/]+\+[^+/]+\+[^+/]+$"


@dataclass(frozen=True)
class Trail:
    """How a curator came to a page. Its links pass that on."""

    filters: QueueFilters = field(default_factory=QueueFilters)
    swapped_from: tuple[Members, ...] = ()
    """The three articles before each swap, the earliest first."""
    back: str | None = None
    """The page to return to after a decision, if that is not the queue."""

    @property
    def filter_query(self) -> dict[str, object]:
        """The parameters of an address that holds the filters."""
        filters = self.filters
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

    @property
    def query(self) -> dict[str, object]:
        """The parameters of an address that holds the whole trail."""
        return self.filter_query | {"swapped_from": list(map("+".join, self.swapped_from)), "back": self.back}

    @property
    def onward_link(self) -> str:
        """The address that follows a decision."""
        return self.back or link("/", **self.filter_query)

    @property
    def unswap_link(self) -> str | None:
        """The address of the articles from before the last swap, if there was one."""
        return self.triplet_link(self.swapped_from[-1]) if self.swapped_from else None

    def swapping(self, members: Members) -> "Trail":
        """Returns the trail of a swap that starts from these articles."""
        return replace(self, swapped_from=(*self.swapped_from, members))

    def triplet_link(self, article_ids: Sequence[str], action: str = "", **query: object) -> str:
        """Returns the address of three articles, or of an action on them. Coming back to them ends the later swaps."""
        members, swaps = Members(*article_ids), self.swapped_from
        trail = replace(self, swapped_from=swaps[: swaps.index(members)]) if members in swaps else self
        return link(f"/triplet/{'+'.join(members)}/{action}".rstrip("/"), **trail.query, **query)

    def pick_link(self, chosen: Sequence[str], position: int) -> str:
        """Returns the address of the page that finds an article for one place."""
        return link("/pick", chosen=chosen, position=position, **self.query)

    def choice_link(self, article_ids: Sequence[str | None]) -> str:
        """Returns the address of three articles or, while a place is empty, of the page that fills it."""
        chosen = [article_id or EMPTY for article_id in article_ids]
        return self.pick_link(chosen, chosen.index(EMPTY) + 1) if EMPTY in chosen else self.triplet_link(chosen)


async def _trail(
    site: ThisSite,
    swapped_from: Annotated[list[Annotated[str, StringConstraints(pattern=_THREE_IDS)]], Query(default_factory=list)],
    back: str = "",
    status: Status = "pending",
    first_day: Day = None,
    last_day: Day = None,
    confidence: Annotated[Annotated[int, Query(ge=0, le=99)] | None, BLANK_IS_NONE] = None,
    words: Annotated[str, Query(max_length=200)] = "",
    below_quota: bool = False,
    sample: str = "",
) -> Trail:
    DateRange.between(first_day, last_day)
    quota, sample = site.quota if below_quota else None, sample and sample_name(sample)
    filters = QueueFilters(status, first_day, last_day, confidence or 0, words.strip(), quota, sample)
    return Trail(filters, tuple(Members(*each.split("+")) for each in swapped_from), local_path(back))


async def _members(triplet: Annotated[str, Path(pattern=_THREE_IDS)]) -> Members:
    return Members(*triplet.split("+"))


ThisTrail = Annotated[Trail, Depends(_trail)]
TheseMembers = Annotated[Members, Depends(_members)]
