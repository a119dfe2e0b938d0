"""The Python API. The command line is a thin layer over it.

Each method imports what it needs when it is called, so that importing Triptych, and each quick command, stays quick.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal

from triptych.app.messages import is_watched, show_messages
from triptych.config.errors import TriptychError, UsageError
from triptych.config.rules import CrawlOptions, DateRange
from triptych.config.sampling import Design, sample_name, stratifiers
from triptych.tasks.sources.registry import DEFAULT_SOURCE, chosen_source

if TYPE_CHECKING:
    import pyarrow as pa

    from triptych.config.settings import Settings
    from triptych.flows.outcome import Outcome
    from triptych.flows.runtime.launch import Launcher
    from triptych.tasks.comparison.updating import Compared
    from triptych.tasks.curation.deciding import Decided, Entities
    from triptych.tasks.curation.decision_files import ImportedDecisions
    from triptych.tasks.export.rebuilding import Rebuilt
    from triptych.tasks.export.writing import Format
    from triptych.tasks.imports import Report
    from triptych.tasks.sources.source import Estimate
    from triptych.tasks.text.dates import DateOrder
    from triptych.warehouse.samples import Sample
    from triptych.warehouse.store import Store

Day = date | str
"""A day, or its spelling as YYYY-MM-DD."""
FilePath = str | os.PathLike[str]


class Study:
    """One data folder, with the articles, candidates and decisions in it.

    Args:
        data_dir: The folder. It is made by the first run or import. The default is ./data.
        config: A settings file, in place of ./triptych.toml.
        settings: Any setting by its name, such as `panels="fox,npr,hpo"` or `max_words=3000`. Those that a study
            remembers take effect with the next `run`, `import_articles` or `align`.

    Every method raises `TriptychError` for bad input or failed work. Its message names the cause and the next step.
    """

    def __init__(self, data_dir: FilePath | None = None, *, config: FilePath | None = None, **settings: Any) -> None:
        from triptych.config.settings import load_settings

        show_messages()
        self.settings: Settings = load_settings(config, data_dir=data_dir, **settings)

    def __repr__(self) -> str:
        return f"Study({str(self.settings.data_dir)!r})"

    def run(
        self,
        first_day: Day | None = None,
        last_day: Day | None = None,
        *,
        source: str = DEFAULT_SOURCE,
        warc: FilePath | Sequence[FilePath] = (),
        no_filter: bool = False,
        refetch: bool = False,
        max_requests: int | None = None,
        triplets: int | None = None,
        go_on: bool | None = None,
    ) -> Outcome:
        """Gather the articles of some days from Common Crawl, or from your own archives, and align them.

        Args:
            first_day: The first day of publication.
            last_day: The last day of publication, included.
            source: One of those that `triptych run --help` lists. The default is the index of Common Crawl.
            warc: Archive files, folders or URLs to read instead. The days are then optional.
            no_filter: Take articles of any section, length or kind, for this call only.
            refetch: Fetch again the CC-MAIN pages that were read with other rules.
            max_requests: Make at most this many requests to the archive. A later run goes on from there.
            triplets: Stop at this many confident candidates on different events, spread evenly over the days.
            go_on: Go on even if a panel proves to have no articles. By default a run stops there only if somebody is
                watching, at a terminal or in a notebook.
        """
        options = CrawlOptions(no_filter, refetch, max_requests, triplets, not is_watched() if go_on is None else go_on)
        first, last, locations = _days_and_archives(first_day, last_day, source, warc)
        if refused := [name for name in options.limits if locations or name not in chosen_source(source).limits]:
            raise UsageError(f"--{refused[0].replace('_', '-')} does not go with {'--warc' if locations else source}")
        with self._launcher(locations) as launcher:
            from triptych.flows.pipeline import backfill, read_archives

            if first and last and not locations:
                return launcher.run(backfill, first, last, source, settings=self.settings, **asdict(options))
            return launcher.run(read_archives, locations, first, last, no_filter, self.settings, go_on=options.go_on)

    def estimate(
        self,
        first_day: Day | None = None,
        last_day: Day | None = None,
        *,
        source: str = DEFAULT_SOURCE,
        warc: FilePath | Sequence[FilePath] = (),
        no_filter: bool = False,
        refetch: bool = False,
    ) -> Estimate:
        """Count the requests and bytes that `run` would need with the same arguments. It fetches no page."""
        first, last, locations = _days_and_archives(first_day, last_day, source, warc)
        with self._launcher(locations) as launcher:
            from triptych.flows.pipeline import estimate

            return launcher.run(estimate, first, last, source, locations, no_filter, self.settings, refetch)

    def import_articles(
        self,
        *sources: FilePath | Any,
        date_order: DateOrder | None = None,
        replace: bool = False,
        columns: Mapping[str, str] | None = None,
        on_report: Callable[[Report], object] = lambda report: None,
    ) -> list[Report]:
        """Add your own articles, and return a report on each source.

        Args:
            sources: Files, folders and zips, or Arrow, pandas or Polars tables. A file may be a table, a library
                database's export, a crawler's JSON or a saved page. A BASIL release or a list of leanings works too.
            date_order: "day-first", "month-first" or "year-first", where the dates themselves do not show it.
            replace: Store each row even where a fuller copy of the article is stored.
            columns: Your heading for any of url, title, date, text, outlet, section and byline, as {"text": "Story"}.
            on_report: Called with each report as soon as its source is done.
        """
        from triptych.tasks.imports import import_all
        from triptych.tasks.ingestion.import_sources import ImportOptions
        from triptych.tasks.sources.article_files.tables import as_arrow

        given = [Path(each).expanduser() if isinstance(each, str | os.PathLike) else as_arrow(each) for each in sources]
        return import_all(self.settings, given, ImportOptions(date_order, replace, columns or {}), on_report)

    def align(self, *, no_filter: bool = False) -> Outcome:
        """Find candidates among the stored articles, in the months whose articles or settings have changed."""
        from triptych.flows.outcome import outcome_if_current
        from triptych.flows.runtime.launch import Launcher

        if outcome := outcome_if_current(self.settings, no_filter):
            return outcome
        with Launcher() as launcher:
            from triptych.flows.pipeline import align

            return launcher.run(align, no_filter, self.settings)

    def sql(self, query: str) -> pa.Table:
        """Run one query on the study as it is now. `to_pandas()` or `polars.from_arrow` makes the result a frame."""
        from triptych.warehouse.querying import answer_as_table

        return answer_as_table(self._store(), query)

    def decide(
        self,
        candidate_id: str,
        action: Literal["approve", "reject", "undo"],
        *,
        by: str,
        reason: str | None = None,
        event: str | None = None,
        entities: Entities = (),
    ) -> Decided:
        """Approve or reject a candidate, or undo that, and return what was stored. Repeating a decision is harmless.

        Args:
            candidate_id: From the view `candidates`.
            action: A candidate that is decided takes only "undo", which makes it pending again.
            by: The name of the person who decides.
            reason: Why.
            event: The main event of an approved triplet.
            entities: Its main entities, such as `["Maren Voss=liberal", "Dale Okafor@fox,nyt"]`, or their leanings by
                name. An entity is of all three articles, unless outlets or panels follow an @.
        """
        from triptych.tasks.curation.deciding import decide

        return decide(self._store(), candidate_id, action, by, reason, event, entities)

    def import_decisions(self, file: FilePath, *, by: str | None = None) -> ImportedDecisions:
        """Store a table of decisions, whole or not at all, and return what became of them.

        Args:
            file: It has the columns candidate_id and decision, and may have by, reason, main_event and main_entities.
            by: Who decided the rows that name nobody.
        """
        from triptych.tasks.curation.decision_files import import_decisions

        return import_decisions(self._store(), Path(file).expanduser(), by)

    def draw_sample(
        self,
        name: str,
        size: int,
        *,
        seed: int = 1,
        stratify: str | Sequence[str] = (),
        equal: bool = False,
        one_per_event: bool = True,
        double_share: float = 0,
        first_day: Day | None = None,
        last_day: Day | None = None,
        min_confidence: float | None = None,
        status: Literal["pending", "approved"] | None = None,
        paper_picks: bool = False,
    ) -> Sample:
        """Draw candidates at random, and store them under a name. The same call again returns the stored sample.

        Args:
            name: What the queue, `export` and the views call the sample.
            size: How many to draw.
            seed: The same seed draws the same sample from the same candidates.
            stratify: "year" or "month", "confidence", or one of each.
            equal: Take as many from each stratum, and not in proportion to its size.
            one_per_event: Draw from each event's best candidate. False draws from each first article's.
            double_share: The share that two curators judge, each blind to the other.

        The other arguments narrow down the candidates, as in `export`.
        """
        from triptych.tasks.sampling.drawing import draw_sample

        filters = _day(first_day), _day(last_day), min_confidence, status, paper_picks
        design = Design(size, seed, stratifiers(stratify), equal, one_per_event, double_share, *filters)
        return draw_sample(self._store(), sample_name(name), design)

    def samples(self, name: str | None = None) -> list[Sample]:
        """Return every sample, or only that of this name, with its progress and its curators' agreement."""
        from triptych.warehouse.samples import read_samples

        with self._store().reading() as session:
            return read_samples(session, name)

    def export(
        self,
        output: FilePath | IO[str],
        what: Literal["triplets", "candidates", "database"] = "triplets",
        *,
        format: Format | None = None,
        text: bool = True,
        first_day: Day | None = None,
        last_day: Day | None = None,
        min_confidence: float | None = None,
        status: Literal["pending", "approved", "rejected", "retired"] | None = None,
        paper_picks: bool = False,
        limit: int | None = None,
        sample: str | None = None,
    ) -> int:
        """Write approved triplets or candidates, a row for each article, and return how many were written.

        Args:
            output: A file, which gets a datasheet and a study file beside it; a folder that holds all three, if the
                path ends in a slash; or an open text file, for CSV and JSON Lines alone.
            what: "database" writes every view into one DuckDB file instead, and returns the number of views.
            format: "csv", "jsonl", "parquet" or "basil". By default the suffix of `output` decides.
            text: False leaves out headlines and bodies, so that the file can be shared. `rebuild` fetches them.
            first_day: Only those from this day on.
            last_day: Only those up to this day.
            min_confidence: Only those with at least this confidence.
            status: Only candidates with this status.
            paper_picks: Only what the paper's method picks.
            limit: Only this many: the best, or a sample's first.
            sample: Only those of the sample of this name, in its order.
        """
        from triptych.tasks.export.writing import write_database, write_export
        from triptych.warehouse.exporting import Selection

        first, last = _day(first_day), _day(last_day)
        DateRange.between(first, last)  # Refuses days in the wrong order.
        selection = Selection(
            status, min_confidence, first, last, paper_picks, limit, text, sample and sample_name(sample)
        )
        target = os.fspath(output) if isinstance(output, str | os.PathLike) else output
        if what == "database":
            return write_database(self._store(), selection, target)
        return write_export(self._store(), what, selection, format, target)

    def compare(self, *, min_confidence: float | None = None, approved_only: bool = False) -> Compared:
        """Match sentences and quotations within triplets, and find the words that set the outlets apart.

        It compares the approved triplets and the confident candidates, and redoes only those that have changed. The
        study remembers either argument for later calls, runs and reports.

        Args:
            min_confidence: Compare undecided candidates from this confidence up. At first it is 0.6.
            approved_only: Compare no undecided candidates.
        """
        from triptych.tasks.comparison.updating import compare_study
        from triptych.warehouse.comparison import set_least_confidence

        if approved_only and min_confidence is not None:
            raise UsageError("--approved-only does not go with --min-confidence")
        store = self._store()
        if approved_only or min_confidence is not None:
            set_least_confidence(store, min_confidence)
        return compare_study(store, self.settings.workers)

    def report(self, output: FilePath | None = None) -> str:
        """Return the study's report as one HTML document, and write it to `output` if that is given.

        It first brings the comparison up to date, unless the folder is read-only.
        """
        from triptych.app.web.analysis.document import report_document
        from triptych.tasks.export.destination import destination

        store = self._store()
        if store.is_writable:
            self.compare()
        document = report_document(store)
        if output:
            with destination(Path(output), store, is_folder=False) as draft:
                draft.write_text(document, encoding="utf-8")
        return document

    def rebuild(self, file: FilePath) -> Rebuilt:
        """Fetch the articles of an export that has no text, and approve again the triplets that come back whole.

        A data folder without articles takes the settings of the study file that came with the export.
        """
        from triptych.flows.runtime.launch import Launcher

        with Launcher() as launcher:
            from triptych.tasks.export.reading import read_export

            path = Path(file).expanduser()
            read_export(path, self.settings)  # Refuses a bad file at once.

            from triptych.flows.pipeline import rebuild

            return launcher.run(rebuild, path.resolve(), self.settings)

    def _store(self) -> Store:
        from triptych.warehouse.store import Store

        return Store.open(self.settings.data_dir)

    @contextmanager
    def _launcher(self, archives: Sequence[str]) -> Iterator[Launcher]:
        """Start Prefect's server, and meanwhile refuse bad archives and settings."""
        from triptych.flows.runtime.launch import Launcher

        with Launcher() as launcher:
            from triptych.tasks.sources.archives.parts import list_local_archives
            from triptych.warehouse.study import prepare_study

            list_local_archives(archives)
            prepare_study(self.settings)
            yield launcher


def _days_and_archives(
    first_day: Day | None, last_day: Day | None, source: str, warc: FilePath | Sequence[FilePath]
) -> tuple[date | None, date | None, list[str]]:
    """Check what a run is asked to read."""
    first, last = _day(first_day), _day(last_day)
    DateRange.between(first, last)
    locations = [os.fspath(each) for each in ([warc] if isinstance(warc, str | os.PathLike) else warc)]
    if not (locations or (first and last)):
        raise TriptychError("Give a first and a last day, or archives to read.")
    chosen_source(source)
    return first, last, locations


def _day(day: Day | None) -> date | None:
    if isinstance(day, str):
        try:
            return date.fromisoformat(day.strip())
        except ValueError:
            raise TriptychError(f"{day!r} is not a day. Write it as YYYY-MM-DD.") from None
    return day.date() if isinstance(day, datetime) else day
