"""Decides which of an outlet's links are worth a request, and fetches those until the site refuses."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import httpx

from triptych.config.outlets import Outlet, Outlets
from triptych.tasks.sources.addresses import outlet_of, read_address, skip_reason
from triptych.tasks.sources.live.visitor import LeftForLater, NotFetched, Response, Visitor
from triptych.warehouse.live import Link

FAULTS_IN_A_ROW = 3
"""After this many refused or failed pages, the site is left alone for the rest of the run."""
MOST_ATTEMPTS = 5
"""The number of runs that ask for one page."""


def link_key(url: str, outlet: Outlet) -> str:
    """Return what all the addresses of one article share."""
    address = read_address(url, outlet)
    return f"{address.story_key} {address.day or ''}".strip()


def reason_to_skip(url: str, outlet: Outlet, outlets: Outlets, no_filter: bool) -> str | None:
    """Return why an address is not worth a request, by the same rules as a row of Common Crawl's index."""
    if outlet_of(url, outlets) != outlet:
        return "other_site"
    return None if no_filter else skip_reason(read_address(url, outlet))


@dataclass
class PageFetching:
    """One run's requests for the pages of one outlet."""

    visitor: Visitor
    outlets: Outlets
    no_filter: bool
    fetched: set[str]
    """The keys of the outlet's articles that are fetched already."""
    keep: Callable[[Link, Response], None]
    missed: list[Link] = field(default_factory=list)
    """The links that were tried and gave no page, with their outcomes."""
    stopped_by: str | None = None

    def fetch(self, links: Sequence[Link], deadline: float, on_each: Callable[[], object]) -> None:
        """Fetch links in their order, until they or the time run out, or the site has had enough."""
        faults: list[Link] = []
        for link in links:
            if time.monotonic() > deadline or self.stopped_by:
                break
            try:
                response = self.visitor.get(link.url, partial(self._check, link))
            except NotFetched as error:
                tried = replace(link, outcome=error.outcome, cause=str(error), attempts=link.attempts + 1)
                if isinstance(error, LeftForLater):
                    self.missed.append(tried)
                    self.stopped_by = str(error)
                elif error.outcome in ("refused", "failed"):
                    faults.append(tried)
                    self.stopped_by = str(error) if len(faults) == FAULTS_IN_A_ROW else None
                else:
                    self.missed.append(tried)
            else:
                self.keep(link, response)
                self.fetched |= {link.link_key, link_key(str(response.url), self.visitor.outlet)}
                self._settle(faults)
            on_each()
        self._settle(faults)

    def _settle(self, faults: list[Link]) -> None:
        """A page that is refused on its own is not asked for again. After any other fault, a later run tries."""
        for link in faults:
            is_final = link.attempts >= MOST_ATTEMPTS or (link.outcome == "refused" and not self.stopped_by)
            self.missed.append(link if is_final else replace(link, outcome="to_fetch"))
        faults.clear()

    def _check(self, link: Link, url: httpx.URL) -> None:
        outlet = self.visitor.outlet
        if not self.visitor.is_own(url) or url.userinfo:
            raise NotFetched("other_site", f"it leads to {url.host}")
        if reason := reason_to_skip(str(url), outlet, self.outlets, self.no_filter):
            raise NotFetched(reason, f"it leads to {url}")
        if link_key(str(url), outlet) in self.fetched:
            raise NotFetched("same_article", f"it leads to {url}")
