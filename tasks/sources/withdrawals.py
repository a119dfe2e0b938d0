"""Which outlets have withdrawn from Common Crawl, and which addresses are Common Crawl's."""

import re

from triptych.config.outlets import Outlet, bundled_keys, bundled_outlets
from triptych.tasks.sources.addresses import outlet_of

_COMMON_CRAWL_URL = re.compile(
    r"s3://commoncrawl/"
    r"|https?://(?:(?:[\w-]+\.)*commoncrawl\.org|commoncrawl\.s3[\w.-]*\.amazonaws\.com)(?::\d+)?/"
    r"|https?://s3[\w.-]*\.amazonaws\.com/commoncrawl/",
    re.IGNORECASE,
)


def is_withdrawn(outlet: Outlet) -> bool:
    """Tell whether an outlet has withdrawn. A user's own that does not say follows the bundled outlet of its site."""
    if "withdrawn" in outlet.model_fields_set or outlet.key in bundled_keys():
        return outlet.withdrawn
    return any(same.withdrawn for domain in outlet.domains if (same := outlet_of(domain, bundled_outlets())))


def is_common_crawl_url(location: str, archive_url: str) -> bool:
    """Tell whether a file lies on Common Crawl's servers, or among the crawls of the mirror at `archive_url`."""
    return bool(_COMMON_CRAWL_URL.match(location)) or location.startswith(f"{archive_url.rstrip('/')}/crawl-data/")
