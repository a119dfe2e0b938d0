"""Explains every expected failure: on a page that keeps what was typed, or as JSON for a script."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from triptych.app.web.pages import address_of, link, local_path, page, redirect, wants_json
from triptych.app.web.roles import NotAllowed, home_of
from triptych.app.web.signing_in import NotSignedIn
from triptych.config.errors import TransientError, TriptychError
from triptych.warehouse.annotation.sheets import SetAside
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.panels import NoTriplets

_STATUSES = {SetAside: 423, Conflict: 409, NotAllowed: 403, TransientError: 503, TriptychError: 400}

TYPED_FIELDS = {
    "main_event": "Main event",
    "entity": "Entity",
    "reason": "Reason",
    "other_name": "Other name",
    "published_on": "Day of publication",
    "first_day": "From",
    "last_day": "To",
    "since": "From",
    "until": "To",
    "confidence": "Confidence",
    "words": "Words",
    "search": "Words",
    "name": "Name",
}
"""The labels of the fields that people type in. An error page shows these, and hides the rest of the form."""


def explain_errors(app: FastAPI) -> None:
    """Gives an application its handlers of errors."""

    @app.exception_handler(TriptychError)
    async def refusal(request: Request, error: TriptychError) -> Response:
        if isinstance(error, NotAllowed) and request.url.path == "/":
            return redirect(request, home_of(request))
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        return await _explain(request, status, str(error))

    @app.exception_handler(NoTriplets)
    async def without_triplets(request: Request, error: NoTriplets) -> Response:
        if request.method != "GET" or wants_json(request):
            return await _explain(request, 400, str(error))
        return page(request, "no_triplets.html", message=str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid_field(request: Request, error: RequestValidationError) -> Response:
        problem = error.errors()[0]
        field = [part for part in problem["loc"] if isinstance(part, str)][-1]
        return await _explain(request, 400, f"Correct the field “{TYPED_FIELDS.get(field, field)}”. {problem['msg']}.")

    @app.exception_handler(HTTPException)
    async def http_error(request: Request, error: HTTPException) -> Response:
        return await _explain(request, error.status_code, f"{error.detail}. Check the address.", keeps_form=False)

    @app.exception_handler(NotSignedIn)
    async def not_signed_in(request: Request, error: NotSignedIn) -> Response:
        if request.method != "GET" or wants_json(request):
            return await _explain(request, 401, str(error) or "You are not signed in. Sign in, and try again.")
        return redirect(request, link("/sign-in", then=address_of(request)))


async def _explain(request: Request, status: int, message: str, keeps_form: bool = True) -> Response:
    if wants_json(request):
        return JSONResponse({"message": message}, status)
    came_from = urlsplit(request.headers.get("referer", ""))
    is_own = came_from.netloc == request.headers.get("host")
    referrer = local_path(f"{came_from.path}?{came_from.query}".rstrip("?")) if is_own else None
    sent: Sequence[tuple[str, object]] = []
    if keeps_form:
        sent = (await request.form() if request.method == "POST" else request.query_params).multi_items()
    return page(
        request,
        "error.html",
        status,
        status=status,
        message=message,
        back=getattr(request.state, "back", referrer),
        fields=sent,
        labels=TYPED_FIELDS,
    )
