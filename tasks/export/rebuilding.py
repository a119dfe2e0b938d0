"""Finds the texts of someone else's export again, in the store or through Common Crawl's index."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial

from triptych.config.rules import DateRange
from triptych.tasks.export.findings import Findings, FoundText
from triptych.tasks.export.receiving import Received
from triptych.tasks.export.restoring import restore_triplets
from triptych.tasks.export.shared_corpus import SharedArticle
from triptych.tasks.run import Run
from triptych.tasks.sources.common_crawl.cc_main.fetch_batch import PlannedFetch
from triptych.tasks.sources.common_crawl.cc_main.lister import known_crawls
from triptych.tasks.sources.common_crawl.cc_main.rounds import fetch_and_store
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.tasks.sources.common_crawl.index import Capture, look_up
from triptych.tasks.sources.withdrawals import is_withdrawn
from triptych.warehouse.exporting import known_text

BATCH_ARTICLES = 20

_COUNTED_AS = {"missing": "articles_missing", "differs": "articles_different", "withdrawn": "articles_withdrawn"}


@dataclass(frozen=True)
class Rebuilt:
    counts: dict[str, int]
    problems: dict[str, str]
    """`missing`, `differs` or `withdrawn`, by address."""


class _Articles(list[SharedArticle]):
    def __str__(self) -> str:
        return f"{len(self)} articles, the first of {self[0]}"


class Rebuilder:
    """Rebuilds one export, and collects the articles that could not be had."""

    def __init__(self, received: Received) -> None:
        self._received = received
        self._texts: dict[tuple[str, str], FoundText] = {}
        self.problems: dict[str, str] = {}

    def rebuild(self, run: Run) -> None:
        """Find each article's text, and approve again the triplets whose three texts are as they were."""
        run.warn(*self._received.warnings)
        run.reads_common_crawl = True
        articles = list({article.key: article for article in self._received.articles}.values())
        for batch in _in_batches(articles):
            self._find_in_store(run, batch)
        withdrawn, wanted = {outlet.key for outlet in run.study.outlets if is_withdrawn(outlet)}, []
        for article in (each for each in articles if each.key not in self._texts):
            if article.outlet in withdrawn:
                self._note(run, article, "withdrawn")
            else:
                wanted.append(article)
        last_day = max((article.published_on or date.min for article in wanted), default=None)
        if last_day and (crawls := known_crawls(run, DateRange(last_day, last_day))):
            run.map("rebuild", partial(self._find_in_crawls, run, crawls), _in_batches(wanted), unit="batches")
        run.count(articles_right=len(self._texts), **restore_triplets(run.store, self._received.articles, self._texts))

    def _find_in_store(self, run: Run, articles: _Articles) -> None:
        with run.store.reading() as session:
            for article in articles:
                if row := known_text(session, *article.key, article.outlet):
                    self._texts[article.key] = FoundText(row["title"], row["text"], article.text_sha256)

    def _find_in_crawls(self, run: Run, crawls: list[Crawl], articles: _Articles) -> None:
        """Fetch captures of each article until one gives the text that the export names."""
        for article in articles:
            problem = "missing"
            for text in _captured_texts(run, article, crawls):
                if text.text_sha256 == article.text_sha256:
                    self._texts[article.key] = text
                    break
                problem = "differs"
            else:
                self._note(run, article, problem)

    def _note(self, run: Run, article: SharedArticle, problem: str) -> None:
        self.problems[str(article)] = problem
        run.count(**{_COUNTED_AS[problem]: 1})


def _captured_texts(run: Run, article: SharedArticle, crawls: list[Crawl]) -> Iterator[FoundText]:
    """The sender's crawl comes first. Only the index says where a capture lies, because removals apply there."""
    findings, day = Findings(run.store, run.classifier.revisions[article.outlet]), article.published_on
    named = [crawl for crawl in crawls if crawl.id == article.crawl]
    others = choose_crawls(crawls, DateRange(day, day), run.settings.look_ahead_months) if day else []
    for crawl in dict.fromkeys(named + others if article.url else []):
        ask = partial(run.workers.call, look_up, run.index, crawl, article.url)
        for capture in findings.captures(crawl, article.url, ask):
            fetch = partial(_fetch, run, article, crawl, capture)
            if not capture.unusable and (text := findings.reading(capture, fetch)):
                yield text


def _fetch(run: Run, article: SharedArticle, crawl: Crawl, capture: Capture) -> FoundText | None:
    planned = PlannedFetch(article.outlet, crawl.id, capture.url, capture.filename, capture.offset, capture.length)
    fetched = fetch_and_store(run, [planned])
    if fetched.errors:
        raise fetched.errors[0]
    rows = fetched.articles.select(["title", "text", "text_sha256"]).to_pylist()
    return FoundText(**rows[0]) if rows else None


def _in_batches(articles: list[SharedArticle]) -> list[_Articles]:
    return [_Articles(articles[start : start + BATCH_ARTICLES]) for start in range(0, len(articles), BATCH_ARTICLES)]
