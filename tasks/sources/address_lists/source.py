"""A list of addresses as a source: gets the articles that are not stored yet, and records what became of each."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from triptych.tasks.runs.run import Run
from triptych.tasks.sources.address_lists.from_crawls import get_from_crawls, mark_barred
from triptych.tasks.sources.address_lists.next_steps import next_steps
from triptych.tasks.sources.address_lists.reading import ListedAddress, listed_addresses
from triptych.tasks.sources.address_lists.wanted import StoredArticles, WantedArticle, wanted_articles
from triptych.tasks.sources.live.source import Live
from triptych.tasks.sources.source import Estimate, Source
from triptych.warehouse.address_lists import AddressOutcome, record_list
from triptych.warehouse.session import Row

USUAL_RECORD_BYTES = 35_000


class AddressList(Source):
    """Gets the articles of a list. They are stored under the source through which they come, cc-main or live."""

    def __init__(self, path: Path, through: str) -> None:
        self._path, self._through = path.resolve(), through

    def gather(self, run: Run) -> None:
        stored = StoredArticles(run)
        listed, articles = self._judged(run, stored)
        (_get_live if self._through == "live" else get_from_crawls)(run, _to_fetch(articles))
        stored.mark(filter(None, articles), with_defects=True)
        outcomes = list(map(_outcome, listed, articles))
        record_list(run.store, str(self._path), self._through, outcomes)
        run.addresses = _summary(outcomes)
        run.warn(*next_steps(outcomes))
        # Their misses are explained, which other advice on them would only repeat.
        run.empty_outlets += {each.outlet for each in outcomes if each.outlet and each.outcome != "stored"}

    def estimate(self, run: Run) -> Estimate:
        """The index is not asked, so this is the most that a run would fetch."""
        listed, articles = self._judged(run, StoredArticles(run))
        outcomes, requests = list(map(_outcome, listed, articles)), len(_to_fetch(articles))
        run.warn(*next_steps([each for each in outcomes if each.outcome != "to_fetch"]))
        return Estimate(requests, requests * USUAL_RECORD_BYTES, addresses=_summary(outcomes))

    def _judged(self, run: Run, stored: StoredArticles) -> tuple[list[ListedAddress], list[WantedArticle | None]]:
        """Read the list, and settle every address that needs no request."""
        listed = list(listed_addresses(self._path))
        articles = wanted_articles(run, listed)
        stored.mark(filter(None, articles), with_defects=False)
        (_mark_paywalls if self._through == "live" else mark_barred)(_to_fetch(articles))
        return listed, articles


def _to_fetch(articles: Sequence[WantedArticle | None]) -> list[WantedArticle]:
    return [article for article in dict.fromkeys(articles) if article and article.outcome == "to_fetch"]


def _mark_paywalls(articles: Sequence[WantedArticle]) -> None:
    """Some sites send the whole text and hide it from those who have not paid, so they are not asked at all."""
    for article in articles:
        if article.outlet.feeds == ():
            article.outcome = "paywall"


def _get_live(run: Run, articles: Sequence[WantedArticle]) -> None:
    links = Live().gather_addresses(run, [article.url for article in articles])
    for article in articles:
        article.outcome, article.cause = links[article.url].outcome, links[article.url].cause


def _outcome(listed: ListedAddress, article: WantedArticle | None) -> AddressOutcome:
    place = listed.file, listed.line, listed.url
    if not article:
        return AddressOutcome(*place, None, "no_address" if listed.problem else "not_in_study", listed.problem, None)
    return AddressOutcome(*place, article.outlet.key, article.outcome, article.cause, article.article_id)


def _summary(outcomes: Sequence[AddressOutcome]) -> list[Row]:
    counts = Counter(each.outcome for each in outcomes)
    first = {each.outcome: each.url for each in reversed(outcomes)}
    order = sorted(counts, key=lambda outcome: (outcome != "stored", -counts[outcome], outcome))
    return [{"outcome": outcome, "count": counts[outcome], "first": first[outcome]} for outcome in order]
