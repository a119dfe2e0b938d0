"""Gets listed articles from CC-MAIN, a crawl at a time. What one crawl gives is not looked for in the next."""

import logging
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import cache

import pyarrow as pa

from triptych.config.run_options import DateRange
from triptych.tasks.addresses.normalising import LATER_PAGE
from triptych.tasks.progress import progress_bar
from triptych.tasks.runs.run import Run
from triptych.tasks.sources.address_lists.index_search import IndexSearch, domain_of
from triptych.tasks.sources.address_lists.wanted import WantedArticle
from triptych.tasks.sources.common_crawl.cc_main.lister import Lister, known_crawls
from triptych.tasks.sources.common_crawl.cc_main.rounds import fetch_in_batches
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.tasks.sources.common_crawl.withdrawals import is_withdrawn, refusal_in_words, refuses_on
from triptych.warehouse.address_lists import fetch_outcomes
from triptych.warehouse.planning import MOST_CAPTURES_TRIED
from triptych.warehouse.session import Row

LONGEST_DATED = timedelta(366)
"""An article that can be of more days than this counts as undated."""
REFUSAL_MARGIN = timedelta(31)
"""A refusal is known only by its month, in which a crawl may still have been let in."""

logger = logging.getLogger(__name__)


def mark_barred(articles: Sequence[WantedArticle]) -> None:
    """Mark the articles that Common Crawl is not asked for, because their outlet has withdrawn or refused by then."""
    for article in articles:
        if refuses_on(article.outlet, max(article.dates.first, DateRange().first + REFUSAL_MARGIN) - REFUSAL_MARGIN):
            article.outcome, article.cause = "refuses_crawler", refusal_in_words(article.outlet)
        elif is_withdrawn(article.outlet):
            article.outcome = "withdrawn"


def get_from_crawls(run: Run, articles: Sequence[WantedArticle]) -> None:
    """Fetch and store these articles, and give each its outcome. One that is left for a later run stays `to_fetch`."""
    if not articles:
        return
    last_day = max(article.dates.last for article in articles)
    with run.store.lock("cc-main", "Waiting for another run on this data folder to finish its crawl."):
        if known := known_crawls(run, DateRange(last_day, last_day)):
            Lister(run, known).apply_new_rules()
            _CrawlSearch(run, known, articles).search_and_fetch()


