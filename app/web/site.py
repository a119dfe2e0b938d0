"""The store, accounts and options of a running server. A route gets them in a parameter of type `ThisSite`."""

from collections import deque
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from triptych.app.web.accounts import Accounts
from triptych.warehouse.store import Store


@dataclass(frozen=True)
class Site:
    """What holds for as long as the server runs. The panels may change meanwhile, so each page reads them."""

    store: Store
    quota: int
    """Triplets wanted a year."""
    accounts: Accounts | None = None
    """None where people only say their names."""
    window_days: int | None = None
    """The days within which another article is first sought. None follows the study's setting."""
    saved_changes: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=10_000))
    """The sheet's id and the change's id of the latest changes that annotators have saved."""


async def this_site(request: Request) -> Site:
    """Returns the site that a request was made to."""
    site: Site = request.app.state.site
    return site


ThisSite = Annotated[Site, Depends(this_site)]
