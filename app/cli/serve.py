"""triptych serve"""

import socket
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import with_settings
from triptych.app.cli.output import say
from triptych.config.errors import TriptychError

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.warehouse.store import Store


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address beyond loopback requires sign-in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
@click.option("--quota", default=10, show_default=True, type=click.IntRange(1), help="Triplets wanted a year.")
@click.option("--sign-in", is_flag=True, help="Require passwords on loopback too, as behind a proxy.")
@click.option("--set-password", metavar="NAME", help="Give this person a password, and exit.")
@click.option("--remove-password", metavar="NAME", help="Take this person's password away, and exit.")
@with_settings("window_days")
def command(
    settings: "Settings",
    host: str,
    port: int,
    quota: int,
    sign_in: bool,
    set_password: str | None,
    remove_password: str | None,
) -> None:
    """Open the web pages, on which people judge candidates."""
    from triptych.warehouse.store import Store

    store = Store.open(settings.data_dir)
    if set_password or remove_password:
        _change_passwords(store, set_password, remove_password)
        return

    import uvicorn

    from triptych.app.web.accounts import Accounts
    from triptych.app.web.application import create_app
    from triptych.app.web.guards import is_loopback
    from triptych.app.web.site import Site
    from triptych.warehouse.curation.articles import outlet_names
    from triptych.warehouse.study import intended_study

    accounts = Accounts(store) if sign_in or not is_loopback(host) else None
    if accounts and not accounts.hashes():
        raise TriptychError(
            "This needs sign-in, and nobody has a password. Give each person one: `triptych serve --set-password NAME`."
        )
    with store.reading() as session:
        names = outlet_names(session)
    study = intended_study(settings)
    domains = tuple(each for outlet in study.outlets for each in outlet.domains)
    site = Site(store, names, study.rules.window_days, quota, accounts, domains)
    server = uvicorn.Server(uvicorn.Config(create_app(site), log_level="warning", ws="none"))
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        click.echo(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        say("Open that address in a browser. Ctrl-C stops the server.")
        server.run([listener])


def _change_passwords(store: "Store", to_set: str | None, to_remove: str | None) -> None:
    from triptych.app.web.accounts import Accounts
    from triptych.tasks.curation.deciding import person_name

    if to_set:
        name = person_name(to_set)
        Accounts(store).set_password(
            name, click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
        )
        say(f"{name} can sign in.")
    if to_remove:
        Accounts(store).remove(person_name(to_remove))
        say(f"{to_remove} can no longer sign in.")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise TriptychError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port.") from error
    # Or each answer's body would wait 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
