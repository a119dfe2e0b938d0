"""What each role may do, and the menu that follows from it. Without sign-in everyone is a lead."""

from collections.abc import Awaitable, Callable
from typing import Literal

from fastapi import Request

from triptych.config.errors import TriptychError

Right = Literal["curate", "annotate", "compare", "release"]

RIGHTS: dict[str, set[Right]] = {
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


def may(request: Request, right: Right) -> bool:
    """Tells whether whoever made a request has a right."""
    return right in RIGHTS.get(getattr(request.state, "role", ""), ())


def check_right(request: Request, right: Right) -> None:
    """Refuses a request from someone who lacks a right."""
    if not may(request, right):
        roles = " and ".join(f"{role}s" for role, rights in RIGHTS.items() if right in rights)
        raise NotAllowed(f"This is for {roles}, and your role is {request.state.role}. Ask the study's lead.")


def requiring(right: Right) -> Callable[[Request], Awaitable[None]]:
    """Makes a dependency that keeps a router to those who have a right."""

    async def check(request: Request) -> None:
        check_right(request, right)

    return check


def home_of(request: Request) -> str:
    """Returns where a page leads back to. The queue names outlets, so nothing leads an annotator there unawares."""
    if may(request, "curate") != may(request, "annotate"):
        return "/" if may(request, "curate") else "/annotate"
    return "/annotate" if request.url.path.startswith(("/annotate", "/adjudicate", "/sheets", "/agreement")) else "/"


def menu_of(request: Request) -> dict[str, str]:
    """Returns the top bar's labels by address."""
    annotation = (_ANNOTATION if may(request, "annotate") else {}) | {"/agreement": "Agreement"}
    if home_of(request) == "/":
        return _CURATION | annotation
    return annotation | ({"/": "Curate (shows outlets)"} if may(request, "curate") else {})
