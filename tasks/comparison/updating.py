"""Brings a study's comparison up to date. An article is read once, and an event is matched once."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from triptych.config.fingerprint import fingerprint
from triptych.config.revisions import code_revision
from triptych.config.scope import Scope
from triptych.tasks.comparison.batch import compare_batch
from triptych.tasks.comparison.boilerplate import boilerplate_of
from triptych.tasks.comparison.event_rows import COLUMNS, MATCHING
from triptych.tasks.comparison.steps import READERS, STATISTICS
from triptych.tasks.progress import progress_bar
from triptych.tasks.workers.local import LocalWorkers
from triptych.tasks.workers.protocol import Workers, workers_for
from triptych.warehouse.comparison import CachedStep, ComparisonPlan, save_results, stored_scope
from triptych.warehouse.locks import is_locked
from triptych.warehouse.publishing import publish
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store
from triptych.warehouse.study import named_study

BATCH_SECONDS = 1
ROUND_SECONDS = 30
"""So much work is lost at most if a comparison is stopped."""
ROUND_ARTICLES = 4000
QUICK_SECONDS = 4
"""A page waits for so much work, and no more."""
_WAITING = "Waiting for another comparison of this study to finish."

Tables = Mapping[str, pa.Table]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ComparisonSummary:
    """What a comparison covered, and how much of it was new."""

    scope: str
    """In plain words."""
    basis: str
    """Whether "events" or "triplets" are compared."""
    articles: int
    """All those in the scope."""
    compared_articles: int
    events: int
    approved: int
    """The approved triplets among the compared articles."""
    undecided: int
    """The confident candidates among them."""
    newly_compared: int
    """The events or triplets that were new or had changed."""


def compare_study(store: Store, workers: int | None = None, scope: Scope | None = None) -> ComparisonSummary:
    """Compare what has changed, make the views hold the scope, and publish them. If stopped, it keeps what is read."""
    store.require_writable()
    scope = scope or Scope()
    with store.lock("comparison", _WAITING):
        # The workers give back their memory before the statistics need it.
        with closing(LocalWorkers(workers, store.folder)) as local:
            newly_compared = _read_missing(store, local, scope, is_crawl=False)
        compared = ComparisonSummary(**_store_scope(store, scope), newly_compared=newly_compared)
    publish(store)
    return compared


def read_scope(store: Store, workers: int | None, scope: Scope) -> None:
    """Read all that `comparison_of` needs for a scope, and leave the views with the scope that they hold."""
    with closing(LocalWorkers(workers, store.folder)) as local, store.lock("comparison"):
        _read_missing(store, local, scope, is_crawl=False)


def compare_after_crawl(store: Store, workers: Workers) -> ComparisonSummary | None:
    """Compare the whole study's shared events, unless `compare` or `report` is under way, which may take long.

    This reads only the articles that are matched, and skips the slow readers. Overlapping runs take turns.
    """
    with store.lock("comparison-after-crawl"):
        if _is_comparing(store):
            logger.info("This study is being compared already. The next comparison will take in the new articles.")
            return None
        with store.lock("comparison", _WAITING):
            newly_compared = _read_missing(store, workers, Scope(), is_crawl=True)
            return ComparisonSummary(**_store_scope(store, Scope()), newly_compared=newly_compared)


@contextmanager
def comparison_of(store: Store, scope: Scope, *, catches_up: bool = False) -> Iterator[tuple[Session, int]]:
    """Open a snapshot whose views hold a scope, with the number of its articles that have yet to be read.

    The store stays as it is, unless `catches_up` is set and there is something for `catch_up` to do.
    """
    with store.snapshot() as session:
        plan, is_stored = _plan(session, scope), stored_scope(session) == str(scope)
        seconds, is_stale = _seconds(plan.unsearched(), missing := plan.missing()), _narrow(plan)
        if not (catches_up and (seconds or (is_stored and is_stale)) and seconds <= QUICK_SECONDS):
            if is_stale:
                _add_statistics(plan)
            yield session, len(missing)
            return
    catch_up(store, scope)
    with comparison_of(store, scope) as opened:
        yield opened


def catch_up(store: Store, scope: Scope) -> None:
    """Read what a scope lacks, if that takes a moment. The views are refreshed only if they hold that scope already."""
    if not store.is_writable or _is_comparing(store):
        return
    with store.lock("comparison"):
        with store.snapshot() as session:
            plan, is_stored = _plan(session, scope), stored_scope(session) == str(scope)
            seconds = _seconds(plan.unsearched(), plan.missing())
        if seconds > QUICK_SECONDS:
            return
        if seconds:
            with closing(LocalWorkers(1, store.folder)) as local:
                _read_missing(store, local, scope, is_crawl=False)
        if is_stored:
            _store_scope(store, scope)
    publish(store, expects_writers=True)


def _is_comparing(store: Store) -> bool:
    return is_locked(store.folder / "comparison.lock")


def _store_scope(store: Store, scope: Scope) -> Row:
    """Make everyone's views hold the scope, and return what the comparison rests on."""
    with store.snapshot() as session:
        earlier, plan = stored_scope(session), _plan(session, scope)
        if _narrow(plan):
            _add_statistics(plan)
            plan.save(store)
        if earlier not in (str(scope), str(Scope())):
            logger.info("The comparison's views held %s. They now hold %s.", earlier, scope)
        return session.rows("comparison/summary")[0]


