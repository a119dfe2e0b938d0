"""The step that imports the new and changed files of a folder."""

from pathlib import Path

from prefect import task

from triptych.config.errors import TriptychError
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.tasks.ingestion.import_sources import ImportOptions, ImportSource
from triptych.tasks.ingestion.importing import import_articles
from triptych.warehouse.landing import landed_batches


def import_new_files(run: Run, folder: Path) -> None:
    """Run the `import` task. One task takes all the files, since a download can be thousands of one article each."""
    run.attempt(import_folder, folder=folder)


@task(name="import", task_run_name="import {folder}", **BATCH_OPTIONS)
def import_folder(folder: Path) -> None:
    """Import a folder's new and changed files, the oldest first. The task fails if one of them cannot be used."""
    run = CURRENT_RUN.get()
    if not folder.expanduser().is_dir():
        raise TriptychError(f"There is no folder {folder}. Check the path.")
    source, landed = ImportSource.of_paths([folder.expanduser()]), set(landed_batches(run.store).values())
    report = import_articles(source, run.classifier, run.store, run.local_workers, ImportOptions(), landed)
    run.count(**+report.counts)
    run.warn(*report.warnings)
    if report.failures:
        raise TriptychError(report.failures[0])
