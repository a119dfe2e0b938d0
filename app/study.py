"""The Python API. The command line is a thin layer over it.

Each method imports what it needs when it is called, so that importing Triptych, and each quick command, stays quick.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from dataclasses import asdict, dataclass
from datetime import date, datetime
from numbers import Integral
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal, TypeVar, get_args

from triptych.app.messages import is_interactive, show_messages
from triptych.config.errors import TriptychError, UsageError
from triptych.config.exports import ExportOptions
from triptych.config.run_options import CrawlOptions, DateRange
from triptych.config.sampling import SampleDesign, sample_name, stratifiers
from triptych.config.scope import Scope
from triptych.tasks.detection.models import DEFAULT_MODEL
from triptych.tasks.sources.registry import DEFAULT_SOURCE, chosen_source

if TYPE_CHECKING:
    import pyarrow as pa

    from triptych.app.web.accounts import Accounts
    from triptych.config.outlets import Outlet
    from triptych.config.settings import Settings
    from triptych.flows.outcome import Outcome
    from triptych.flows.runtime.launch import Launcher
    from triptych.tasks.comparison.updating import ComparisonSummary
    from triptych.tasks.curation.deciding import DecisionResult, Entities
    from triptych.tasks.curation.decision_files import ImportedDecisions
    from triptych.tasks.detection.scoring import SentencePrediction
    from triptych.tasks.detection.trained import ModelCard
    from triptych.tasks.export.rebuilding import RebuildResult
    from triptych.tasks.export.writing import Format
    from triptych.tasks.filtering.political_training import TrainingResult
    from triptych.tasks.importing.import_all import ImportResult
    from triptych.tasks.sources.source import Estimate
    from triptych.tasks.text.dates import DateOrder
    from triptych.warehouse.detection import PredictionCount, Score
    from triptych.warehouse.querying import QueryResult
    from triptych.warehouse.samples import Sample
    from triptych.warehouse.schema import View
    from triptych.warehouse.status import StudyStatus
    from triptych.warehouse.store import Store

Day = date | str
"""A day, or its spelling as YYYY-MM-DD."""
FilePath = str | os.PathLike[str]
Role = Literal["annotator", "curator", "lead"]
T = TypeVar("T")

DEMO_FOLDER = Path("triptych-demo")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Demo:
    """The study that holds the demo's invented articles, and the outcome of its run."""

    study: Study
    outcome: Outcome


@dataclass(frozen=True)
class Account:
    """A person who can sign in to the web pages."""

    name: str
    role: str


