"""The kinds of export, and the options that narrow one down."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class ExportKind:
    """What an export groups its articles into. A new kind is a query, and an entry in `EXPORT_KINDS`."""

    query: str
    """The file in sql/export/ that makes the table `export` (see rows.sql). The fields of `ExportOptions` that
    it uses as parameters are the options that this kind takes."""
    unit: str
    """What a group of rows is called. They share the column `<unit>_id`."""
    advice: str
    """What to do when there is nothing to export."""
    definition: str = ""
    """For the methods text: what a group is, and which of its articles are exported. Candidates have their own."""

    @property
    def has_triplets(self) -> bool:
        """Tells whether each group is one article of each of three panels."""
        return self.unit == "candidate"


_EVENT = (
    "A model grouped them into events automatically. An event is one specific happening, such as a statement, a vote "
    "or a ruling, with all its reports, and an outlet may have several or none."
)

EXPORT_KINDS = {
    "triplets": ExportKind("candidates", "candidate", "Approve some in `triptych serve`, or export candidates"),
    "candidates": ExportKind("candidates", "candidate", "Align first"),
    "events": ExportKind("events", "event", "Align first", _EVENT),
    "comparison": ExportKind("comparison", "event", "Run `triptych compare` first", _EVENT),
}


@dataclass(frozen=True)
class ExportOptions:
    """The options of an export."""

    status: str | None = None
    min_confidence: float | None = None
    first_day: date | None = None
    last_day: date | None = None
    paper_picks: bool = False
    limit: int | None = None
    with_text: bool = True
    sample: str | None = None
