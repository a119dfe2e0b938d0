"""What became of each address of a list, and what the store already has of them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from triptych.warehouse.store import Store


class AddressOutcome(NamedTuple):
    """What became of one listed address. It is a row of `stored_listed_addresses`, without its list and source."""

    file: str
    line: int
    url: str
    outlet: str | None
    outcome: str
    cause: str | None
    article_id: str | None


def record_list(store: Store, name: str, source: str, outcomes: Sequence[AddressOutcome]) -> None:
    """Store the outcomes of a list's addresses in place of those of its last run."""
    table = pa.table(dict(zip(AddressOutcome._fields, map(list, zip(*outcomes, strict=True)), strict=True)))
    with store.writing_batch() as session:
        session.register(outcomes=table)
        session.execute("address_lists/record_list", list=name, source=source)


def stored_addresses(
    store: Store, outlets: Sequence[str]
) -> tuple[Iterator[tuple[str, str, str, str | None]], list[tuple[str, str]]]:
    """Return the outlet, address, id and defect of each article, and the keys of each link that was redirected."""
    with store.reading() as session:
        articles = session.table("address_lists/stored_addresses", outlets=list(outlets))
        redirects = [(row["link_key"], row["fetched_as"]) for row in session.rows("address_lists/redirects")]
    batches = (zip(*batch.to_pydict().values(), strict=True) for batch in articles.to_batches(10_000))
    return (row for batch in batches for row in batch), redirects


def fetch_outcomes(store: Store, captures: Sequence[tuple[str, int]]) -> dict[tuple[str, int], str]:
    """Return the outcome of each of these captures that has been fetched, by file and offset."""
    filenames, offsets = zip(*captures, strict=True)
    with store.reading() as session:
        session.register(captures=pa.table({"filename": list(filenames), "record_offset": list(offsets)}))
        rows = session.rows("address_lists/fetch_outcomes")
    return {(row["filename"], row["record_offset"]): row["outcome"] for row in rows}
