"""triptych serve"""

import socket
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import with_settings
from triptych.app.cli.output import say
from triptych.config.errors import TriptychError

if TYPE_CHECKING:
    from triptych.app.web.accounts import Accounts
    from triptych.config.settings import Settings

_FILE = click.Path(exists=True, dir_okay=False)


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, people must sign in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
@click.option("--certificate", type=_FILE, help="Serve HTTPS with this certificate chain, in PEM format.")
@click.option("--key", type=_FILE, help="The certificate's private key, in PEM format.")
@click.option("--plain-http", is_flag=True, help="Serve beyond loopback without HTTPS. Passwords go unencrypted.")
@click.option("--quota", default=10, show_default=True, type=click.IntRange(1), help="Triplets wanted a year.")
@click.option("--sign-in", is_flag=True, help="Require passwords on loopback too, as behind a proxy.")
@click.option("--set-password", metavar="NAME", help="Give this person a password, and exit.")
@click.option(
    "--role",
    type=click.Choice(["annotator", "curator", "lead"], case_sensitive=False),
    help="With --set-password or --set-role. Without it the first person is a lead, and later ones are annotators.",
)
@click.option("--set-role", metavar="NAME", help="Give this person the --role, and exit.")
@click.option("--remove-password", metavar="NAME", help="Take this person's password away, and exit.")
@with_settings("window_days")
def command(
    settings: "Settings",
    host: str,
    port: int,
    certificate: str | None,
    key: str | None,
    plain_http: bool,
    quota: int,
    sign_in: bool,
    set_password: str | None,
    role: str | None,
    set_role: str | None,
    remove_password: str | None,
) -> None:
    """Open the web pages, on which people curate, annotate and adjudicate."""
    from triptych.app.web.accounts import Accounts
    from triptych.warehouse.store import Store

    if (set_role and not role) or (role and not (set_password or set_role)):
        raise click.UsageError("--role goes with --set-password NAME or --set-role NAME, and --set-role needs it")
    if bool(certificate) != bool(key) or (certificate and plain_http):
        raise click.UsageError("--certificate and --key go together, and not with --plain-http")
    store = Store.open(settings.data_dir)
    if set_password or set_role or remove_password:
        _change_accounts(Accounts(store), set_password, set_role, role, remove_password)
        return

    import uvicorn

    from triptych.app.web.application import create_app
    from triptych.app.web.guards import is_loopback
    from triptych.app.web.pages import Site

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
    app = create_app(Site(store, quota, accounts, settings.window_days))
    config = uvicorn.Config(app, log_level="warning", ws="none", ssl_certfile=certificate, ssl_keyfile=key)
    try:
        config.load()
    except OSError as error:
        raise TriptychError(
            f"Cannot serve HTTPS with {certificate} and {key}. Give a certificate and its own key, both in PEM format."
        ) from error
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        scheme = "https" if certificate else "http"
        click.echo(f"{scheme}://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        say("Open that address in a browser. Ctrl-C stops the server.")
        uvicorn.Server(config).run([listener])


def _change_accounts(
    accounts: "Accounts", set_password: str | None, set_role: str | None, role: str | None, to_remove: str | None
) -> None:
    from triptych.tasks.curation.deciding import person_name

    if set_password:
        name = accounts.stored_name(person_name(set_password))
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
        accounts.set_password(name, password, role)
        say(f"{name} can sign in, with the role {accounts.role(name)}.")
    if set_role and role:
        name = accounts.stored_name(person_name(set_role))
        accounts.set_role(name, role)
        say(f"{name} has the role {role}.")
    if to_remove:
        name = accounts.stored_name(person_name(to_remove))
        accounts.remove(name)
        say(f"{name} can no longer sign in.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise TriptychError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from error
    # Or each answer's body would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
