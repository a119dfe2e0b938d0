"""One part of a WARC or ARC file, from bytes to rows."""

from collections import Counter
from collections.abc import Iterator, Mapping

import pyarrow as pa

from triptych.config.outlets import Outlet
from triptych.config.rules import DateRange
from triptych.tasks.ingestion.classifier import Classifier
from triptych.tasks.ingestion.incoming import Incoming, Origin, OutletPage
from triptych.tasks.sources.addresses import outlet_of, read_address
from triptych.tasks.sources.archives.parts import ArchivePart
from triptych.tasks.sources.archives.scan import PassedOver, scan
from triptych.tasks.sources.network.client import Client

Counts = Counter[tuple[str | None, str]]
"""By outlet and outcome. The outlet is None for other sites' records and for damaged ones."""


def read_archive_part(
    part: ArchivePart, origin: Origin, wanted: Mapping[str, DateRange], classifier: Classifier, client: Client
) -> tuple[pa.Table, Counts]:
    """Extract the articles of the wanted outlets and dates, and count every record but those of other outlets."""
    counts: Counts = Counter()

    def articles() -> Iterator[Incoming]:
        for found in scan(part, client, lambda url: outlet_of(url, classifier.outlets) is not None):
            outlet = outlet_of(found.url, classifier.outlets) if found.url else None
            if outlet and outlet.key not in wanted:
                continue
            if isinstance(found, PassedOver):
                counts[outlet.key if outlet else None, found.reason] += 1
            elif outlet and _may_be_of(wanted[outlet.key], found.url, outlet):
                counts[outlet.key, "extracted"] += 1
                yield OutletPage(found, outlet.key), origin
            elif outlet:
                counts[outlet.key, "out_of_dates"] += 1

    return classifier.rows(articles()), counts


def _may_be_of(dates: DateRange, url: str, outlet: Outlet) -> bool:
    return dates == DateRange() or dates.overlaps(read_address(url, outlet).dates)
