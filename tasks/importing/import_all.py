"""Imports whatever a user brings: articles in files or tables, BASIL releases, and lists of leanings."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Protocol

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.settings import Settings
from triptych.tasks.basil.files import is_release
from triptych.tasks.curation.leaning_files import holds_leanings, import_leanings
from triptych.tasks.importing.articles import import_articles
from triptych.tasks.importing.inputs import ImportOptions, ImportSource
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.runs.versions import versions
from triptych.tasks.sources.article_files.columns import ARTICLE_COLUMNS
from triptych.tasks.sources.article_files.files import TABLE_SUFFIXES, files_at, is_collection, suffix_of
from triptych.tasks.sources.article_files.formats import FORMATS
from triptych.tasks.workers.local import LocalWorkers
from triptych.warehouse.publishing import publish_or_warn
from triptych.warehouse.runs import RunRequest, recorded_run
from triptych.warehouse.study import intended_study, save_study

logger = logging.getLogger(__name__)


class ImportResult(Protocol):
    """What the reports on articles, on a release and on leanings have in common."""

    @property
    def summary(self) -> str: ...

    @property
    def counts(self) -> Mapping[str, int]: ...

    @property
    def warnings(self) -> Sequence[str]: ...


def import_all(
    settings: Settings,
    given: Sequence[Path | pa.Table],
    options: ImportOptions,
    on_report: Callable[[ImportResult], object],
) -> list[ImportResult]:
    """Import articles, then releases, then leanings, which need the releases' entities."""
    paths = [each for each in given if isinstance(each, Path)]
    if absent := next((path for path in paths if not path.exists()), None):
        raise TriptychError(f"There is no file {absent}. Check the path.")
    ARTICLE_COLUMNS.choosing(options.columns)  # A mistake in them is told before anything is stored.
    release_paths = list(filter(is_release, paths))
    leanings = [path for path in paths if not options.columns and path.is_file() and holds_leanings(path)]
    others = {*release_paths, *leanings}
    articles = list(_sources([each for each in given if not isinstance(each, Path) or each not in others]))
    study = intended_study(settings, adds_articles=bool(articles or release_paths))
    processor, releases = ArticleProcessor(study), {}
    if release_paths:
        from triptych.tasks.basil.importing import import_release
        from triptych.tasks.basil.reading import read_release

        releases = {path: read_release(path, study) for path in release_paths}
    store = save_study(settings.data_dir, study)

    def reports() -> Iterator[ImportResult]:
        with closing(LocalWorkers(settings.workers, store.folder)) as workers:
            for source, is_named in articles:
                yield (report := import_articles(source, processor, store, workers, options))
                if is_named and report.failures:
                    raise TriptychError(f"Not all of the {source.name} were imported. {report.failures[0]}")
        for path, triplets in releases.items():
            yield import_release(path, triplets, processor, store)
        for path in leanings:
            yield import_leanings(path, store)

    store.require_writable()
    done = []
    try:
        with recorded_run(
            store, RunRequest("import", {"files": paths}), settings, study, versions(processor)
        ) as record:
            for report in reports():
                record.counts.update(report.counts)
                for warning in report.warnings:
                    logger.warning(warning)
                on_report(report)
                done.append(report)
    finally:
        publish_or_warn(store)
    return done


def _sources(given: Sequence[Path | pa.Table]) -> Iterator[tuple[ImportSource, bool]]:
    """Yield each source, and whether the user named its files one by one.

    A pattern such as *.DOCX names thousands of files of one document each, so such files make one source together.
    """

    def is_loose(each: Path | pa.Table) -> bool:
        return isinstance(each, Path) and not is_collection(each) and suffix_of(each.name) not in TABLE_SUFFIXES

    for are_loose, group in groupby(given, is_loose):
        if are_loose:
            yield ImportSource.of_paths(list(group)), True
            continue
        for each in group:
            if isinstance(each, Path) and is_collection(each):
                _require_files(each)
            yield ImportSource.of_paths([each]) if isinstance(each, Path) else ImportSource.of_table(each), False


def _require_files(collection: Path) -> None:
    errors: list[TriptychError] = []
    with closing(files_at(collection, errors.append)) as files:
        if not next(files, None):
            nothing = f"{collection} is not a BASIL release, and holds no file of articles: {FORMATS}. Check the path."
            raise errors[0] if errors else TriptychError(nothing)
