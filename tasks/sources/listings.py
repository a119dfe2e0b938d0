"""Turns a page of the index into a table of captures, each with what its address says."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.index import Capture, list_page
from triptych.tasks.sources.gate import GATE_SCHEMA, gate, gate_revision
from triptych.tasks.sources.network.client import Client

_CAPTURE_SCHEMA = pa.schema(
    {
        "crawl": pa.string(),
        "url": pa.string(),
        "captured_at": pa.timestamp("us"),
        "filename": pa.string(),
        "record_offset": pa.int64(),
        "length": pa.int64(),
        "is_truncated": pa.bool_(),
        "unusable": pa.string(),
    }
)


@dataclass(frozen=True)
class Listing:
    """The captures of one domain in one crawl."""

    crawl: Crawl
    domain: str

    def __str__(self) -> str:
        return f"{self.domain} in {self.crawl.id}"


@dataclass(frozen=True)
class ListingPage:
    listing: Listing
    number: int

    def __str__(self) -> str:
        return f"page {self.number} of {self.listing}"


def outlets_under(domain: str, outlets: Outlets) -> Outlets:
    """Return the outlets whose captures a listing of this domain can hold."""
    return tuple(outlet for outlet in outlets if any(f".{own}".endswith(f".{domain}") for own in outlet.domains))


def download_page(page: ListingPage, outlets: Outlets, client: Client) -> pa.Table:
    crawl = page.listing.crawl
    return listing_table(list_page(client, crawl, page.listing.domain, page.number), crawl.id, outlets)


def listing_table(captures: Sequence[Capture], crawl: str, outlets: Outlets) -> pa.Table:
    rows = [
        {**vars(each), "crawl": crawl, "record_offset": each.offset, "unusable": each.unusable} for each in captures
    ]
    return gated(pa.Table.from_pylist(rows, _CAPTURE_SCHEMA), outlets)


def gated(captures: pa.Table, outlets: Outlets) -> pa.Table:
    """The captures, with what today's rules read in their addresses."""
    columns = captures.select(_CAPTURE_SCHEMA.names).columns + gate(captures["url"].to_pylist(), outlets).columns
    return pa.table(columns, schema=pa.schema([*_CAPTURE_SCHEMA, *GATE_SCHEMA], {"gate": gate_revision(outlets)}))
