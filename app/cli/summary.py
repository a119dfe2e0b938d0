"""What is printed when a run ends."""

from collections.abc import Callable
from itertools import groupby, islice
from operator import itemgetter
from typing import TYPE_CHECKING

import click

from triptych.app.cli.output import plain, section
from triptych.app.messages import warnings_last
from triptych.app.study import Study
from triptych.config.errors import TransientError

if TYPE_CHECKING:
    from triptych.flows.outcome import Outcome

BEST_SHOWN = 3


def run_and_summarise(flow: Callable[[], "Outcome"], study: Study) -> None:
    """Run a flow, and print what it did, also when some of its work failed."""
    with warnings_last():
        try:
            outcome = flow()
        except TransientError as error:
            if (partial := getattr(error, "outcome", None)) and partial.counts:
                _print_summary(partial, study)
            raise
        _print_summary(outcome, study)


def _print_summary(outcome: "Outcome", study: Study) -> None:
    from triptych.warehouse.publishing import published_path
    from triptych.warehouse.store import Store

    done = ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in outcome.counts.items())
    click.echo(f"This run: {done or 'nothing was new'}.")
    section("Funnel", outcome.summary.funnel)
    if best := outcome.summary.best_candidates:
        click.secho("\nBest candidates", bold=True)
    for candidate_id, rows in islice(groupby(best, itemgetter("candidate_id")), BEST_SHOWN):
        articles = list(rows)
        wire = ", wire copy" if articles[0]["is_wire_copy"] else ""
        click.echo(f"{candidate_id}  confidence {articles[0]['confidence']:.2f}{wire}")
        for article in articles:
            click.echo(f"  {article['outlet']}  {article['published_on']}  {plain(article['title'])}")
    click.echo(f"\nWarehouse: {published_path(Store(study.settings.data_dir))}")
