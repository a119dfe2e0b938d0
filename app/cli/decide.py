"""triptych decide"""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from triptych.app.cli.options import with_settings
from triptych.app.cli.output import plain

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.warehouse.curation.decisions import Members
    from triptych.warehouse.session import Session


@click.command("decide")
@click.argument("candidate_id")
@click.argument("action", type=click.Choice(["approve", "reject", "undo"], case_sensitive=False))
@click.option("--by", required=True, metavar="NAME", help="Who decides.")
@click.option("--reason", metavar="TEXT", help="Why.")
@click.option("--event", metavar="TEXT", help="The main event of an approved triplet.")
@click.option(
    "--entity",
    "entities",
    multiple=True,
    metavar="NAME[=LEANING][@OUTLET,...]",
    help="A main entity of an approved triplet: of all its articles, unless you name outlets. Repeat it for more.",
)
@with_settings()
def command(
    settings: "Settings",
    candidate_id: str,
    action: str,
    by: str,
    reason: str | None,
    event: str | None,
    entities: tuple[str, ...],
) -> None:
    """Approve or reject a candidate, or undo that.

    \b
    triptych decide 3f2a9c1e5b7d4a60 approve --by Ada --event "The Senate passes the budget" \\
        --entity "Maren Voss=liberal" --entity "Dale Okafor=conservative@fox,nyt"
    """
    from triptych.tasks.curation.deciding import approve_stored, person_name
    from triptych.warehouse.curation.decisions import DONE, members_of, reject, undo
    from triptych.warehouse.curation.descriptions import description_of
    from triptych.warehouse.curation.people import known_name
    from triptych.warehouse.publishing import publish
    from triptych.warehouse.store import Store

    if (event or entities) and action != "approve":
        raise click.UsageError("--event and --entity go with approve")
    by = person_name(by)
    store = Store.open(settings.data_dir)
    with store.writing() as session:
        by = known_name(session, by)
        members = members_of(session, candidate_id.strip().lower())
        if action == "approve":
            approve_stored(session, members, by, reason=reason)
        elif action == "reject":
            reject(session, members, by, reason)
        else:
            undo(session, members, by, reason)
        stored = ""
        if event or entities:
            _describe(session, members, event, entities, by)
            stored = f" {description_of(session, members.candidate_id)}"
    click.echo(plain(f"{members.candidate_id} {DONE[action]} by {by}.{stored}"))
    publish(store)


def _describe(session: "Session", members: "Members", event: str | None, entities: tuple[str, ...], by: str) -> None:
    """What is not given stays as it was."""
    from triptych.warehouse.curation.descriptions import MainEntity, describe, description_of
    from triptych.warehouse.migrations import outlet_keys

    article_ids = dict(zip(outlet_keys(session), members, strict=True))

    def parsed(typed: str) -> MainEntity:
        entity, _, named = typed.partition("@")
        name, _, leaning = map(str.strip, entity.partition("="))
        outlets = named.lower().replace(",", " ").split() or list(article_ids)
        if not name or set(outlets) - set(article_ids):
            raise click.UsageError(f"--entity {typed!r} needs a name, and after any @ some of {', '.join(article_ids)}")
        return MainEntity(name, [article_ids[outlet] for outlet in outlets], leaning.lower() or None)

    old = description_of(session, members.candidate_id)
    new = replace(old, main_event=event or old.main_event, entities=list(map(parsed, entities)) or old.entities)
    if new != old:
        describe(session, members.candidate_id, new, by)
