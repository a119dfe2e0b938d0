"""triptych sample"""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from triptych.app.cli.options import candidate_filters, with_study
from triptych.app.cli.output import say, section
from triptych.app.study import Study
from triptych.config.errors import UsageError
from triptych.config.sampling import STATUSES

if TYPE_CHECKING:
    from triptych.warehouse.samples import Sample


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
def command(study: Study, name: str | None, **options: Any) -> None:
    """Draw a sample of candidates, or show how far the samples have come.

    \b
    triptych sample main --size 300 --stratify year --min-confidence 0.5 --double-share 0.2
    triptych sample main
    """
    source = click.get_current_context().get_parameter_source
    if name and options["size"] is not None:
        _show(sample := study.draw_sample(name, **options))
        say(f"To work through it, run `triptych serve` and choose the sample {sample.name} above the queue.")
    elif any(source(option) != ParameterSource.DEFAULT for option in options):
        raise UsageError("To draw a sample, give it a name and a --size")
    elif samples := study.samples(name):
        for number, sample in enumerate(samples):
            click.echo("\n" * bool(number), nl=False)
            _show(sample)
    else:
        say("This study has no sample yet. `triptych sample NAME --size N` draws one.")


def _show(sample: "Sample") -> None:
    from triptych.tasks.sampling.methods_text import agreement_in_words, design_in_words

    click.secho(f"Sample {sample.name}, of {sample.drawn_at:%Y-%m-%d}", bold=True)
    click.echo(f"{design_in_words(sample)}\n{agreement_in_words(sample)}")
    section("By stratum", sample.strata)
