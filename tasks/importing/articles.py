"""Imports one source of the user's own articles, from its records to the warehouse."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.config.revisions import code_revision
from triptych.tasks.importing.inputs import ImportOptions, ImportPart, ImportSource
from triptych.tasks.importing.report import ImportReport, left_out_warnings, nothing_usable
from triptych.tasks.ingestion.incoming import Origin, ReadyArticle
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.article_files.articles import ArticleRows, UnusableRow
from triptych.tasks.sources.article_files.columns import ARTICLE_COLUMNS
from triptych.tasks.sources.article_files.files import NoArticles
from triptych.tasks.sources.article_files.formats import file_records
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.workers.protocol import Workers, workers_for
from triptych.warehouse.batches import BatchMark, mark_files, save_imported
from triptych.warehouse.connection import ROW_GROUP_SIZE
from triptych.warehouse.store import Store

BATCH_ARTICLES = ROW_GROUP_SIZE // 2
# Saving less than a row group at a time would compress its texts again with each batch.
_BATCHES_LANDED_TOGETHER = 2
_ARTICLES_PER_SECOND = 1000

# How corpora such as NELA-GT and NOW blank out words, for the sake of copyright.
_MASKED_WORDS = "@ @ @ @"

_BEST_OUTCOME_FIRST = ("added", "replaced", "unchanged", "shorter")
_SHORTER = "a fuller copy is stored, and stays whole; give --replace to store this shorter one in its place"


def import_articles(
    source: ImportSource,
    processor: ArticleProcessor,
    store: Store,
    workers: Workers,
    options: ImportOptions,
    saved: Collection[BatchMark] | None = None,
) -> ImportReport:
    """Classify and store every usable row, and report what became of each.

    If `saved` is given, the files with those marks are passed over, and finding no new article is not an error.
    """
    reading = _Reading(source, processor, options, saved or ())
    outcomes: dict[tuple[str, str], tuple[str, str, int]] = {}
    """By file and id: the outcome, the outlet and the line."""
    with progress_bar(f"Import {Path(source.name).name}", "articles") as bar:
        for rows in _landings(_classified(reading.articles(), processor, workers)):
            for row in save_imported(store, rows):
                key, new = (row["file"], row["article_id"]), (row["outcome"], row["outlet"], row["line"])
                if key not in outcomes or _BEST_OUTCOME_FIRST.index(new[0]) < _BEST_OUTCOME_FIRST.index(
                    outcomes[key][0]
                ):
                    outcomes[key] = new
            bar.update(len(rows))
    report = reading.report
    if not outcomes and saved is None:
        raise nothing_usable(report, processor.outlets)
    for (place, _), (outcome, outlet, line) in outcomes.items():
        file = reading.files[place]
        file.counts[outlet, "imported"] += 1
        report.outcomes[outcome] += 1
        if outcome == "shorter":
            report.left_out.append(UnusableRow(line, _SHORTER, file.name))
    if marked := {file.mark: +file.counts for file in reading.files.values() if file.is_done}:
        mark_files(store, marked)
    if reading.files:
        report.warnings += left_out_warnings(source.name, report.left_out, store.data_dir, processor.outlets)
    report.warnings += report.file_warnings()
    return report


@dataclass
class _File:
    name: str
    mark: BatchMark
    counts: Counter[tuple[str | None, str]] = field(default_factory=Counter)
    """The funnel's, by outlet and outcome."""
    is_done: bool = False


