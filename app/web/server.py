"""Serves the web pages over HTTP or HTTPS, and refuses to expose them without passwords."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from triptych.app.web.accounts import Accounts
from triptych.app.web.application import create_app
from triptych.app.web.guards import is_loopback
from triptych.app.web.pages import Site
from triptych.config.errors import TriptychError, UsageError
from triptych.warehouse.store import Store


def serve(
    store: Store,
    host: str,
    port: int,
    *,
    certificate: str | None,
    key: str | None,
    plain_http: bool,
    sign_in: bool,
    quota: int,
    window_days: int | None,
    on_listening: Callable[[str], object],
) -> None:
    """Serve until interrupted. `Study.serve` describes the arguments."""
    if bool(certificate) != bool(key) or (certificate and plain_http):
        raise UsageError("--certificate and --key go together, and not with --plain-http")
    if not (is_loopback(host) or certificate or plain_http):
        raise TriptychError(
            f"On {host or 'every address'}, passwords would cross the network unencrypted. "
            "Give --certificate FILE and --key FILE, or --plain-http on a network that you trust."
        )
    accounts = Accounts(store) if sign_in or not is_loopback(host) else None
    if accounts and not accounts.names():
        raise TriptychError(
            "This needs sign-in, and nobody has a password. Give each person one: `triptych serve --set-password NAME`."
        )
    app = create_app(Site(store, quota, accounts, window_days))
    config = uvicorn.Config(app, log_level="warning", ws="none", ssl_certfile=certificate, ssl_keyfile=key)
    try:
        config.load()
    except OSError as error:
        raise TriptychError(
            f"Cannot serve HTTPS with {certificate} and {key}. Give a certificate and its own key, both in PEM format."
        ) from error
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        scheme = "https" if certificate else "http"
        on_listening(f"{scheme}://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise TriptychError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from error
    # Or each answer's body would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
