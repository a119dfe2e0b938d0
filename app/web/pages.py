"""What every route uses: the running site, the rendering of templates, links, and the answer to a form."""

import re
from collections import deque
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from jinja2 import Environment, PackageLoader
from pydantic import BeforeValidator

from triptych.app.web.accounts import Accounts
from triptych.app.web.roles import home_of, may, menu_of
from triptych.warehouse.store import Store

LONGEST_NOTICE_IN_A_COOKIE = 400

templates = Environment(
    loader=PackageLoader("triptych.app.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
)

BLANK_IS_NONE = BeforeValidator(lambda typed: typed or None)
"""For an optional field, which a form sends even when it is empty."""

Words = Annotated[str, BeforeValidator(lambda typed: " ".join(str(typed).split()))]
Search = Annotated[str, Query(max_length=200)]
PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


@dataclass(frozen=True)
class Site:
    """The running web application's state. The panels may change while it runs, so each page reads them anew."""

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


def page(request: Request, template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    """Renders a whole page, with the `notice` that a form left for it."""
    notice = request.session.pop("notice", None)
    return fragment(request, template, status_code, notice=notice, **context)


def fragment(request: Request, template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    """Renders a template, which also gets `site`, `person` and `request`."""
    html = templates.get_template(template).render(
        request=request, site=request.app.state.site, person=getattr(request.state, "person", None), **context
    )
    return HTMLResponse(html, status_code)


def wants_json(request: Request) -> bool:
    """Tells whether a script of the page made the request."""
    return request.headers.get("accept") == "application/json"


def redirect(request: Request, address: str, notice: str = "", **for_script: object) -> Response:
    """Sends the browser to an address, with a notice. A script that sent the form gets both as JSON."""
    if wants_json(request):
        return JSONResponse({"address": address, "message": notice, **for_script})
    if notice:
        request.session["notice"] = shorten(notice, LONGEST_NOTICE_IN_A_COOKIE, placeholder="…")
    return RedirectResponse(address, 303)


def link(path: str, **query: object) -> str:
    """Builds an address, without the parameters that are empty."""
    given = urlencode({name: value for name, value in query.items() if value}, doseq=True)
    return f"{path}?{given}" if given else path


def address_of(request: Request) -> str:
    """Returns the path and query that a request asked for."""
    return f"{request.url.path}?{request.url.query}".rstrip("?")


def local_path(address: str) -> str | None:
    """Returns an address that came from the browser if it is a path of this site, and otherwise None."""
    return address if re.fullmatch(r"/(?![/\\])[!-~]*", address) else None


def _page_link(request: Request, number: int) -> str:
    return f"?{request.url.include_query_params(page=number).query}"


templates.globals.update(link=link, page_link=_page_link, home_of=home_of, menu_of=menu_of, may=may)
templates.tests["web_address"] = lambda url: url.lower().startswith(("http://", "https://"))
templates.filters["number"] = "{:,}".format
templates.filters["chance"] = lambda chance: "<1%" if chance < 0.01 else f"{min(chance, 0.99):.0%}"
templates.filters["day"] = lambda day: f"{day:%a} {day.day} {day:%b %Y}" if day else "no date"
templates.filters["moment"] = "{:%Y-%m-%d %H:%M} UTC".format
