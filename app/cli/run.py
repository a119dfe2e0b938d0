"""triptych run"""

from datetime import datetime
from typing import TYPE_CHECKING, Any

import click

from triptych.app.cli.options import CRAWL_FLAGS, DAY, no_filter_option, with_study
from triptych.app.cli.output import section
from triptych.app.cli.summary import run_and_summarise
from triptych.app.messages import warnings_last
from triptych.app.study import Study
from triptych.tasks.sources.registry import DEFAULT_SOURCE, source_choices

if TYPE_CHECKING:
    from triptych.config.settings import Settings
    from triptych.tasks.sources.source import Estimate


@click.command("run")
@click.option("--from", "start", type=DAY, metavar="YYYY-MM-DD", help="The first day of publication.")
@click.option("--to", "end", type=DAY, metavar="YYYY-MM-DD", help="The last day of publication, included.")
@click.option(
    "--source",
    type=click.Choice(list(source_choices()), case_sensitive=False),
    help="; ".join(f"{name} {entry.help}" for name, entry in source_choices().items())
    + f". [default: {DEFAULT_SOURCE}]",
)
@click.option(
    "--warc", multiple=True, metavar="FILE|FOLDER|URL ...", help="Read these WARC, ARC or WACZ files instead."
)
@click.option("--triplets", type=click.IntRange(1), metavar="N", help="Stop at N confident candidates, spread evenly.")
@click.option("--max-requests", type=click.IntRange(1), metavar="N", help="Make at most N requests to the archive.")
@click.option("--go-on", is_flag=True, default=None, help="At a terminal, go on even if a panel has no articles.")
@click.option("--dry-run", is_flag=True, help="Print the requests, bytes and time to expect, and fetch no page.")
@click.option("--refetch", is_flag=True, help="Fetch again the CC-MAIN pages that were read with other rules.")
@no_filter_option
@click.argument("more_warcs", nargs=-1, metavar="")
@with_study(*CRAWL_FLAGS)
def command(
    study: Study,
    start: datetime | None,
    end: datetime | None,
    source: str | None,
    warc: tuple[str, ...],
    more_warcs: tuple[str, ...],
    dry_run: bool,
    refetch: bool,
    no_filter: bool,
    triplets: int | None,
    max_requests: int | None,
    go_on: bool | None,
) -> None:
    """Crawl, then align. A rerun does only what is missing.

    \b
    triptych run --from 2017-03-01 --to 2017-03-31 --panels fox,npr,hpo --triplets 10 --max-requests 600
    triptych run --warc crawls/ extra.warc.gz
    """
    if more_warcs and not warc:
        raise click.UsageError(f"Put --warc before {more_warcs[0]}")
    if warc and source:
        raise click.UsageError("Give --warc or --source, not both")
    if not warc and not (start and end):
        raise click.UsageError("Give --from and --to, or --warc")
    options: dict[str, Any] = {"source": source or DEFAULT_SOURCE, "warc": [*warc, *more_warcs]}
    options |= {"no_filter": no_filter, "refetch": refetch}
    if dry_run:
        with warnings_last():
            _print_estimate(study.estimate(start, end, **options), study.settings, triplets or 10, max_requests)
    else:
        options |= {"triplets": triplets, "max_requests": max_requests, "go_on": go_on}
        run_and_summarise(lambda: study.run(start, end, **options), study)


def _print_estimate(estimate: "Estimate", settings: "Settings", triplets: int, max_requests: int | None) -> None:
    from humanize import naturalsize, precisedelta

    from triptych.tasks.sources.source import DOWNLOAD_BYTES_PER_SECOND

    def time(work: "Estimate") -> str:
        return precisedelta(round(work.seconds(settings.archive_rate)), format="%d")

    click.echo(f"Requests: {estimate.requests:,}\nBytes:    {naturalsize(estimate.bytes)}")
    click.echo(
        f"Time:     about {time(estimate)}, at {settings.archive_rate:g} requests "
        f"and up to {naturalsize(DOWNLOAD_BYTES_PER_SECOND)} a second"
    )
    if estimate.has_triplets and estimate.requests:
        first = estimate.for_the_first(triplets)
        click.echo(
            f"\nThe first {triplets:,} triplets (--triplets {triplets}): about {first.requests:,} requests "
            f"and {time(first)}, if these days are like those of the simulation."
        )
    if max_requests and max_requests < estimate.requests:
        click.echo(f"--max-requests {max_requests} stops it after about {time(type(estimate)(max_requests, 0))}.")
    section("Listed captures", estimate.listed)
