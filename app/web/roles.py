"""What each role may do, and the menu that follows from it. Without sign-in everyone is a lead."""

from collections.abc import Awaitable, Callable
from typing import Literal

from fastapi import Request

from triptych.config.errors import TriptychError

Permission = Literal["curate", "annotate", "compare", "release"]

PERMISSIONS: dict[str, set[Permission]] = {
    "annotator": {"annotate", "compare"},
    "curator": {"curate", "compare"},
    "lead": {"curate", "annotate", "compare", "release"},
}

_CURATION = {
    "/": "Queue",
    "/candidates": "List",
    "/events": "Events",
    "/pick": "By hand",
    "/articles": "Articles",
    "/entities": "Entities",
    "/overview": "Overview",
    "/report": "Report",
}
_ANNOTATION = {"/annotate": "Annotate", "/adjudicate": "Adjudicate"}


class NotAllowed(TriptychError):
    """The person's role does not include this."""


def may(request: Request, permission: Permission) -> bool:
    """Tells whether whoever made a request has a permission."""
    return permission in PERMISSIONS.get(getattr(request.state, "role", ""), ())


def check_permission(request: Request, permission: Permission) -> None:
    """Refuses a request from someone who lacks a permission."""
    if not may(request, permission):
        roles = " and ".join(f"{role}s" for role, granted in PERMISSIONS.items() if permission in granted)
        raise NotAllowed(f"This is for {roles}, and your role is {request.state.role}. Ask the study's lead.")


def requiring(permission: Permission) -> Callable[[Request], Awaitable[None]]:
    """Makes a dependency that keeps a router to those who have a permission."""

    async def check(request: Request) -> None:
        check_permission(request, permission)

    return check


def permission_for(address: str) -> Permission:
    """Returns the permission that the page at an address needs, for choosing where to lead someone."""
    if address.startswith("/agreement"):
        return "compare"
    return "annotate" if address.startswith((*_ANNOTATION, "/sheets")) else "curate"


def home_of(request: Request) -> str:
    """Returns where a page leads back to. The queue names outlets, so nothing leads an annotator there unawares."""
    is_annotating = may(request, "annotate") and permission_for(request.url.path) != "curate"
    return "/" if may(request, "curate") and not is_annotating else "/annotate"


def menu_of(request: Request) -> dict[str, str]:
    """Returns the top bar's labels by address."""
    annotation = (_ANNOTATION if may(request, "annotate") else {}) | {"/agreement": "Agreement"}
    if home_of(request) == "/":
        return _CURATION | annotation
    return annotation | ({"/": "Curate (shows outlets)"} if may(request, "curate") else {})
