"""Lists the months that have to be aligned, and saves the alignment of each."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from triptych.config.alignment import AlignmentMethod
from triptych.config.run_options import DateRange
from triptych.warehouse.scratch import scratch_folder
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store

if TYPE_CHECKING:  # Finding that no month is stale has to be quick.
    import pyarrow as pa

BATCH_ARTICLES = 4096


@dataclass(frozen=True)
class StaleMonth:
    """A month that has to be aligned."""

    first_day: date
    fingerprint: str
    days: DateRange
    """Those that its alignment reads: its own, and a margin on each side."""
    article_count: int
    file: Path

    def __str__(self) -> str:
        return f"{self.first_day:%Y-%m}"

    def articles(self) -> "pa.Table":
        """Read the articles that were set aside for this month."""
        import pyarrow as pa

        with pa.OSFile(str(self.file)) as stream:
            return pa.ipc.open_stream(stream).read_all()


def has_stale_months(session: Session, method: AlignmentMethod) -> bool:
    """Return whether any month's articles, or the method, have changed since it was aligned."""
    return bool(session.rows("alignment/stale_months", **asdict(method)))


@contextmanager
def stale_months(store: Store, method: AlignmentMethod) -> Iterator[list[StaleMonth]]:
    """Give the months to align, each with its articles set aside. Another run waits until the block ends."""
    with store.lock("alignment"), scratch_folder(store.folder) as folder:
        with store.snapshot() as session:
            rows = session.rows("alignment/stale_months", **asdict(method))
            months = [_month(row, folder) for row in rows if row["fingerprint"]]
            if months:
                _set_aside(session, months, method.no_filter)
        if emptied := [row["month"] for row in rows if not row["fingerprint"]]:
            with store.writing_batch() as session:
                session.execute("alignment/clear_months", months=emptied)
        yield months


def save_month(store: Store, month: StaleMonth, **tables: "pa.Table") -> None:
    """Store a month's alignment in place of its last one, and join it to the months beside it.

    The tables are its candidates, duplicates, events and stories.
    """
    with store.writing_batch() as session:
        session.execute("alignment/clear_months", months=[month.first_day])
        session.register(**{f"month_{name}": table for name, table in tables.items()})
        session.execute("alignment/save_month", month=month.first_day, fingerprint=month.fingerprint)
        session.execute("alignment/link_stories", month=month.first_day)


def _month(row: Row, folder: Path) -> StaleMonth:
    days = DateRange(row["first_day_read"], row["last_day_read"])
    return StaleMonth(row["month"], row["fingerprint"], days, row["articles"], folder / f"{row['month']}.arrows")


def _set_aside(session: Session, months: list[StaleMonth], no_filter: bool) -> None:
    """Fill every month's file in one scan. DuckDB's partitioned copy would sort all the texts first."""
    import numpy as np

    span = months[0].days.widened_to(months[-1].days)
    query = session.query("alignment/articles_of_days", first_day=span.first, last_day=span.last, no_filter=no_filter)
    batches = query.to_arrow_reader(BATCH_ARTICLES)
    for month in months:
        month.file.write_bytes(batches.schema.serialize())
    for batch in batches:
        days = batch["published_on"].to_numpy(zero_copy_only=False)
        for month in months:
            is_read = (np.datetime64(month.days.first) <= days) & (days <= np.datetime64(month.days.last))
            if is_read.any():
                with month.file.open("ab") as stream:
                    stream.write(batch.filter(is_read).serialize())
