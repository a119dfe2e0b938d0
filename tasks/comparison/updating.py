"""Brings a study's comparison up to date. Only the triplets that are new or have changed are read."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

import pyarrow as pa

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlets
from triptych.config.revisions import code_revision
from triptych.tasks.progress import progress_bar
from triptych.tasks.workers.local import LocalWorkers
from triptych.tasks.workers.protocol import Workers, workers_for
from triptych.warehouse.comparison import articles_of, land_basis, land_findings, plan_comparison
from triptych.warehouse.publishing import publish
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store
from triptych.warehouse.study import named_study

TRIPLETS_READ_AT_ONCE = 2000
BATCH_TRIPLETS = 250
ARTICLES_PER_SECOND = 375
"""As many as this are compared without workers, which would take longer to start."""


@dataclass(frozen=True)
class Compared:
    """What the comparison rests on, and what it took."""

    approved: int
    undecided: int
    newly_compared: int


def compare_study(store: Store, workers: int | None = None, *, expects_writers: bool = False) -> Compared:
    """Compare what has changed, on this machine, and publish the result."""
    store.require_writable()
    with closing(LocalWorkers(workers, store.folder)) as local:
        compared = compare_changed(store, local)
    publish(store, expects_writers=expects_writers)
    return compared


def compare_changed(store: Store, workers: Workers) -> Compared:
    """Compare the triplets that are new or have changed. What is done is kept if this is stopped."""
    with store.lock("comparison"):
        with store.snapshot() as session:
            outlets = named_study(session).outlets
            plan = plan_comparison(session, _method(outlets))
            with progress_bar("Compare", "triplets", len(plan.uncompared)) as bar:
                for triplets in _slices(plan.uncompared, TRIPLETS_READ_AT_ONCE):
                    articles = articles_of(session, triplets)
                    land_findings(store, _findings(articles, len(articles) // len(triplets), outlets, workers))
                    bar.update(len(triplets))
        if not plan.is_current:
            land_basis(store, plan.chosen)
    approved = sum(plan.chosen["is_approved"].to_pylist())
    return Compared(approved, len(plan.chosen) - approved, len(plan.uncompared))


def triplets_to_compare(session: Session) -> int | None:
    """Return how many triplets an update would read, or None if the stored comparison is up to date."""
    plan = plan_comparison(session, _method(named_study(session).outlets))
    return None if plan.is_current else len(plan.uncompared)


def _findings(articles: pa.Table, panels: int, outlets: Outlets, workers: Workers) -> dict[str, pa.Table]:
    from triptych.tasks.comparison.batch import compare_batch  # It takes a second to import.

    caller = workers_for(len(articles) / ARTICLES_PER_SECOND, workers)
    # Taking rows copies them. A mere slice would be sent to its worker with the whole table.
    batches = (batch.take(list(range(len(batch)))) for batch in _slices(articles, BATCH_TRIPLETS * panels))
    with ThreadPoolExecutor(workers.size) as threads:
        found = list(threads.map(lambda batch: caller.call(compare_batch, batch, outlets), batches))
    return {name: pa.concat_tables(each[name] for each in found) for name in found[0]}


def _slices(table: pa.Table, size: int) -> Iterator[pa.Table]:
    return (table.slice(start, size) for start in range(0, len(table), size))


def _method(outlets: Outlets) -> str:
    """The outlets' names count, because they are left out of the terms."""
    names = sorted((each.key, each.name, each.other_names, each.self_references, each.domains) for each in outlets)
    return fingerprint(code_revision("triptych.tasks.comparison.batch"), names)
