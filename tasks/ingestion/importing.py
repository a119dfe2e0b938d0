"""One file or table of the user's own articles, from records to the warehouse."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from hashlib import file_digest, sha256
from itertools import islice
from pathlib import Path

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.ingestion.classifier import Classifier, Origin
from triptych.tasks.ingestion.import_batch import classify_imported
from triptych.tasks.ingestion.import_report import ImportReport, left_out_warnings
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.article_files.articles import ArticleRows, OwnArticle, UnusableRow
from triptych.tasks.sources.article_files.columns import ARTICLE_COLUMNS
from triptych.tasks.sources.article_files.days import DateOrder
from triptych.tasks.sources.article_files.records import Record, arrow_records, read_records
from triptych.tasks.workers.protocol import Workers
from triptych.warehouse.landing import BatchMark, land_batch, land_imported
from triptych.warehouse.session import Row
from triptych.warehouse.store import Store

BATCH_ARTICLES = 4000

_BEST_OUTCOME_FIRST = ("added", "replaced", "unchanged", "shorter")
_SHORTER = "a fuller copy is stored, and stays whole; give --replace to store this shorter one in its place"


@dataclass(frozen=True)
class ImportOptions:
    date_order: DateOrder | None = None
    replace: bool = False
    """Store each row even where a fuller copy is stored."""


@dataclass(frozen=True)
class ImportSource:
    name: str
    """As the user gave it."""
    place: str
    """What the store remembers as the articles' file."""
    content_hash: str
    records: Callable[[], Iterator[Record]]

    @classmethod
    def of_file(cls, path: Path) -> "ImportSource":
        with path.open("rb") as file:
            content = file_digest(file, "sha256").hexdigest()
        return cls(str(path), str(path.resolve()), content, partial(read_records, path, ARTICLE_COLUMNS))

    @classmethod
    def of_table(cls, table: pa.Table) -> "ImportSource":
        digest = sha256(table.schema.serialize())
        for batch in table.to_batches(BATCH_ARTICLES):
            digest.update(batch.serialize())
        name = f"table {digest.hexdigest()[:8]}"

        def records() -> Iterator[Record]:
            return arrow_records(table.to_batches(1000), table.column_names, ARTICLE_COLUMNS, "The table")

        return cls(name, name, digest.hexdigest(), records)

    def mark(self, classifier: Classifier, options: ImportOptions) -> BatchMark:
        """A file that is edited keeps its key and gets a new revision."""
        return BatchMark(f"import:{self.place}", fingerprint(self.content_hash, classifier.revisions, options))


def import_articles(
    source: ImportSource, classifier: Classifier, store: Store, workers: Workers, options: ImportOptions
) -> ImportReport:
    """Classify and store every usable row, and report what became of each."""
    report, mark = ImportReport(source.name), source.mark(classifier, options)
    rows = ArticleRows(source.name, source.records, classifier.outlets, options.date_order)
    origin = Origin("import", None, source.place, mark.revision, options.replace)
    outcomes: dict[str, tuple[str, str, int]] = {}

    def land(batch: Sequence[OwnArticle], in_worker: bool) -> list[Row]:
        work = partial(classify_imported, batch, origin, classifier)
        without_address = [article.article_id for article in batch if not article.is_named_by_address]
        landed = land_imported(store, workers.call(work) if in_worker else work(), without_address)
        bar.update(len(batch))
        return landed

    def note(landed: Future[list[Row]]) -> None:
        for row in landed.result():
            new = row["outcome"], row["outlet"], row["line"]
            both = outcomes.get(row["article_id"], new), new
            outcomes[row["article_id"]] = min(both, key=lambda each: _BEST_OUTCOME_FIRST.index(each[0]))

    title = f"Import {Path(source.name).name}"
    with progress_bar(title, "articles") as bar, ThreadPoolExecutor(workers.size) as threads:
        landing: deque[Future[list[Row]]] = deque()
        for number, batch in enumerate(_batches(iter(rows), report)):
            # The first batch stays here, so that a small file starts no processes.
            landing.append(threads.submit(land, batch, in_worker=number > 0))
            if len(landing) > workers.size:
                note(landing.popleft())
        for last in landing:
            note(last)
    if not outcomes:
        why = next((f"line {row.line}: {row.problem}" for row in report.left_out), "it has no rows")
        raise TriptychError(
            f"No article in {source.name} can be used ({why}). Each needs title, date and text, and a url or an outlet."
        )
    counts = _count(outcomes, report)
    land_batch(store, None, [mark], counts)
    report.warnings += left_out_warnings(source.name, report.left_out, store.data_dir)
    if rows.days.short_year:
        written, day = rows.days.short_year
        report.warnings.append(
            f"{source.name} has years of two digits, each read as the latest such year: {written} is {day}. "
            "If that is wrong, write the years in full and import it again."
        )
    return report


def _batches(rows: Iterator[OwnArticle | UnusableRow], report: ImportReport) -> Iterator[list[OwnArticle]]:
    while chunk := list(islice(rows, BATCH_ARTICLES)):
        articles = [row for row in chunk if isinstance(row, OwnArticle)]
        report.left_out += [row for row in chunk if isinstance(row, UnusableRow)]
        report.left_out += [
            UnusableRow(row.line, f"it repeats the article of line {row.repeats_line}, and the fuller of them is used")
            for row in articles
            if row.repeats_line
        ]
        if articles:
            yield articles


def _count(outcomes: dict[str, tuple[str, str, int]], report: ImportReport) -> Counter[tuple[str | None, str]]:
    """Fill in the report, and return the funnel's counts by outlet."""
    totals = Counter(outcome for outcome, _, _ in outcomes.values())
    report.added, report.replaced, report.unchanged = totals["added"], totals["replaced"], totals["unchanged"]
    counts: Counter[tuple[str | None, str]] = Counter({(None, "unusable_row"): len(report.left_out)})
    counts.update((outlet, "imported") for _, outlet, _ in outcomes.values())
    report.left_out += [UnusableRow(line, _SHORTER) for outcome, _, line in outcomes.values() if outcome == "shorter"]
    return +counts
