"""One task's worth of a source, and how a worker turns it into rows and counts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Protocol

import pyarrow as pa

from triptych.config.outlets import Outlet, Outlets
from triptych.config.run_options import DateRange
from triptych.tasks.addresses.address import outlet_of, read_address
from triptych.tasks.ingestion.incoming import Incoming, Origin, OutletPage, ReadyArticle
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.page import Page, Skipped

WITHDRAWN = "withdrawn"

Counts = Counter[tuple[str | None, str]]
"""By outlet and outcome. The outlet is None for other sites' records and for damaged ones."""


class SourceBatch(Protocol):
    """Something that yields pages or ready articles. It is sent to a worker, and its `str` names its task."""

    @property
    def identity(self) -> str:
        """The same for the same content, wherever that lies. A batch is marked as done under it."""

    @property
    def location(self) -> str:
        """The path or URL that its articles are said to come from."""

    @property
    def size(self) -> int | None:
        """In bytes, where that is known."""

    def read(self, outlets: Outlets, client: Client) -> Iterator[Page | ReadyArticle | Skipped]:
        """Yield what it holds. It may pass over what is of none of the outlets."""


def read_batch(
    batch: SourceBatch,
    origin: Origin,
    wanted: Mapping[str, DateRange | None],
    processor: ArticleProcessor,
    client: Client,
) -> tuple[pa.Table, Counts]:
    """Return the rows of a batch's wanted articles, and a count of everything in it by outlet and outcome.

    `wanted` has the days to read for each outlet, or None for one that has withdrawn. The study's other outlets
    have been read and counted before.
    """
    counts: Counts = Counter()
    outlets = {outlet.key: outlet for outlet in processor.outlets}

    def incoming() -> Iterator[Incoming]:
        for found in batch.read(processor.outlets, client):
            if isinstance(found, ReadyArticle):
                outlet = outlets.get(found.outlet)
            else:
                outlet = outlet_of(found.url, processor.outlets) if found.url else None
            if not outlet:
                counts[None, found.reason if isinstance(found, Skipped) else "other_site"] += 1
            elif outlet.key not in wanted:
                continue
            elif isinstance(found, Skipped):
                counts[outlet.key, found.reason] += 1
            elif (dates := wanted[outlet.key]) is None:
                counts[outlet.key, WITHDRAWN] += 1
            elif not _may_be_of(dates, found, outlet):
                counts[outlet.key, "out_of_dates"] += 1
            else:
                counts[outlet.key, "extracted"] += 1
                yield OutletPage(found, outlet.key) if isinstance(found, Page) else found, origin

    return processor.rows(incoming()), counts


def _may_be_of(dates: DateRange, found: Page | ReadyArticle, outlet: Outlet) -> bool:
    if isinstance(found, ReadyArticle):
        return dates.first <= found.published_on <= dates.last
    return dates == DateRange() or dates.overlaps(read_address(found.url, outlet).dates)
