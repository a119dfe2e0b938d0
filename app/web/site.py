"""What every page may need. A route asks for it with a parameter of type `ThisSite`."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from triptych.app.web.accounts import Accounts
from triptych.warehouse.store import Store


@dataclass(frozen=True)
class Site:
    store: Store
    outlets: dict[str, str]
    """Names by key, in the order of alignment."""
    window_days: int
    quota: int
    """Triplets wanted a year."""
    accounts: Accounts | None = None
    """None where people only say their names."""
    domains: tuple[str, ...] = ()
    """The outlets', which annotators must not see."""


async def this_site(request: Request) -> Site:
    """Returns the site that a request was made to."""
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(this_site)]
