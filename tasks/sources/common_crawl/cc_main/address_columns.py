"""Reads each listed capture's address, so that the planner can skip what is not worth a request."""

import pyarrow as pa

from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlet, Outlets
from triptych.config.revisions import code_revision
from triptych.tasks.addresses.address import outlet_of, read_address, skip_reason

ADDRESS_SCHEMA = pa.schema(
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


def address_revision(outlets: Outlets) -> str:
    """Return a fingerprint that changes when an address of these outlets could be read differently."""
    return fingerprint(
        code_revision(__name__),
        *(outlet.model_dump_json(include={"key", "domains", "addresses"}) for outlet in outlets),
    )


def address_columns(urls: list[str], outlets: Outlets) -> pa.Table:
    """Return what each address says, one row an address. An address of no outlet gets nulls."""
    found = ((url, outlet_of(url, outlets)) for url in urls)
    return pa.Table.from_pylist([_row(url, outlet) if outlet else {} for url, outlet in found], ADDRESS_SCHEMA)


def _row(url: str, outlet: Outlet) -> dict[str, object]:
    address = read_address(url, outlet)
    return {
        "outlet": outlet.key,
        "story_key": address.story_key,
        "day": address.day,
        "earliest_on": address.dates.first,
        "latest_on": address.dates.last,
        "variant_rank": address.variant_rank,
        "skip_reason": skip_reason(address),
    }
