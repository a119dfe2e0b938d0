"""Decides which of an outlet's links are worth a request, and fetches those until the site refuses."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import httpx

from triptych.config.outlets import Outlet, Outlets
from triptych.tasks.addresses.address import article_key, outlet_of, read_address, skip_reason
from triptych.tasks.sources.live.hosts import is_own
from triptych.tasks.sources.live.site_client import LeftForLater, NotFetched, Response, SiteClient
from triptych.warehouse.live import Link

FAULTS_IN_A_ROW = 3
"""After this many refused or failed pages, the site is left alone for the rest of the run."""
MOST_ATTEMPTS = 5
"""The number of runs that ask for one page."""
CHALLENGE_BYTES = 64 << 10
"""A challenge is a short page. An article may hold the same words, but is longer."""
_CHALLENGE = re.compile(
    rb"<title>\s*(?:just a moment|attention required|access denied|access to this page has been denied"
    rb"|pardon our interruption|are you a robot|client challenge|human verification)[.!? ]*"
    rb"(?:\| cloudflare)?\s*</title>|_cf_chl_opt|id=.px-captcha|captcha-delivery\.com|incapsula incident id",
    re.IGNORECASE,
)


def link_key(url: str, outlet: Outlet) -> str:
    """Return what all the addresses of one article share."""
    address = read_address(url, outlet)
    if not outlet_of(url, (outlet,)):  # Another site's address may hold an id of this outlet's form.
        return f"{outlet.key} {address.normalised}"
    return article_key(address.story_key, address.day)


def reason_to_skip(url: str, outlet: Outlet, outlets: Outlets, no_filter: bool) -> str | None:
    """Return why an address is not worth a request, by the same rules as a row of Common Crawl's index."""
    if outlet_of(url, outlets) != outlet:
        return "other_site"
    return None if no_filter else skip_reason(read_address(url, outlet))


@dataclass
class PageFetching:
    """One run's requests for the pages of one outlet."""

    site_client: SiteClient
    outlets: Outlets
    no_filter: bool
    fetched: set[str]
    """The keys of the outlet's articles that are fetched already."""
    keep: Callable[[Link, Response], None]
    missed: list[Link] = field(default_factory=list)
    """The links that were tried and gave no page, with their outcomes."""
    kept: int = 0
    stopped_by: str | None = None

    def fetch(self, links: Sequence[Link], on_each: Callable[[], object]) -> None:
        """Fetch links in their order, until they or the time run out, or the site has had enough."""
        faults: list[Link] = []
        for link in links:
            if time.monotonic() > self.site_client.deadline or self.stopped_by:
                break
            try:
                response = self._get(link)
            except NotFetched as error:
                tried = replace(link, outcome=error.outcome, cause=str(error), attempts=link.attempts + 1)
                if isinstance(error, LeftForLater):
                    self.missed.append(tried)
                    self.stopped_by = str(error)
                elif error.outcome in ("refused", "failed", "other_site"):
                    faults.append(tried)
                    self.stopped_by = str(error) if len(faults) == FAULTS_IN_A_ROW else None
                else:
                    self.missed.append(tried)
            else:
                self.keep(link, response)
                self.kept += 1
                self.fetched |= {link.link_key, link_key(str(response.url), self.site_client.outlet)}
                self._settle(faults)
            on_each()
        self._settle(faults)

    def _get(self, link: Link) -> Response:
        response = self.site_client.get(link.url, self._check)
        if len(content := response.content()) < CHALLENGE_BYTES and _CHALLENGE.search(content):
            raise NotFetched("refused", "the server sends a challenge that is meant to keep programs out")
        return response

    def _settle(self, faults: list[Link]) -> None:
        """A page is given up if the fault lies with it alone. If it may lie with the site, a later run tries."""
        for link in faults:
            is_its_own = link.outcome == "other_site" or (link.outcome == "refused" and self.kept)
            is_final = link.attempts >= MOST_ATTEMPTS or (is_its_own and not self.stopped_by)
            self.missed.append(link if is_final else replace(link, outcome="to_fetch"))
        faults.clear()

    def _check(self, url: httpx.URL) -> None:
        outlet = self.site_client.outlet
        if not is_own(url, outlet) or url.userinfo:
            raise NotFetched("other_site", f"it leads to {url.host}, which is not among the outlet's domains")
        if reason := reason_to_skip(str(url), outlet, self.outlets, self.no_filter):
            raise NotFetched(reason, f"it leads to {url}")
        if link_key(str(url), outlet) in self.fetched:
            raise NotFetched("same_article", f"it leads to {url}")
