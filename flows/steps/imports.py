"""The step that imports the new and changed files of a folder."""

from pathlib import Path

from prefect import task

from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.tasks.ingestion.importing import ImportOptions, ImportSource, import_articles
from triptych.tasks.sources.article_files.records import record_files_in
from triptych.warehouse.landing import landed_batches


def import_new_files(run: Run, folder: Path) -> None:
    """Run the `import` task for each new or changed file, the oldest first, so that the later corrects the earlier."""
    files = run.attempt(find_new_files, folder=folder) or []
    run.map(import_file, [{"file": file} for file in files], unit="files", at_once=1)


@task(task_run_name="look in {folder}", **BATCH_OPTIONS)
def find_new_files(folder: Path) -> list[Path]:
    """List the files of a folder that have not been imported as they are now."""
    run = CURRENT_RUN.get()
    landed = set(landed_batches(run.store).values())
    files = record_files_in(folder.expanduser())
    return [file for file in files if ImportSource.of_file(file).mark(run.classifier, ImportOptions()) not in landed]


@task(name="import", task_run_name="import {file}", **BATCH_OPTIONS)
def import_file(file: Path) -> None:
    """Import one file of articles."""
    run = CURRENT_RUN.get()
    report = import_articles(ImportSource.of_file(file), run.classifier, run.store, run.local_workers, ImportOptions())
    run.count(**report.counts)
    run.warn(*report.warnings)