class Study:
    """One data folder, with the articles, candidates and decisions in it.

    Args:
        data_dir: The folder. It is made by the first run or import. The default is ./data.
        config: A settings file, in place of ./triptych.toml.
        settings: Any setting by its name, such as `panels="fox,cbs,hpo"` or `max_words=3000`. Those that a study
            remembers take effect with the next `run`, `import_articles` or `align`.

    Every method raises `TriptychError` for bad input or failed work. Its message names the cause and the next step.
    """

    def __init__(self, data_dir: FilePath | None = None, *, config: FilePath | None = None, **settings: Any) -> None:
        from triptych.config.settings import load_settings

        show_messages()
        self.settings: Settings = load_settings(config, data_dir=data_dir, **settings)

    def __repr__(self) -> str:
        return f"Study({str(self.settings.data_dir)!r})"

    @property
    def database(self) -> Path:
        """Return the DuckDB file that analysts open."""
        from triptych.warehouse.publishing import published_path
        from triptych.warehouse.store import Store

        return published_path(Store(self.settings.data_dir))

    # Gathering articles

    def demo(self) -> Demo:
        """Run the pipeline on invented articles, with no network. They go to ./triptych-demo if no folder was named.

        The articles are written for the default settings, so of this study's only the folder and workers apply.
        """
        from triptych.app.demo.sample import SAMPLE_WARC

        given, demo = self.settings, copy(self)
        folder = given.data_dir if "data_dir" in given.model_fields_set else DEMO_FOLDER.absolute()
        demo.settings = type(given).model_construct(data_dir=folder, workers=given.workers)
        with demo._launcher([], is_demo=True) as launcher:
            from triptych.flows.pipeline import read_archives

            return Demo(demo, launcher.run(read_archives, [str(SAMPLE_WARC)], settings=demo.settings, is_demo=True))

    @staticmethod
    def outlets() -> list[Outlet]:
        """Return the bundled outlets, whose keys the setting `panels` takes."""
        from triptych.config.outlets import bundled_outlets

        return list(bundled_outlets())

    def run(
        self,
        first_day: Day | None = None,
        last_day: Day | None = None,
        *,
        source: str = DEFAULT_SOURCE,
        warc: FilePath | Sequence[FilePath] = (),
        urls: FilePath | Any = None,
        no_filter: bool = False,
        refetch: bool = False,
        max_requests: int | None = None,
        triplets: int | None = None,
        go_on: bool | None = None,
        report: bool = False,
    ) -> Outcome:
        """Gather articles from Common Crawl, the outlets' feeds or your own archives, and align them.

        Args:
            first_day: The first day of publication.
            last_day: The last day of publication, included.
            source: One of those that `triptych run --help` lists. The default is the index of Common Crawl, and
                "live" needs no days.
            warc: Archive files, folders or URLs to read instead. The days are then optional.
            urls: Get just the articles at these addresses, from cc-main or live. Give a file, a folder or zip of files,
                a list of addresses, or a data frame with a column of them. The days are then optional.
            no_filter: Take articles of any section, length or kind, for this call only.
            refetch: Fetch again the CC-MAIN pages that were read with other rules.
            max_requests: Make at most this many requests to the archive. A later run goes on from there.
            triplets: Stop at this many confident candidates on different events, spread evenly over the days.
            go_on: Go on even if a panel proves to have no articles. By default a run stops there only if somebody is
                watching, at a terminal or in a notebook.
            report: Leave a report on the last seven days in the data folder, as latest-report.html.
        """
        options = CrawlOptions(
            no_filter, refetch, max_requests, triplets, not is_interactive() if go_on is None else go_on
        )
        first, last, locations = _days_and_archives(first_day, last_day, source, warc, urls is not None)
        if refused := [name for name in options.limits if locations or name not in chosen_source(source).limits]:
            raise UsageError(f"--{refused[0].replace('_', '-')} does not go with {'--warc' if locations else source}")
        listed = self._address_list(urls, source, {"warc": locations, "triplets": triplets, "refetch": refetch})
        with self._launcher(locations) as launcher, self._reporting(last) if report else nullcontext():
            from triptych.flows.pipeline import backfill, read_archives, read_latest, read_list

            settings, go_on = self.settings, options.go_on
            if listed:
                return launcher.run(read_list, listed, source, first, last, no_filter, settings, max_requests)
            if locations:
                return launcher.run(read_archives, locations, first, last, no_filter, settings, go_on=go_on)
            if first and last:
                return launcher.run(backfill, first, last, source, settings=settings, **asdict(options))
            return launcher.run(read_latest, source, first, last, no_filter, settings, go_on)

    def estimate(
        self,
        first_day: Day | None = None,
        last_day: Day | None = None,
        *,
        source: str = DEFAULT_SOURCE,
        warc: FilePath | Sequence[FilePath] = (),
        urls: FilePath | Any = None,
        no_filter: bool = False,
        refetch: bool = False,
    ) -> Estimate:
        """Count the requests and bytes that `run` would need with the same arguments. It fetches no page."""
        first, last, locations = _days_and_archives(first_day, last_day, source, warc, urls is not None)
        listed = self._address_list(urls, source, {"warc": locations, "refetch": refetch})
        with self._launcher(locations) as launcher:
            from triptych.flows.pipeline import estimate

            return launcher.run(estimate, first, last, source, locations, no_filter, self.settings, refetch, listed)

    def import_articles(
        self,
        *sources: FilePath | Any,
        date_order: DateOrder | None = None,
        replace: bool = False,
        columns: Mapping[str, str] | None = None,
        on_report: Callable[[ImportResult], object] = lambda report: None,
    ) -> list[ImportResult]:
        """Add your own articles, and return a report on each source.

        Args:
            sources: Files, folders and zips, or Arrow, pandas or Polars tables. A file may be a table, a library
                database's export, a crawler's JSON or a saved page. A BASIL release or a list of leanings works too.
            date_order: "day-first", "month-first" or "year-first", where the dates themselves do not show it.
            replace: Store each row even where a fuller copy of the article is stored.
            columns: Your heading for any of url, title, date, text, outlet, section and byline, as {"text": "Story"}.
            on_report: Called with each report as soon as its source is done.
        """
        from triptych.tasks.importing.import_all import import_all
        from triptych.tasks.importing.inputs import ImportOptions
        from triptych.tasks.sources.article_files.tables import as_arrow

        given = [Path(each).expanduser() if isinstance(each, str | os.PathLike) else as_arrow(each) for each in sources]
        return import_all(self.settings, given, ImportOptions(date_order, replace, columns or {}), on_report)

    def align(self, *, no_filter: bool = False) -> Outcome:
        """Find candidates among the stored articles, in the months whose articles or settings have changed."""
        from triptych.flows.outcome import outcome_if_aligned
        from triptych.flows.runtime.launch import Launcher

        if outcome := outcome_if_aligned(self.settings, no_filter):
            return outcome
        with Launcher() as launcher:
            from triptych.flows.pipeline import align

            return launcher.run(align, no_filter, self.settings)

    # Querying

    def status(self) -> StudyStatus | None:
        """Return the settings, outlets, funnel, latest runs and failed work, or None if there is no warehouse yet."""
        from triptych.warehouse.publishing import publish_or_warn
        from triptych.warehouse.status import study_status
        from triptych.warehouse.store import Store

        if not (store := Store(self.settings.data_dir)).path.exists():
            return None
        status = study_status(store)
        if store.is_writable:  # It mends the views of a data folder that has been moved.
            publish_or_warn(store)
        return status

    def sql(self, query: str) -> pa.Table:
        """Run one query on the study as it is now. `to_pandas()` or `polars.from_arrow` makes the result a frame."""
        from triptych.warehouse.querying import query_as_table

        return query_as_table(self._store(), query)

    def sql_rows(self, query: str) -> AbstractContextManager[QueryResult]:
        """Run one query, and read its rows as they are needed: `with study.sql_rows(query) as answer`."""
        from triptych.warehouse.querying import run_query
        from triptych.warehouse.store import Store

        return run_query(Store.existing(self.settings.data_dir), query)

    def schema(self) -> list[View]:
        """Describe every view and column, for the panels that were given or else for the default ones."""
        from triptych.config.study import StudySettings
        from triptych.warehouse.schema import published_views

        return published_views(StudySettings().changed_by(self.settings))

    # Curating

    def decide(
        self,
        candidate_id: str,
        action: Literal["approve", "reject", "undo"],
        *,
        by: str,
        reason: str | None = None,
        event: str | None = None,
        entities: Entities = (),
    ) -> DecisionResult:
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

    def sample(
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
        design = SampleDesign(size, seed, stratifiers(stratify), equal, one_per_event, double_share, *filters)
        return draw_sample(self._store(), sample_name(name), design)

    draw_sample = sample

    def samples(self, name: str | None = None) -> list[Sample]:
        """Return every sample, or only that of this name, with its progress and its curators' agreement."""
        from triptych.warehouse.samples import read_samples

        with self._store().reading() as session:
            return read_samples(session, name)

    def serve(
        self,
        host: str = "127.0.0.1",
        port: int = 8000,
        *,
        certificate: FilePath | None = None,
        key: FilePath | None = None,
        plain_http: bool = False,
        sign_in: bool = False,
        quota: int = 10,
        on_listening: Callable[[str], object] = lambda address: logger.info("Open %s in a browser.", address),
    ) -> None:
        """Serve the web pages, on which people curate, annotate and adjudicate, until interrupted.

        Args:
            host: Beyond loopback, people must sign in.
            port: 0 takes any free port.
            certificate: Serve HTTPS with this certificate chain, in PEM format.
            key: The certificate's private key, in PEM format.
            plain_http: Serve beyond loopback without HTTPS. Passwords go unencrypted.
            sign_in: Require passwords on loopback too, as behind a proxy.
            quota: The triplets wanted a year.
            on_listening: Called with the pages' address.
        """
        from triptych.app.web.server import serve

        serve(
            self._store(),
            host,
            port,
            certificate=_path(certificate),
            key=_path(key),
            plain_http=plain_http,
            sign_in=sign_in,
            quota=quota,
            window_days=self.settings.window_days,
            on_listening=on_listening,
        )

    def accounts(self) -> list[Account]:
        """Return the people who can sign in."""
        from triptych.app.web.accounts import Accounts

        accounts = Accounts(self._store())
        return [Account(name, accounts.role(name)) for name in accounts.names()]

    def set_password(self, name: str, password: str, role: Role | None = None) -> Account:
        """Give a person a password. Without a role, the first person is a lead and later ones are annotators."""
        accounts, name = self._account(name)
        accounts.set_password(name, password, role and _one_of("role", role, get_args(Role)))
        return Account(name, accounts.role(name))

    def set_role(self, name: str, role: Role) -> Account:
        """Change the role of a person who has a password."""
        accounts, name = self._account(name)
        accounts.set_role(name, _one_of("role", role, get_args(Role)))
        return Account(name, role)

    def remove_password(self, name: str) -> Account:
        """Take a person's password away, and return the account that they had. Their work stays."""
        accounts, name = self._account(name)
        removed = Account(name, accounts.role(name))
        accounts.remove(name)
        return removed

    # Exporting and comparing

    def export(
        self,
        output: FilePath | IO[str],
        what: str = "triplets",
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
        """Write approved triplets, candidates or events, a row for each article, and return how many were written.

        Args:
            output: A file, which gets a datasheet and a study file beside it; a folder that holds all three, if the
                path ends in a slash; or an open text file, for CSV and JSON Lines alone.
            what: "triplets", "candidates", "events", or "comparison" for all that the latest report rests on.
                "database" writes every view into one DuckDB file instead, and returns the number of views.
            format: "csv", "jsonl", "parquet" or "basil". By default the suffix of `output` decides.
            text: False leaves out headlines and bodies, so that the file can be shared. `rebuild` fetches them.
            first_day: Only those from this day on.
            last_day: Only those up to this day.
            min_confidence: Only those with at least this confidence.
            status: Only candidates with this status.
            paper_picks: Only what the paper's method picks.
            limit: Only this many: the best, a sample's first, or the events that most outlets reported.
            sample: Only those of the sample of this name, in its order.
        """
        from triptych.tasks.export.writing import write_database, write_export

        first, last = _day(first_day), _day(last_day)
        DateRange.between(first, last)  # Refuses days in the wrong order.
        selection = ExportOptions(
            status, min_confidence, first, last, paper_picks, limit, text, sample and sample_name(sample)
        )
        target = os.fspath(output) if isinstance(output, str | os.PathLike) else output
        if what == "database":
            return write_database(self._store(), selection, target)
        return write_export(self._store(), what, selection, format, target)

    def compare(
        self,
        *,
        about: str | None = None,
        first_day: Day | None = None,
        last_day: Day | None = None,
        story: str | None = None,
        where: str | Sequence[str] | Mapping[str, object] = (),
        min_confidence: float | None = None,
        approved_only: bool = False,
        whole_events: bool = False,
    ) -> ComparisonSummary:
        """Compare the reports of every event that two panels or more reported, and fill the comparison's views.

        Only what has changed is read again. The first five arguments narrow the scope, for this call alone. The study
        remembers a choice among the last three for later calls, runs and reports.

        Args:
            about: Only events whose headlines or openings have all of these words. Commas part alternatives, as in
                "immigration, border wall".
            first_day: Only articles from this day on.
            last_day: Only articles up to this day.
            story: Only the events of this story, by its id in the view `stories`.
            where: Only articles with these values in imported columns, as {"topic": "immigration"}. A list
                gives alternatives.
            min_confidence: Compare triplets alone: the approved ones, and undecided candidates from this confidence up.
            approved_only: Compare approved triplets alone.
            whole_events: Compare whole events again, as at first.
        """
        from triptych.tasks.comparison.updating import compare_study
        from triptych.warehouse.comparison import set_basis

        scope = Scope.of(about, first_day, last_day, story, where)
        if (choices := approved_only + whole_events + (min_confidence is not None)) > 1:
            raise UsageError("Give only one of --min-confidence, --approved-only and --whole-events")
        store = self._store()
        if choices:
            set_basis(store, "events" if whole_events else "triplets", min_confidence, scope)
        return compare_study(store, self.settings.workers, scope)

    def report(
        self,
        output: FilePath | None = None,
        *,
        about: str | None = None,
        first_day: Day | None = None,
        last_day: Day | None = None,
        story: str | None = None,
        where: str | Sequence[str] | Mapping[str, object] = (),
    ) -> str:
        """Return the study's report as one HTML document, and write it to `output` if that is given.

        The other arguments narrow it, as in `compare`, which it calls first unless the folder is read-only.
        """
        from triptych.app.web.analysis.report import report_document
        from triptych.tasks.comparison.updating import compare_study
        from triptych.tasks.export.destination import destination

        scope, store = Scope.of(about, first_day, last_day, story, where), self._store()
        if store.is_writable:
            compare_study(store, self.settings.workers, scope)
        document = report_document(store, scope)
        if output:
            with destination(Path(output), store, is_folder=False) as draft:
                draft.write_text(document, encoding="utf-8")
        return document

    def rebuild(self, file: FilePath) -> RebuildResult:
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

    # Models

    def train(
        self,
        model: str = DEFAULT_MODEL,
        *,
        encoder: FilePath | None = None,
        lexicon: FilePath | None = None,
        seed: int = 0,
    ) -> ModelCard:
        """Train a bias detector on the gold spans, and keep it for `detect`. A repeated call trains nothing.

        Args:
            model: context, bert, tfidf, polarity or subjectivity.
            encoder: A name on Hugging Face or a folder, in place of the model's own.
            lexicon: The MPQA file, for polarity and subjectivity.
            seed: Decides the training.
        """
        from triptych.flows.runtime.launch import Launcher

        options = _training_options(encoder, lexicon, seed)
        with Launcher() as launcher:
            from triptych.flows.detection import train

            return launcher.run(train, model, *options, self.settings)

    def evaluate(
        self,
        model: str = DEFAULT_MODEL,
        *,
        split: Literal["story", "sentence"] = "story",
        folds: int = 10,
        encoder: FilePath | None = None,
        lexicon: FilePath | None = None,
        seed: int = 0,
    ) -> list[Score]:
        """Cross-validate a bias detector on the gold spans. A fold that an earlier call finished is not run again.

        Args:
            split: "story" keeps each triplet within one fold, and "sentence" is the paper's split.
            folds: Run only this many of the ten folds.

        The other arguments are those of `train`.
        """
        from triptych.flows.runtime.launch import Launcher

        _one_of("split", split, ("story", "sentence"))
        _one_of("folds", folds, range(1, 11))
        options = _training_options(encoder, lexicon, seed)
        with Launcher() as launcher:
            from triptych.flows.detection import evaluate

            return launcher.run(evaluate, model, split, folds, *options, self.settings)

    def detect(
        self, model: str = DEFAULT_MODEL, *, article_ids: str | Sequence[str] = (), all_kept: bool = False
    ) -> list[PredictionCount]:
        """Find bias in the approved triplets, store it in the views `predictions` and `predicted_spans`, and count it.

        Args:
            model: The name of a trained model. Until context is trained, it is the one that comes with Triptych.
            article_ids: Score these articles instead, each with its approved triplet or else with its event.
            all_kept: Score every other kept article too.
        """
        from triptych.flows.runtime.launch import Launcher

        ids = [article_ids] if isinstance(article_ids, str) else list(article_ids)
        if ids and all_kept:
            raise UsageError("Give only one of --article and --all")
        with Launcher() as launcher:
            from triptych.flows.detection import detect

            return launcher.run(detect, model, ids, all_kept, self.settings)

    def detect_file(self, file: FilePath, model: str = DEFAULT_MODEL) -> list[SentencePrediction]:
        """Find bias in a text file that holds one article's body. Nothing is stored."""
        from triptych.tasks.detection.scoring import score_file
        from triptych.tasks.detection.trained import load_trained

        _, detector = load_trained(self._store(), model)
        return score_file(detector, Path(file).expanduser())

    @staticmethod
    def train_politics(*files: FilePath, output: FilePath) -> TrainingResult:
        """Fit a political text model, for the setting `politics_model`, and return its cross-validated figures.

        Args:
            files: Tables with title, text and is_political. Unlabelled rows teach it further words.
            output: The .npz file to write.
        """
        from triptych.tasks.filtering.political_training import read_labelled, train_political_model

        titles, texts, labels = read_labelled(Path(file).expanduser() for file in files)
        return train_political_model(titles, texts, labels, Path(output).expanduser())

    def _account(self, name: str) -> tuple[Accounts, str]:
        """Return the study's accounts, and a person's name as they spell it."""
        from triptych.app.web.accounts import Accounts
        from triptych.tasks.curation.deciding import person_name

        accounts = Accounts(self._store())
        return accounts, accounts.stored_name(person_name(name))

    def _store(self) -> Store:
        from triptych.warehouse.store import Store

        return Store.open(self.settings.data_dir)

    def _reporting(self, last_day: date | None) -> AbstractContextManager[None]:
        from triptych.app.web.analysis.latest_report import reporting_after

        return reporting_after(self.settings, last_day)

    def _address_list(self, urls: FilePath | Any, source: str, refused: Mapping[str, object]) -> Path | None:
        """Check a list of addresses, and return its file. One that is given as values is saved in the data folder."""
        if urls is None:
            return None
        from triptych.tasks.sources.address_lists.reading import check_list, saved_list

        if other := next((f"--{name}" for name, value in refused.items() if value), None):
            raise UsageError(f"--urls does not go with {other}")
        if not chosen_source(source).takes_lists:
            raise UsageError(f"--urls does not go with {source}, in which no address can be looked up")
        is_path = isinstance(urls, str | os.PathLike)
        check_list(path := Path(urls).expanduser() if is_path else saved_list(urls, self.settings.data_dir / "lists"))
        return path.resolve()

    @contextmanager
    def _launcher(self, archives: Sequence[str], *, is_demo: bool = False) -> Iterator[Launcher]:
        """Start Prefect's server, and meanwhile refuse bad archives and settings."""
        from triptych.flows.runtime.launch import Launcher

        with Launcher() as launcher:
            from triptych.tasks.sources.archives.parts import list_local_archives
            from triptych.warehouse.study import prepare_study

            list_local_archives(archives)
            prepare_study(self.settings, is_demo=is_demo)
            yield launcher


def _days_and_archives(
    first_day: Day | None, last_day: Day | None, source: str, warc: FilePath | Sequence[FilePath], has_list: bool
) -> tuple[date | None, date | None, list[str]]:
    """Check what a run is asked to read."""
    first, last = _day(first_day), _day(last_day)
    DateRange.between(first, last)
    locations = [os.fspath(each) for each in ([warc] if isinstance(warc, str | os.PathLike) else warc)]
    if chosen_source(source).needs_dates and not (locations or has_list or (first and last)):
        raise TriptychError('Give a first and a last day, archives to read, a list of urls, or source="live".')
    return first, last, locations


def _training_options(
    encoder: FilePath | None, lexicon: FilePath | None, seed: int
) -> tuple[str | None, Path | None, int]:
    if not (isinstance(seed, Integral) and 0 <= seed <= 2**31):
        raise UsageError(f"seed cannot be {seed!r}. Give a whole number from 0 to {2**31}")
    return os.fspath(encoder) if encoder else None, Path(lexicon).expanduser().resolve() if lexicon else None, int(seed)


def _path(path: FilePath | None) -> str | None:
    return str(Path(path).expanduser()) if path else None


def _one_of(name: str, value: T, choices: Sequence[T]) -> T:
    if value not in choices:
        raise UsageError(f"{name} cannot be {value!r}. Choose one of {', '.join(map(str, choices))}")
    return value


def _day(day: Day | None) -> date | None:
    if isinstance(day, str):
        try:
            return date.fromisoformat(day.strip())
        except ValueError:
            raise TriptychError(f"{day!r} is not a day. Write it as YYYY-MM-DD.") from None
    return day.date() if isinstance(day, datetime) else day
