"""triptych demo"""

import shlex
import shutil
import sys
from pathlib import Path

import click

from triptych.app.cli.options import with_study
from triptych.app.cli.summary import run_and_summarise
from triptych.app.study import Study

DEMO_FOLDER = Path("triptych-demo")
FIRST_QUERY = "select rank, round(confidence, 2) as confidence, fox_title from candidates order by rank limit 5"
FIRST_RUN = "--from 2017-03-01 --to 2017-03-31 --panels fox,npr,hpo --triplets 10 --max-requests 600"


@click.command("demo")
@with_study()
def command(study: Study) -> None:
    """Run the pipeline on invented articles, with no network.

    They go to ./triptych-demo rather than ./data, unless you name a folder. They never share one with real articles.
    """
    from triptych.flows.runtime.launch import Launcher

    given = study.settings
    folder = (given.data_dir if "data_dir" in given.model_fields_set else DEMO_FOLDER).expanduser()
    # The sample is written for the defaults, so a study's outlets, limits, model and cluster do not apply.
    study.settings = type(given).model_construct(data_dir=folder, workers=given.workers)
    with Launcher() as launcher:
        from triptych.app.demo.sample import SAMPLE_WARC
        from triptych.warehouse.study import prepare_study

        prepare_study(study.settings, is_demo=True)
        click.echo("The demo's articles are invented: no outlet published them, and their people do not exist.\n")

        from triptych.flows.pipeline import read_archives

        sample = [str(SAMPLE_WARC)]
        run_and_summarise(lambda: launcher.run(read_archives, sample, settings=study.settings, is_demo=True), study)
    _print_next_steps(folder)


def _print_next_steps(folder: Path) -> None:
    study = "study" if folder.resolve() == Path("data").resolve() else "data"
    steps = {
        "See what the warehouse holds": ["status", "--data-dir", str(folder)],
        "Query it": ["sql", "--data-dir", str(folder), FIRST_QUERY],
        "Curate and annotate in the browser": ["serve", "--data-dir", str(folder)],
        "Find real triplets in Common Crawl, in a folder apart from the invented ones": (
            ["run", "--data-dir", study, *FIRST_RUN.split()]
        ),
    }
    click.secho("\nWhat to type next", bold=True)
    for purpose, arguments in steps.items():
        click.echo(f"{purpose}:\n  {shlex.join([_program(), *arguments])}")


def _program() -> str:
    """The bare name only where the shell would find this very program by it."""
    on_path = shutil.which("triptych")
    return "triptych" if on_path and Path(on_path).resolve() == Path(sys.argv[0]).resolve() else sys.argv[0]
