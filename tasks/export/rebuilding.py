"""Rebuilds an export without text: finds the texts in the store or in Common Crawl, and restores the approvals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import TypeVar

from pydantic import TypeAdapter

from triptych.config.fingerprint import fingerprint
from triptych.config.panels import Panel
from triptych.config.run_options import DateRange
from triptych.tasks.curation.deciding import LONGEST_NAME
from triptych.tasks.export.reading import ExportedArticle, ExportedCorpus
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.common_crawl.cc_main.fetch_batch import PlannedFetch
from triptych.tasks.sources.common_crawl.cc_main.lister import known_crawls
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import is_fresh
from triptych.tasks.sources.common_crawl.cc_main.rounds import fetch_and_store
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.tasks.sources.common_crawl.index import Capture, look_up
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.curation.decision_log import approve
from triptych.warehouse.curation.decisions import FrozenArticle, Members, history, rival_triplets
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe
from triptych.warehouse.curation.entities import entity_named
from triptych.warehouse.exporting import known_text
from triptych.warehouse.panels import stored_panels
from triptych.warehouse.scratch import replacing
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

T = TypeVar("T")

BATCH_ARTICLES = 20

_COUNT_NAMES = {"missing": "articles_missing", "differs": "articles_different", "withdrawn": "articles_withdrawn"}


@dataclass(frozen=True)
class FoundText:
    """The text of one capture. The store keeps only an address's fullest capture, which may be another."""

    title: str
    text: str
    text_sha256: str


_CAPTURES = TypeAdapter(list[Capture])
_TEXT: TypeAdapter[FoundText | None] = TypeAdapter(FoundText | None)

Texts = Mapping[tuple[str, str], FoundText]
"""By article id and hash."""


@dataclass(frozen=True)
class RebuildResult:
    """The outcome of a rebuild."""

    counts: dict[str, int]
    problems: dict[str, str]
    """`missing`, `differs` or `withdrawn`, by address."""


class _ArticleBatch(list[ExportedArticle]):
    def __str__(self) -> str:
        return f"{len(self)} articles, the first of {self[0]}"


class Rebuilder:
    """Rebuilds one export, and collects the articles that could not be had."""

    def __init__(self, corpus: ExportedCorpus) -> None:
        self._corpus = corpus
        self._texts: dict[tuple[str, str], FoundText] = {}
        self.problems: dict[str, str] = {}

    def rebuild(self, run: Run) -> None:
        """Find each article's text, and approve again the triplets whose three texts are as they were."""
        run.warn(*self._corpus.warnings)
        run.reads_common_crawl = True
        articles = list({article.key: article for article in self._corpus.articles}.values())
        for batch in _in_batches(articles):
            self._find_in_store(run, batch)
        withdrawn, wanted = {outlet.key for outlet in run.study.outlets if is_withdrawn(outlet)}, []
        for article in (each for each in articles if each.key not in self._texts):
            if article.outlet in withdrawn:
                self._record_problem(run, article, "withdrawn")
            else:
                wanted.append(article)
        last_day = max((article.published_on or date.min for article in wanted), default=None)
        if last_day and (crawls := known_crawls(run, DateRange(last_day, last_day))):
            run.map("rebuild", partial(self._find_in_crawls, run, crawls), _in_batches(wanted), unit="batches")
        run.count(articles_right=len(self._texts), **restore_triplets(run.store, self._corpus.articles, self._texts))

    def _find_in_store(self, run: Run, articles: _ArticleBatch) -> None:
        with run.store.reading() as session:
            for article in articles:
                if row := known_text(session, *article.key, article.outlet):
                    self._texts[article.key] = FoundText(row["title"], row["text"], article.text_sha256)

    def _find_in_crawls(self, run: Run, crawls: list[Crawl], articles: _ArticleBatch) -> None:
        """Fetch captures of each article until one gives the text that the export names."""
        for article in articles:
            problem = "missing"
            for text in _captured_texts(run, article, crawls):
                if text.text_sha256 == article.text_sha256:
                    self._texts[article.key] = text
                    break
                problem = "differs"
            else:
                self._record_problem(run, article, problem)

    def _record_problem(self, run: Run, article: ExportedArticle, problem: str) -> None:
        self.problems[str(article)] = problem
        run.count(**{_COUNT_NAMES[problem]: 1})


def _captured_texts(run: Run, article: ExportedArticle, crawls: list[Crawl]) -> Iterator[FoundText]:
    """Yields the text of each capture, from the sender's crawl first. It asks the index, where removals apply."""
    cache, day = _RequestCache(run.store, run.processor.revisions[article.outlet]), article.published_on
    named = [crawl for crawl in crawls if crawl.id == article.crawl]
    others = choose_crawls(crawls, DateRange(day, day), run.settings.look_ahead_months) if day else []
    for crawl in dict.fromkeys(named + others if article.url else []):
        ask = partial(run.workers.call, look_up, run.index, crawl, article.url)
        for capture in cache.captures(crawl, article.url, ask):
            fetch = partial(_fetch, run, article, crawl, capture)
            if not capture.unusable and (text := cache.text(capture, fetch)):
                yield text


