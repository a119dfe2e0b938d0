"""The commands for curators: sample, serve and decide."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from triptych.app.cli.options import candidate_filters, one_of, with_study
from triptych.app.cli.output import say, section, terminal_safe
from triptych.app.study import Study
from triptych.config.errors import UsageError
from triptych.config.sampling import STATUSES

if TYPE_CHECKING:
    from triptych.warehouse.samples import Sample

_FILE = click.Path(exists=True, dir_okay=False)


@click.command("sample")
@click.argument("name", required=False)
@click.option("--size", type=int, metavar="N", help="Draw a sample of this many candidates.")
@click.option("--seed", type=int, default=1, metavar="N", help="The seed of the draw. [default: 1]")
@click.option("--stratify", multiple=True, metavar="LIST", help="By year or month, by confidence, or year,confidence.")
@click.option("--equal", is_flag=True, help="Take as many from each stratum, and not in proportion to its size.")
@click.option(
    "--one-per-event/--several-per-event",
    default=True,
    help="Draw from each event's best candidate, or from each first article's. [default: one]",
)
@click.option("--double-share", type=float, default=0, metavar="N", help="The share for two curators, such as 0.2.")
@candidate_filters(*STATUSES)
@with_study()
def sample(study: Study, name: str | None, **options: Any) -> None:
    """Draw a sample of candidates, or show how far the samples have come.

    \b
    triptych sample main --size 300 --stratify year --min-confidence 0.5 --double-share 0.2
    triptych sample main
    """
    source = click.get_current_context().get_parameter_source
    if name and options["size"] is not None:
        _print_sample(drawn := study.sample(name, **options))
        say(f"To work through it, run `triptych serve` and choose the sample {drawn.name} above the queue.")
    elif any(source(option) != ParameterSource.DEFAULT for option in options):
        raise UsageError("To draw a sample, give it a name and a --size")
    elif samples := study.samples(name):
        for number, each in enumerate(samples):
            click.echo("\n" * bool(number), nl=False)
            _print_sample(each)
    else:
        say("This study has no sample yet. `triptych sample NAME --size N` draws one.")


def _print_sample(sample: "Sample") -> None:
    from triptych.tasks.sampling.methods_text import agreement_in_words, design_in_words

    click.secho(f"Sample {sample.name}, of {sample.drawn_at:%Y-%m-%d}", bold=True)
    click.echo(f"{design_in_words(sample)}\n{agreement_in_words(sample)}")
    section("By stratum", sample.strata)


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
    type=one_of("annotator", "curator", "lead"),
    help="With --set-password or --set-role. Without it the first person is a lead, and later ones are annotators.",
)
@click.option("--set-role", metavar="NAME", help="Give this person the --role, and exit.")
@click.option("--remove-password", metavar="NAME", help="Take this person's password away, and exit.")
@with_study("window_days")
def serve(
    study: Study, set_password: str | None, role: Any, set_role: str | None, remove_password: str | None, **options: Any
) -> None:
    """Open the web pages, on which people curate, annotate and adjudicate."""
    if (set_role and not role) or (role and not (set_password or set_role)):
        raise click.UsageError("--role goes with --set-password NAME or --set-role NAME, and --set-role needs it")
    if set_password:
        study.accounts()  # Refuses a wrong folder before the password is typed.
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
        account = study.set_password(set_password, password, role)
        say(f"{account.name} can sign in, with the role {account.role}.")
    if set_role:
        say(f"{study.set_role(set_role, role).name} has the role {role}.")
    if remove_password:
        say(f"{study.remove_password(remove_password).name} can no longer sign in.")
    if not (set_password or set_role or remove_password):
        study.serve(**options, on_listening=_print_address)


def _print_address(address: str) -> None:
    click.echo(address)
    say("Open that address in a browser. Ctrl-C stops the server.")


@click.command("decide")
@click.argument("candidate_id", required=False)
@click.argument("action", type=one_of("approve", "reject", "undo"), required=False)
@click.option("--file", metavar="FILE", help="A table of decisions, which is stored whole or not at all.")
@click.option("--by", metavar="NAME", help="Who decides. With --file, who decided the rows that name nobody.")
@click.option("--reason", metavar="TEXT", help="Why.")
@click.option("--event", metavar="TEXT", help="The main event of an approved triplet.")
@click.option(
    "--entity",
    "entities",
    multiple=True,
    metavar="NAME[=LEANING][@OUTLET,...]",
    help="A main entity of an approved triplet: of all its articles, unless you name outlets or panels. Repeatable.",
)
@with_study()
def decide(
    study: Study, candidate_id: str | None, action: Any, file: str | None, by: str | None, **options: Any
) -> None:
    """Approve or reject a candidate, or undo that; or import a table of decisions.

    \b
    triptych decide 3f2a9c1e5b7d4a60 approve --by Ada --event "The Senate passes the budget" \\
        --entity "Maren Voss=liberal" --entity "Dale Okafor=conservative@fox,nyt"
    triptych decide --file decisions.csv --by Ada
    """
    if file and not (candidate_id or any(options.values())):
        click.echo(study.import_decisions(file, by=by))
    elif candidate_id and action and by is not None and not file:
        click.echo(terminal_safe(str(study.decide(candidate_id, action, by=by, **options))))
    else:
        raise UsageError("Give a candidate's id, an action and --by; or give --file, with nothing but --by")