class _Reading:
    """Reads the files of a source in turn, and notes in the report what cannot be used."""

    def __init__(
        self, source: ImportSource, processor: ArticleProcessor, options: ImportOptions, saved: Collection[BatchMark]
    ) -> None:
        self._source, self._options, self._saved = source, options, saved
        self._columns, self._publications = ARTICLE_COLUMNS.choosing(options.columns), Publications(processor.outlets)
        names = [each.other_names for each in processor.outlets]
        readers = code_revision(ArticleRows.__module__, file_records.__module__)
        self._rules = fingerprint(processor.revisions, readers, options, names)
        self.report = ImportReport(source.name)
        self.files: dict[str, _File] = {}

    def articles(self) -> Iterator[tuple[ReadyArticle, Origin]]:
        for part in self._source.parts(self._fail):
            try:
                # A file that is edited keeps its key and gets a new revision.
                mark = BatchMark(f"import:{part.place}", fingerprint(part.content_hash(), self._rules))
                if mark not in self._saved and part.place not in self.files:
                    self.files[part.place] = _File(part.name, mark)
                    yield from self._articles_of(part, self.files[part.place])
            except TriptychError as error:
                self._fail(error)
            except OSError as error:
                self._fail(TriptychError(f"Cannot read {part.name}: {error.strerror}. Check that you may open it."))

    def _articles_of(self, part: ImportPart, file: _File) -> Iterator[tuple[ReadyArticle, Origin]]:
        origin = Origin("import", None, part.place, file.mark.revision, self._options.replace)
        records = partial(part.records, self._columns, self._publications)
        rows, usable = ArticleRows(part.name, records, self._publications, self._options.date_order), 0
        earlier, masked = len(self.report.left_out), 0
        try:
            for row in rows:
                if isinstance(row, ReadyArticle):
                    usable += 1
                    masked += _MASKED_WORDS in row.text
                    yield row, origin
                if problem := row if isinstance(row, UnusableRow) else _repetition(row, part.name):
                    self.report.left_out.append(problem)
                    file.counts[None, "unusable_row"] += 1
        except NoArticles as error:
            if self._source.is_single:
                raise
            self.report.files_without_articles.append(str(error))
        unusable = sum(not row.publication for row in self.report.left_out[earlier:])
        # One page or document that cannot be used is no more than one bad row of a table.
        file.is_done = bool(usable) or unusable <= 1
        if not file.is_done and not self._source.is_single:
            self._fail(TriptychError(f"No row of {part.name} can be used. Correct the file, or remove it."))
        self.report.warnings += sorted(part.warnings)
        if masked:
            self.report.warnings.append(
                f"{part.name} has masked texts: in {masked:,} of its {usable:,} articles, runs of words are replaced "
                'by "@". They can be aligned, but their sentences are not whole. Import the full texts before you '
                "annotate or compare them."
            )
        if rows.days.short_year:
            written, day = rows.days.short_year
            self.report.warnings.append(
                f"{part.name} has years of two digits, each read as the latest such year: {written} is {day}. "
                "If that is wrong, write the years in full and import it again."
            )

    def _fail(self, error: TriptychError) -> None:
        if self._source.is_single:
            raise error
        self.report.failures.append(str(error))


def _repetition(row: ReadyArticle, file: str) -> UnusableRow | None:
    if not row.repeats_line:
        return None
    first = f"document {row.repeats_line}" if row.medium else f"the article of line {row.repeats_line}"
    return UnusableRow(row.line, f"it repeats {first}, and the fuller of them is used", file, bool(row.medium))


def _classified(
    articles: Iterator[tuple[ReadyArticle, Origin]], processor: ArticleProcessor, workers: Workers
) -> Iterator[pa.Table]:
    """Classify a few batches at once, and yield them in their order. Small files share a batch."""
    with ThreadPoolExecutor(workers.size) as threads:
        pending: deque[Future[pa.Table]] = deque()
        for number, batch in enumerate(iter(lambda: list(islice(articles, BATCH_ARTICLES)), [])):
            # The size of a source is not known ahead, so what has been read stands for it.
            caller = workers_for(number * BATCH_ARTICLES / _ARTICLES_PER_SECOND, workers)
            pending.append(threads.submit(partial(caller.call, processor.rows, batch)))
            if len(pending) > workers.size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _landings(batches: Iterator[pa.Table]) -> Iterator[pa.Table]:
    """Join batches for saving. A later file's copy of an article is saved after the earlier, so that it corrects it."""
    while joined := list(islice(batches, _BATCHES_LANDED_TOGETHER)):
        table = pa.concat_tables(joined)
        if len(set(table["source_file"].to_pylist())) == 1:
            yield table
            continue
        files_with: defaultdict[str, dict[str, int]] = defaultdict(dict)
        landings: defaultdict[int, list[int]] = defaultdict(list)
        for number, row in enumerate(table.select(["article_id", "source_file", "own_day", "medium"]).to_pylist()):
            # A corrected row that has no address has a new id, but still its opening.
            is_known_by_id = row["medium"] or not row["own_day"]
            files = files_with[row["article_id"] if is_known_by_id else table["text"][number].as_py()[:40]]
            landings[files.setdefault(row["source_file"], len(files))].append(number)
        yield from map(table.take, landings.values())
