"""A folder of files to import, as a source for scheduled runs."""

from dataclasses import dataclass
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.importing.articles import import_articles
from triptych.tasks.importing.inputs import ImportOptions, ImportSource
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.source import Source
from triptych.warehouse.batches import saved_batches


@dataclass(frozen=True)
class ImportFolder(Source):
    name = "import"

    folder: Path

    def gather(self, run: Run) -> None:
        """One task takes all the files, since a download can be thousands of one article each."""
        run.attempt(f"import {self.folder}", lambda: self._import(run))

    def _import(self, run: Run) -> None:
        """Import the new and changed files, the oldest first, and then fail if one of them could not be used."""
        if not (folder := self.folder.expanduser()).is_dir():
            raise TriptychError(f"There is no folder {self.folder}. Check the path.")
        source, saved = ImportSource.of_paths([folder]), set(saved_batches(run.store).values())
        report = import_articles(source, run.processor, run.store, run.local_workers, ImportOptions(), saved)
        run.count(**+report.counts)
        run.warn(*report.warnings)
        if report.failures:
            raise TriptychError(report.failures[0])
