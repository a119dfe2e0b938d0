"""Downloads a page of the index as a table of captures, with what the outlets' rules read in each address."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from triptych.config.outlets import Outlet, Outlets
from triptych.tasks.addresses.address import read_address
from triptych.tasks.sources.common_crawl.cc_main.address_columns import (
    ADDRESS_SCHEMA,
    address_columns,
    address_revision,
)
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.index import Capture, count_pages, list_page
from triptych.tasks.sources.network.client import Client

SAMPLE_ROWS = 500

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
    prefix: str = ""
    """Narrows it to the addresses that begin so."""

    @property
    def scope(self) -> str:
        return self.prefix or self.domain

    def __str__(self) -> str:
        return f"{self.scope} in {self.crawl.id}"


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
    """Return a page's captures. The table's metadata has the page's first and last key, and whether it is sorted."""
    captures = list_page(client, page.listing.crawl, page.listing.scope, page.number)
    table, keys = listing_table(captures, page.listing.crawl.id, outlets), [capture.key for capture in captures]
    bounds = json.dumps([keys[0], keys[-1], keys == sorted(keys)] if keys else None)
    return table.replace_schema_metadata({**table.schema.metadata, b"bounds": bounds})


def has_articles(listing: Listing, outlet: Outlet, client: Client) -> bool:
    """Tell whether a sample of a listing shows an article. A withdrawn publisher leaves little but robots.txt."""
    pages = count_pages(client, listing.crawl, listing.scope)
    samples = (
        list_page(client, listing.crawl, listing.scope, page, SAMPLE_ROWS)
        for page in dict.fromkeys([pages // 2, 0][:pages])
    )
    return any(not c.unusable and read_address(c.url, outlet).kind == "article" for sample in samples for c in sample)


def listing_table(captures: Sequence[Capture], crawl: str, outlets: Outlets) -> pa.Table:
    """Turn index rows into a table, with what the outlets' rules read in their addresses."""
    rows = [
        {**vars(each), "crawl": crawl, "record_offset": each.offset, "unusable": each.unusable} for each in captures
    ]
    return with_address_columns(pa.Table.from_pylist(rows, _CAPTURE_SCHEMA), outlets)


def with_address_columns(captures: pa.Table, outlets: Outlets) -> pa.Table:
    """Return the captures, with what today's rules read in their addresses."""
    columns = (
        captures.select(_CAPTURE_SCHEMA.names).columns + address_columns(captures["url"].to_pylist(), outlets).columns
    )
    metadata = {**(captures.schema.metadata or {}), b"gate": address_revision(outlets)}
    return pa.table(columns, schema=pa.schema([*_CAPTURE_SCHEMA, *ADDRESS_SCHEMA], metadata))
