"""Downloads a page of the index as a table of captures, with what the outlets' rules read in each address."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlet, Outlets
from triptych.tasks.sources.addresses import Address, outlet_of, read_address
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.index import Capture, count_pages, list_page
from triptych.tasks.sources.network.client import Client

GATE_VERSION = "2"
"""Raise it when the same address would be read differently."""

GATE_SCHEMA = pa.schema(
    {
        "outlet": pa.string(),
        "story_key": pa.string(),
        "day": pa.date32(),
        "earliest_on": pa.date32(),
        "latest_on": pa.date32(),
        "variant_rank": pa.int32(),
        "skip_reason": pa.string(),
    }
)


def gate_revision(outlets: Outlets) -> str:
    """Return a fingerprint that changes when an address of these outlets could be read differently."""
    return fingerprint(
        GATE_VERSION, *(outlet.model_dump_json(include={"key", "domains", "addresses"}) for outlet in outlets)
    )


def gate(urls: list[str], outlets: Outlets) -> pa.Table:
    """Return what each address says, one row an address. An address of no outlet gets nulls."""
    found = ((url, outlet_of(url, outlets)) for url in urls)
    return pa.Table.from_pylist([_row(url, outlet) if outlet else {} for url, outlet in found], GATE_SCHEMA)


def _row(url: str, outlet: Outlet) -> dict[str, object]:
    address = read_address(url, outlet)
    return {
        "outlet": outlet.key,
        "story_key": address.story_key,
        "day": address.day,
        "earliest_on": address.dates.first,
        "latest_on": address.dates.last,
        "variant_rank": address.variant_rank,
        "skip_reason": _skip_reason(address),
    }


def _skip_reason(address: Address) -> str | None:
    if address.kind != "article":
        return address.kind
    return "not_political" if address.politics is False else None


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
    return gated(pa.Table.from_pylist(rows, _CAPTURE_SCHEMA), outlets)


def gated(captures: pa.Table, outlets: Outlets) -> pa.Table:
    """Return the captures, with what today's rules read in their addresses."""
    columns = captures.select(_CAPTURE_SCHEMA.names).columns + gate(captures["url"].to_pylist(), outlets).columns
    metadata = {**(captures.schema.metadata or {}), b"gate": gate_revision(outlets)}
    return pa.table(columns, schema=pa.schema([*_CAPTURE_SCHEMA, *GATE_SCHEMA], metadata))
