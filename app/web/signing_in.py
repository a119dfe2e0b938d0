"""Signing in and out. A route learns who is there from a parameter of type `Person`."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from triptych.app.web.accounts import sign_out_file
from triptych.app.web.pages import Site, ThisSite, link, local_path, page, redirect
from triptych.app.web.roles import home_of, may, permission_for
from triptych.config.fingerprint import fingerprint
from triptych.tasks.curation.deciding import person_name
from triptych.warehouse.user_names import known_name

router = APIRouter()


class NotSignedIn(Exception):
    """The request has no valid cookie, or has the cookie of someone other than its page's owner."""


async def current_person(request: Request, site: ThisSite) -> str:
    """Returns the name of whoever is signed in, and notes it and their role on the request."""
    name, password = request.session.get("name"), request.session.get("stamp")
    if not name or sign_out_file(site.store, request.session).exists():
        raise NotSignedIn
    if site.accounts and not (password and password == site.accounts.password_fingerprint(name)):
        raise NotSignedIn
    _note_person(request, site, name)
    # The cookie is shared by all tabs, so a page that is still open may be that of whoever was signed in before.
    if request.headers.get("x-page-owner", request.state.owner) != request.state.owner:
        raise NotSignedIn(f"{name} has signed in since this page was opened. Sign in again as yourself.")
    return str(name)


def _note_person(request: Request, site: Site, name: str) -> None:
    request.state.person, request.state.role = name, site.accounts.role(name) if site.accounts else "lead"
    request.state.owner = fingerprint(site.store.data_dir, name.lower())


Person = Annotated[str, Depends(current_person)]


@router.get("/sign-in")
def sign_in_page(request: Request, then: str = "/") -> Response:
    """Asks for a name, and for a password where sign-in is on."""
    return page(request, "sign_in.html", then=then)


@router.post("/sign-in")
def sign_in(
    request: Request,
    site: ThisSite,
    name: Annotated[str, Form()],
    password: Annotated[str, Form()] = "",
    then: Annotated[str, Form()] = "/",
) -> Response:
    """Signs a person in, under the capitals that their name is known by, and leads to a page that they may open."""
    name = person_name(name)
    if not site.accounts:
        with site.store.reading() as session:
            name = known_name(session, name)
    elif site.accounts.verify_password(site.accounts.stored_name(name), password):
        name = site.accounts.stored_name(name)
    else:
        return page(request, "sign_in.html", 401, then=then, name=name, is_refused=True)
    stamp = site.accounts and site.accounts.password_fingerprint(name)
    request.session.update(name=name, id=secrets.token_hex(16), stamp=stamp)
    _note_person(request, site, name)
    # `then` may be left over from someone with another role.
    wanted = local_path(then) or "/"
    return redirect(request, wanted if may(request, permission_for(wanted)) else home_of(request))


@router.post("/sign-out")
def sign_out(request: Request, site: ThisSite, then: Annotated[str, Form()] = "/") -> Response:
    """Ends this sign-in on the server too, so that a copy of its cookie is worth nothing."""
    if "name" in request.session:
        file = sign_out_file(site.store, request.session)
        file.parent.mkdir(exist_ok=True)
        file.touch()
    request.session.clear()
    return redirect(request, link("/sign-in", then=then))
