"""The flow that rebuilds a corpus from addresses and hashes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from prefect import flow, task

from triptych.config.rules import DateRange
from triptych.config.settings import Settings, load_settings
from triptych.flows.pipeline import TASK_THREADS
from triptych.flows.runtime.lifecycle import run_pipeline
from triptych.flows.runtime.run import BATCH_OPTIONS, CURRENT_RUN, Run
from triptych.flows.steps.index_listing import list_known_crawls
from triptych.tasks.export.findings import Findings, Reading
from triptych.tasks.export.receiving import receive
from triptych.tasks.export.restoring import restore_triplets
from triptych.tasks.export.shared_corpus import SharedArticle
from triptych.tasks.sources.common_crawl.cc_main.fetch_batch import Wanted, fetch_captures
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.tasks.sources.common_crawl.index import Capture, look_up
from triptych.warehouse.exporting import known_text
from triptych.warehouse.landing import land_fetches
from triptych.warehouse.runs import Request

BATCH_ARTICLES = 20


@dataclass(frozen=True)
class Rebuilt:
    counts: dict[str, int]
    problems: dict[str, str]
    """`missing` or `differs`, by address."""


class _Batch:
    """Some articles to look for, and what has been found of them."""

    def __init__(self, articles: list[SharedArticle], crawls: list[Crawl]) -> None:
        self.articles, self.crawls = articles, crawls
        self.texts: dict[tuple[str, str], Reading] = {}
        self.problems: dict[str, str] = {}

    def __repr__(self) -> str:
        return f"{len(self.articles)} articles, the first of {self.articles[0]}"


@flow(flow_run_name="rebuild", task_runner=TASK_THREADS, persist_result=False)
def rebuild(file: Path, settings: Settings | None = None) -> Rebuilt:
    """Fetch the articles of an export through the index, and restore its approved triplets.

    Args:
        file: CSV, JSON Lines or Parquet from `triptych export`, or the folder that it wrote.
        settings: Settings that take the place of the worker's TRIPTYCH_ variables.
    """
    settings = settings or load_settings()
    received = receive(file, settings)
    articles = received.articles
    problems: dict[str, str] = {}

    def gather(run: Run) -> None:
        run.warn(*received.warnings)
        distinct = list({article.key: article for article in articles}.values())
        texts = _stored_texts(run, distinct)
        if wanted := [article for article in distinct if article.key not in texts]:
            last_day = max(article.published_on or date.min for article in wanted)
            crawls = run.attempt(list_known_crawls, dates=DateRange(last_day, last_day))
            batches = [_Batch(some, crawls) for some in _in_batches(wanted)] if crawls else []
            run.map(find, [{"batch": batch} for batch in batches], unit="batches")
            for batch in batches:
                texts.update(batch.texts)
                problems.update(batch.problems)
        run.count(articles_right=len(texts), **restore_triplets(run.store, articles, texts))

    outcome = run_pipeline(settings, Request("rebuild", {"file": file}), gather, received.study)
    return Rebuilt(outcome.counts, dict(sorted(problems.items())))


@task(task_run_name="rebuild {batch}", **BATCH_OPTIONS)
def find(batch: _Batch) -> None:
    """Fetch captures of each article until one gives the text that the export names."""
    run = CURRENT_RUN.get()
    for article in batch.articles:
        problem = "missing"
        for reading in _readings(run, article, batch.crawls):
            if reading.text_sha256 == article.text_sha256:
                batch.texts[article.key] = reading
                break
            problem = "differs"
        else:
            batch.problems[str(article)] = problem
            run.count(**{"articles_missing" if problem == "missing" else "articles_different": 1})


def _stored_texts(run: Run, articles: list[SharedArticle]) -> dict[tuple[str, str], Reading]:
    texts = {}
    for some in _in_batches(articles):
        with run.store.reading() as session:
            for article in some:
                if row := known_text(session, *article.key, article.outlet):
                    texts[article.key] = Reading(row["title"], row["text"], article.text_sha256)
    return texts


def _readings(run: Run, article: SharedArticle, crawls: list[Crawl]) -> Iterator[Reading]:
    """The sender's crawl comes first. Only the index says where a capture lies, because removals apply there."""
    findings, day = Findings(run.store, run.classifier.revisions[article.outlet]), article.published_on
    named = [crawl for crawl in crawls if crawl.id == article.crawl]
    others = choose_crawls(crawls, DateRange(day, day), run.settings.look_ahead_months) if day else []
    for crawl in dict.fromkeys(named + others if article.url else []):
        ask = partial(run.workers.call, look_up, run.index, crawl, article.url)
        for capture in findings.captures(crawl, article.url, ask):
            fetch = partial(_fetch, run, article, crawl, capture)
            if not capture.unusable and (reading := findings.reading(capture, fetch)):
                yield reading


def _fetch(run: Run, article: SharedArticle, crawl: Crawl, capture: Capture) -> Reading | None:
    wanted = Wanted(article.outlet, crawl.id, capture.url, capture.filename, capture.offset, capture.length)
    fetched = run.workers.call(fetch_captures, [wanted], run.settings.archive_url, run.classifier, run.archive)
    if fetched.errors:
        raise fetched.errors[0]
    land_fetches(run.store, fetched.articles, fetched.outcomes)
    rows = fetched.articles.select(["title", "text", "text_sha256"]).to_pylist()
    return Reading(**rows[0]) if rows else None


def _in_batches(articles: list[SharedArticle]) -> list[list[SharedArticle]]:
    return [articles[start : start + BATCH_ARTICLES] for start in range(0, len(articles), BATCH_ARTICLES)]
