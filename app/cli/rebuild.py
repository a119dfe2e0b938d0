"""triptych rebuild"""

from pathlib import Path

import click

from triptych.app.cli.options import CRAWL_FLAGS, with_study
from triptych.app.cli.output import section, warn
from triptych.app.study import Study


@click.command("rebuild")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@with_study(*CRAWL_FLAGS)
def command(study: Study, file: Path) -> None:
    """Rebuild a corpus from `export --no-text`, through Common Crawl's index.

    A new data folder takes the sender's settings, from the study file that came with the export. It restores each
    approved triplet whose three texts come back as they were, and lists the articles that are missing, differ or
    are of an outlet that has withdrawn. A rerun within 30 days asks for nothing that it has.
    """
    rebuilt = study.rebuild(file)
    for name, count in sorted(rebuilt.counts.items()):
        click.echo(f"{name.replace('_', ' ').capitalize()}: {count:,}")
    section("Not rebuilt", [{"problem": problem, "url": url} for url, problem in rebuilt.problems.items()])
    if "withdrawn" in rebuilt.problems.values():
        warn(
            "Some articles are of an outlet that has withdrawn from Common Crawl, so they were not looked for. "
            "Add your own licensed copies with `triptych import --replace`, and rebuild again."
        )
    if set(rebuilt.problems.values()) - {"withdrawn"}:
        warn(
            "Some articles are not in the index, or their text has changed. "
            "Add your own copies with `triptych import --replace`, or widen --look-ahead-months, and rebuild again."
        )
