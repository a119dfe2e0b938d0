"""Fetches one batch of listed captures, and turns them into rows."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil

import pyarrow as pa

from triptych.config.errors import ServerUnavailable, TransientError
from triptych.tasks.ingestion.incoming import Incoming, Origin, OutletPage
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.sources.common_crawl.records import fetch_page
from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.page import Page

MOST_CONNECTIONS = 16
MOST_ERRORS = 3
"""After this many failed records the server is taken to be down, and the rest of the batch is left."""

# Defects of one capture, which another capture of the page may not have.
_WORTH_ANOTHER_CAPTURE = {"truncated", "unreadable", "no_text"}


@dataclass(frozen=True)
class PlannedFetch:
    """A capture that the plan has chosen."""

    outlet: str
    crawl: str
    url: str
    filename: str
    record_offset: int
    length: int
    is_provisional: bool = False
    """It was chosen from a listing that was not whole."""
    fetched_for: str | None = None
    """The days and filter of the run that chose it."""


@dataclass(frozen=True)
class FetchedBatch:
    """The articles of one batch of captures, with the outcome of each request."""

    articles: pa.Table
    outcomes: pa.Table
    errors: list[TransientError]
    """An outage comes first."""


def fetch_captures(
    captures: Sequence[PlannedFetch], archive_url: str, processor: ArticleProcessor, client: Client
) -> FetchedBatch:
    """Fetch and classify captures. A failed request leaves its capture without an outcome, for a later run."""
    errors: list[TransientError] = []

    def fetch(capture: PlannedFetch) -> Page | str | None:
        if len(errors) >= MOST_ERRORS or (errors and isinstance(errors[0], ServerUnavailable)):
            return None
        try:
            return fetch_page(client, archive_url, capture.filename, capture.record_offset, capture.length)
        except TransientError as error:
            errors.insert(0 if isinstance(error, ServerUnavailable) else len(errors), error)
            return None

    read: list[PlannedFetch] = []
    outcomes = []

    def pages() -> Iterator[Incoming]:
        with ThreadPoolExecutor(min(MOST_CONNECTIONS, ceil(client.rate_limit.requests_per_second / 4))) as connections:
            for capture, page in zip(captures, connections.map(fetch, captures), strict=True):
                if isinstance(page, Page):
                    read.append(capture)
                    yield OutletPage(page, capture.outlet), Origin("cc-main", capture.crawl, capture.filename)
                elif page:
                    outcomes.append(_outcome(capture, page))

    rows = processor.rows(pages())
    for capture, defect in zip(read, rows["defect"].to_pylist(), strict=True):
        outcomes.append(_outcome(capture, defect if defect in _WORTH_ANOTHER_CAPTURE else "extracted"))
    return FetchedBatch(rows, pa.Table.from_pylist(outcomes), errors)


def _outcome(capture: PlannedFetch, outcome: str | None) -> dict[str, object]:
    return {
        "filename": capture.filename,
        "record_offset": capture.record_offset,
        "outlet": capture.outlet,
        "outcome": outcome,
        "is_provisional": capture.is_provisional,
        "fetched_for": capture.fetched_for,
    }
