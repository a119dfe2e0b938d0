"""Which outlets have withdrawn from Common Crawl or refuse its crawler, and which addresses are Common Crawl's."""

import re
from datetime import date

from triptych.config.outlets import Outlet, bundled_keys, bundled_outlets
from triptych.tasks.addresses.address import outlet_of

_COMMON_CRAWL_URL = re.compile(
    r"s3://commoncrawl/"
    r"|https?://(?:(?:[\w-]+\.)*commoncrawl\.org|commoncrawl\.s3[\w.-]*\.amazonaws\.com)(?::\d+)?/"
    r"|https?://s3[\w.-]*\.amazonaws\.com/commoncrawl/",
    re.IGNORECASE,
)


def is_withdrawn(outlet: Outlet) -> bool:
    """Tell whether an outlet has had its pages removed."""
    return any(each.withdrawn for each in _saying("withdrawn", outlet))


def refusing_since(outlet: Outlet) -> date | None:
    """Return since when an outlet has refused the crawler, if it is known to."""
    return min((each.refusing_since for each in _saying("refusing_since", outlet) if each.refusing_since), default=None)


def refuses_on(outlet: Outlet, day: date) -> bool:
    """Tell whether an outlet is known to have refused the crawler by some day."""
    return bool((since := refusing_since(outlet)) and since <= day)


def refusal_in_words(outlet: Outlet) -> str:
    """Say, in a clause, since when an outlet that refuses the crawler has done so."""
    return f"{outlet.name} has refused Common Crawl's crawler since {refusing_since(outlet):%B %Y}"


def is_common_crawl_url(location: str, archive_url: str) -> bool:
    """Tell whether a file lies on Common Crawl's servers, or among the crawls of the mirror at `archive_url`."""
    return bool(_COMMON_CRAWL_URL.match(location)) or location.startswith(f"{archive_url.rstrip('/')}/crawl-data/")


def _saying(field: str, outlet: Outlet) -> list[Outlet]:
    """A user's own outlet that leaves a field out follows the bundled outlets of its sites."""
    if field in outlet.model_fields_set or outlet.key in bundled_keys():
        return [outlet]
    return [same for domain in outlet.domains if (same := outlet_of(domain, bundled_outlets()))]
