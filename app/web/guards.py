"""Refuses what another site's page asks of this one, and tells browsers to load nothing from elsewhere."""

from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_BODY = 1_000_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """Tells whether a host's name or address can only mean this machine."""
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guards:
    """Middleware that checks each request's host, origin and size, and adds security headers to its answer."""

    def __init__(self, app: ASGIApp, loopback_only: bool) -> None:
        self.app = app
        self.loopback_only = loopback_only

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuses a request or passes it on, and adds the protective headers to the answer."""

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                # Decided for each request, because a proxy in front may serve the pages over HTTPS.
                if "set-cookie" in headers and _came_over_https(scope):
                    headers["set-cookie"] += "; secure"
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_guarded)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "")
        # A site can point its own name at this machine. With sign-in that gains it nothing: it has no cookie.
        if self.loopback_only and not is_loopback(host if host.endswith("]") else host.rsplit(":", 1)[0]):
            return PlainTextResponse("Open these pages as localhost, or serve them with --sign-in.", 403)
        is_visit = method == "GET" and headers.get("sec-fetch-dest") == "document"
        if _is_foreign(headers, host) and not is_visit:
            return PlainTextResponse("Another site's page made this request, so it was refused.", 403)
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_BODY:
            return PlainTextResponse(f"Send at most {LARGEST_BODY:,} bytes, with a Content-Length.", 413)
        return None


def _came_over_https(scope: Scope) -> bool:
    return scope["scheme"] == "https" or Headers(scope=scope).get("origin", "").startswith("https://")


def _is_foreign(headers: Headers, host: str) -> bool:
    own = (f"http://{host}", f"https://{host}")
    return (
        headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or headers.get("origin", own[0]) not in own
    )
