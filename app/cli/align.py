"""triptych align"""

import click

from triptych.app.cli.options import ALIGNMENT_FLAGS, no_filter_option, with_study
from triptych.app.cli.summary import run_and_summarise
from triptych.app.study import Study


@click.command("align")
@no_filter_option
@with_study(*ALIGNMENT_FLAGS)
def command(study: Study, no_filter: bool) -> None:
    """Find triplets among the stored articles.

    Only the months whose articles or settings have changed are aligned again.
    """
    run_and_summarise(lambda: study.align(no_filter=no_filter), study)