def _fetch(run: Run, article: ExportedArticle, crawl: Crawl, capture: Capture) -> FoundText | None:
    planned = PlannedFetch(article.outlet, crawl.id, capture.url, capture.filename, capture.offset, capture.length)
    fetched = fetch_and_store(run, [planned])
    if fetched.errors:
        raise fetched.errors[0]
    rows = fetched.articles.select(["title", "text", "text_sha256"]).to_pylist()
    return FoundText(**rows[0]) if rows else None


def _in_batches(articles: list[ExportedArticle]) -> list[_ArticleBatch]:
    return [
        _ArticleBatch(articles[start : start + BATCH_ARTICLES]) for start in range(0, len(articles), BATCH_ARTICLES)
    ]


class _RequestCache:
    """Caches index answers and fetched texts on disk, so that a rerun within a month requests none of them again."""

    def __init__(self, store: Store, revision: str) -> None:
        self._store = store
        self._revision = revision

    def captures(self, crawl: Crawl, url: str, ask: Callable[[], list[Capture]]) -> list[Capture]:
        """Returns an address's captures in one crawl, and calls `ask` only if no answer is cached."""
        return self._cached(fingerprint(crawl.api, url), _CAPTURES, ask)

    def text(self, capture: Capture, ask: Callable[[], FoundText | None]) -> FoundText | None:
        """Returns a capture's text under the present rules, and calls `ask` only if no answer is cached."""
        return self._cached(fingerprint(capture.filename, capture.offset, self._revision), _TEXT, ask)

    def _cached(self, name: str, form: TypeAdapter[T], ask: Callable[[], T]) -> T:
        file = self._store.folder / "rebuild" / f"{name}.json"
        if is_fresh(file):
            return form.validate_json(file.read_bytes())
        answer = ask()
        with replacing(file, self._store.folder) as draft:
            draft.write_bytes(form.dump_json(answer))
        return answer


def restore_triplets(store: Store, articles: Sequence[ExportedArticle], texts: Texts) -> Counter[str]:
    """Approves the export's complete triplets, and counts them by outcome. A decision made in this warehouse stands."""
    with store.reading() as session:
        panels = stored_panels(session).panels
    panel_of = {outlet: panel for panel in panels for outlet in panel.outlets}
    by_candidate: defaultdict[str, dict[Panel, ExportedArticle]] = defaultdict(dict)
    for article in articles:
        if article.approved_by:
            by_candidate[article.candidate_id][panel_of[article.outlet]] = article
    complete = [
        [of_panel[panel] for panel in panels]
        for of_panel in by_candidate.values()
        if all(panel in of_panel and of_panel[panel].key in texts for panel in panels)
    ]
    exported_ids = {_members(triplet).candidate_id for triplet in complete}
    outcomes = Counter(triplets_incomplete=len(by_candidate) - len(complete))
    for triplet in complete:
        frozen = [_frozen(article, texts[article.key]) for article in triplet]
        with store.writing() as session:
            outcomes[_restore(session, triplet, frozen, exported_ids)] += 1
    return outcomes


def _restore(
    session: Session, triplet: Sequence[ExportedArticle], frozen: Sequence[FrozenArticle], exported_ids: set[str]
) -> str:
    members, first = _members(triplet), triplet[0]
    if decisions := history(session, members.candidate_id):
        return "triplets_already_approved" if decisions[0]["action"] == "approve" else "triplets_decided_otherwise"
    if {rival["candidate_id"] for rival in rival_triplets(session, members)} - exported_ids:
        return "triplets_decided_otherwise"
    by = " ".join(first.approved_by.split())[:LONGEST_NAME]
    approve(session, frozen, by, origin=first.origin or None, reason="rebuilt from an export", may_share_articles=True)
    entities = [
        _unless_leaning_is_set(session, MainEntity(entity.name, [article.article_id], entity.leaning))
        for article in triplet
        for entity in article.entities
    ]
    if first.main_event or entities:
        describe(session, members.candidate_id, Description(first.main_event, entities), by)
    return "triplets_restored"


def _unless_leaning_is_set(session: Session, entity: MainEntity) -> MainEntity:
    """Drops the sender's leaning if this study has given the entity one."""
    known = entity_named(session, entity.name)
    return replace(entity, leaning=None) if known and known["leaning"] else entity


def _members(triplet: Sequence[ExportedArticle]) -> Members:
    return Members(*(article.article_id for article in triplet))


def _frozen(article: ExportedArticle, found: FoundText) -> FrozenArticle:
    text = found.text
    return FrozenArticle(
        article.article_id, article.outlet, article.url, found.title, article.published_on, text, sentence_spans(text)
    )