class _CrawlSearch:
    def __init__(self, run: Run, known: Sequence[Crawl], articles: Sequence[WantedArticle]) -> None:
        self._run, self._known = run, known
        self._crawls_for = cache(self._choose_crawls)
        self._outlets = {outlet.key: outlet for outlet in run.study.outlets}
        self._sought = {article: domain_of(article) for article in articles}
        self._found_in: Counter[Crawl] = Counter()
        self._tried: defaultdict[WantedArticle, dict[tuple[str, int], str]] = defaultdict(dict)
        self._in_gaps: set[WantedArticle] = set()
        self._requests_left = run.options.max_requests or len(articles) * MOST_CAPTURES_TRIED

    def search_and_fetch(self) -> None:
        run, searched = self._run, set[Crawl]()
        if undated := sum(not _is_dated(article.dates) for article in self._sought):
            logger.info(
                "Addresses with no day: %s. Each may be looked for in every crawl, unless --from and --to or a "
                "column of dates say when it was published.",
                f"{undated:,}",
            )
        while crawl := self._next_crawl(searched):
            if run.outages or run.record.is_partial:
                return
            searched.add(crawl)
            self._fetch(crawl, self._search(crawl))
        newest = max(crawl.last.date() for crawl in self._known)
        for article in self._sought.keys() - self._in_gaps:
            if self._tried.get(article):
                article.outcome = "unreadable"
            elif article.dates.first > newest:
                article.outcome, article.cause = "no_crawl_yet", f"the newest crawl ended on {newest}"
            else:
                crawls = len(self._crawls_for(article.outlet.key, article.dates))
                article.outcome, article.cause = "not_in_crawls", article.cause or f"crawls searched: {crawls}"

    def _choose_crawls(self, outlet: str, dates: DateRange) -> frozenset[Crawl]:
        chosen = choose_crawls(self._known, dates, self._run.settings.look_ahead_months)
        return frozenset(c for c in chosen if not refuses_on(self._outlets[outlet], c.first.date() - REFUSAL_MARGIN))

    def _next_crawl(self, searched: set[Crawl]) -> Crawl | None:
        """Dated articles go forward from their day. The others are sought around the crawl that has given most."""
        spans = {(article.outlet.key, article.dates) for article in self._sought}
        for_dated = {crawl for span in spans if _is_dated(span[1]) for crawl in self._crawls_for(*span)} - searched
        if for_dated:
            return min(for_dated, key=lambda crawl: (crawl.first, crawl.id))
        best = max(self._known, key=lambda crawl: (self._found_in[crawl], crawl.first))
        others = {crawl for span in spans for crawl in self._crawls_for(*span)} - searched
        return min(others, key=lambda crawl: (abs(crawl.first - best.first), crawl.id), default=None)

    def _search(self, crawl: Crawl) -> dict[WantedArticle, list[Row]]:
        """Return the usable captures of each article that has any, the best first."""
        searches: dict[str, IndexSearch] = {}
        with progress_bar(f"Search {crawl.id}", "index calls") as bar:
            for article, domain in self._sought.items():
                if crawl in self._crawls_for(article.outlet.key, article.dates):
                    if domain not in searches:
                        searches[domain] = IndexSearch(self._run, crawl, domain, bar.update)
                    searches[domain].articles.append(article)
            for failed in self._run.map("search", IndexSearch.search, list(searches.values()), at_once=2):
                self._in_gaps.update(failed.articles)
        found = {}
        for article, captures in (each for search in searches.values() for each in search.captures.items()):
            if usable := [each for each in captures if not each["unusable"] and each["variant_rank"] < LATER_PAGE]:
                found[article] = sorted(usable, key=_preference)
            else:
                article.cause = f"its capture in {crawl.id} is {captures[0]['unusable'] or 'of a later page'}"
        return found

    def _fetch(self, crawl: Crawl, found: Mapping[WantedArticle, Sequence[Row]]) -> None:
        """Fetch each article's best capture, and then the next where that could not be read."""
        run, asked = self._run, set[tuple[str, int]]()
        while found:
            outcomes = fetch_outcomes(run.store, [_place(each) for captures in found.values() for each in captures])
            chosen: dict[WantedArticle, Row] = {}
            for article, captures in found.items():
                tried = self._tried[article]
                tried |= {place: outcomes[place] for place in map(_place, captures) if place in outcomes}
                article.cause = next(iter(tried.values()), None)
                untried = next((each for each in captures if _place(each) not in tried), None)
                if "extracted" in tried.values() or len(tried) >= MOST_CAPTURES_TRIED:
                    article.outcome = "fetched" if "extracted" in tried.values() else "unreadable"
                    self._found_in[crawl] += 1
                    del self._sought[article], self._tried[article]
                elif untried and _place(untried) not in asked and len(chosen) < self._requests_left:
                    chosen[article] = untried
                elif untried:  # Its request has failed, or is over the limit.
                    run.record.is_partial |= _place(untried) not in asked
                    del self._sought[article]
            if chosen and not run.is_blocked:
                fetch_in_batches(run, pa.Table.from_pylist(list(chosen.values())), "batches")
            asked.update(map(_place, chosen.values()))
            self._requests_left -= len(chosen)
            found = {article: found[article] for article in chosen}


def _is_dated(dates: DateRange) -> bool:
    return dates.last - dates.first <= LONGEST_DATED


def _place(capture: Row) -> tuple[str, int]:
    return capture["filename"], capture["record_offset"]


def _preference(capture: Row) -> tuple[object, ...]:
    """The order of other runs too: whole, in the plainest form, and the earliest."""
    return capture["is_truncated"], capture["variant_rank"], capture["captured_at"], _place(capture)
