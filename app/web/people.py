"""Signing in and out. A route learns who is there from a parameter of type `Person`."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from triptych.app.web.accounts import sign_out_mark
from triptych.app.web.pages import link, own_page, page, redirect
from triptych.app.web.site import ThisSite
from triptych.tasks.curation.deciding import person_name
from triptych.warehouse.curation.people import known_name

router = APIRouter()


class NotSignedIn(Exception):
    """The request has no cookie of a sign-in that still holds."""


async def current_person(request: Request, site: ThisSite) -> str:
    """Returns the name of whoever is signed in, and notes it and their role on the request."""
    name, stamp = request.session.get("name"), request.session.get("stamp")
    if not name or sign_out_mark(site.store, request.session).exists():
        raise NotSignedIn
    if site.accounts and not (stamp and stamp == site.accounts.stamp(name)):
        raise NotSignedIn
    request.state.person, request.state.role = name, site.accounts.role(name) if site.accounts else "lead"
    return str(name)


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
    """Signs a person in, under the capitals that their name is known by."""
    name = person_name(name)
    if not site.accounts:
        with site.store.reading() as session:
            name = known_name(session, name)
    elif site.accounts.admits(site.accounts.spelled(name), password):
        name = site.accounts.spelled(name)
    else:
        return page(request, "sign_in.html", 401, then=then, name=name, is_refused=True)
    request.session.update(name=name, id=secrets.token_hex(16), stamp=site.accounts and site.accounts.stamp(name))
    return redirect(request, own_page(then) or "/")


@router.post("/sign-out")
def sign_out(request: Request, site: ThisSite, then: Annotated[str, Form()] = "/") -> Response:
    """Ends this sign-in on the server too, so that a copy of its cookie is worth nothing."""
    if "name" in request.session:
        mark = sign_out_mark(site.store, request.session)
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
    request.session.clear()
    return redirect(request, link("/sign-in", then=then))