def _plan(session: Session, scope: Scope) -> ComparisonPlan:
    # The outlets' names are left out of the terms.
    outlets = named_study(session).outlets
    names = sorted((each.key, each.name, each.other_names, each.self_references, each.domains) for each in outlets)
    steps = [CachedStep(MATCHING, code_revision("triptych.tasks.comparison.event_rows"), "matching_id", tuple(COLUMNS))]
    for table, read, is_slow, is_study_wide in READERS:
        method = fingerprint(code_revision(read.__module__), is_slow or names)
        steps.append(CachedStep(table, method, "reading_id", (table,), is_slow, is_study_wide))
    search = CachedStep("boilerplate", code_revision(boilerplate_of.__module__), "block_id", ("stored_boilerplate",))
    return ComparisonPlan(session, scope, search, code_revision("triptych.tasks.comparison.cleaning"), steps)


def _narrow(plan: ComparisonPlan) -> bool:
    """Make the session's views hold the plan's scope. Returns whether that differs from what is stored."""
    revisions = [code_revision(each.compute.__module__) for each in STATISTICS]
    return plan.narrow(revisions, [table for each in STATISTICS for table in each.also_reads])


def _add_statistics(plan: ComparisonPlan) -> None:
    for statistic in STATISTICS:
        plan.add(statistic.compute(plan.session))


def _read_missing(store: Store, workers: Workers, scope: Scope, is_crawl: bool) -> int:
    """Search for boilerplate, and then read and match what the scope lacks. Returns how many events were matched."""
    with store.snapshot() as session:
        plan = _plan(session, scope)
        batches = _batches(plan.unsearched(), "block_id")
        if not batches:
            return _read(store, plan, workers, is_crawl)
        _work(store, plan, workers, batches, boilerplate_of, "Find boilerplate")
    with store.snapshot() as session:
        return _read(store, _plan(session, scope), workers, is_crawl)


def _read(store: Store, plan: ComparisonPlan, workers: Workers, is_crawl: bool) -> int:
    missing = plan.missing(is_crawl)
    readers, outlets = {each.table: each.read for each in READERS}, named_study(plan.session).outlets
    job = partial(compare_batch, readers=readers, outlets=outlets)
    _work(store, plan, workers, _batches(missing, "unit"), job, "Compare")
    pairs = zip(missing["matching_id"].to_pylist(), missing["steps"].to_pylist(), strict=True)
    return len({matching_id for matching_id, steps in pairs if MATCHING in steps})


def _seconds(*articles: pa.Table) -> float:
    """Return about how long one core takes for these articles."""
    return sum(pc.sum(each["seconds"], min_count=0).as_py() for each in articles)


def _batches(articles: pa.Table, column: str) -> list[pa.Table]:
    """Cut a table into batches of about a second's work, but never between two rows with one value in the column."""
    batches, start, end, seconds = [], 0, 0, articles["seconds"].to_numpy()
    for _, rows in groupby(articles[column].to_pylist()):
        end += len(list(rows))
        if seconds[start:end].sum() >= BATCH_SECONDS or end == len(articles):
            batches.append(articles[start:end])
            start = end
    return batches


def _work(
    store: Store,
    plan: ComparisonPlan,
    workers: Workers,
    batches: Sequence[pa.Table],
    job: Callable[[pa.Table], Tables],
    title: str,
) -> None:
    """Run a job on each batch's texts. One round of batches is stored while the workers have the next."""
    caller = workers_for(_seconds(*batches), workers)
    threads = ThreadPoolExecutor(workers.size if caller is workers else 1)
    running: list[tuple[pa.Table, Future[Tables]]] = []
    try:
        with progress_bar(title, "articles", sum(map(len, batches))) as bar:
            for batches_of_round in [*_rounds(batches), []]:
                texts = plan.with_texts(batches_of_round)
                finishing, running = running, [(each, threads.submit(caller.call, job, each)) for each in texts]
                found = []
                for batch, future in finishing:
                    found.append(future.result())
                    bar.update(len(batch))
                if finishing:
                    save_results(store, plan.all_steps, pa.concat_tables(batch for batch, _ in finishing), found)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _rounds(batches: Sequence[pa.Table]) -> Iterator[list[pa.Table]]:
    gathered: list[pa.Table] = []
    for batch in batches:
        gathered.append(batch)
        if batch is batches[-1] or sum(map(len, gathered)) >= ROUND_ARTICLES or _seconds(*gathered) >= ROUND_SECONDS:
            yield gathered
            gathered = []
