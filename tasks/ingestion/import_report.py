"""What an import did with each row, and how that is told."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from triptych.config.fingerprint import fingerprint
from triptych.config.spreadsheets import as_text
from triptych.tasks.sources.article_files.articles import UnusableRow

MOST_CAUSES_TOLD = 10


@dataclass
class ImportReport:
    """The outcome of importing one file or table. Each row is added, replaced, unchanged or left out."""

    name: str
    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    left_out: list[UnusableRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def imported(self) -> int:
        return self.added + self.replaced + self.unchanged

    @property
    def counts(self) -> Counter[str]:
        return Counter(
            articles_imported=self.imported,
            articles_added=self.added,
            articles_replaced=self.replaced,
            articles_unchanged=self.unchanged,
            rows_unusable=len(self.left_out),
        )

    @property
    def summary(self) -> str:
        return (
            f"{self.name}: {self.imported:,} articles imported ({self.added:,} added, {self.replaced:,} replaced, "
            f"{self.unchanged:,} unchanged), {len(self.left_out):,} rows left out."
        )


def left_out_warnings(name: str, rows: Sequence[UnusableRow], data_dir: Path) -> list[str]:
    """Return one warning for each cause. Where that does not name every row, the full list is written to a file."""
    by_cause: defaultdict[str, list[UnusableRow]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.line):
        by_cause[re.sub(r"\d+|“.*”", "", row.problem.partition(":")[0])].append(row)
    warnings = [
        f"{name}, line {first.line} is left out{f', and {len(more):,} more for the same cause' if more else ''}: "
        f"{first.problem}."
        for first, *more in sorted(by_cause.values(), key=len, reverse=True)[:MOST_CAUSES_TOLD]
    ]
    listing = data_dir / "left-out" / f"{Path(name).name[:100]}-{fingerprint(Path(name).resolve())[:6]}.csv"
    listing.unlink(missing_ok=True)
    if len(warnings) < len(rows):
        listing.parent.mkdir(exist_ok=True)
        with listing.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
            lines = sorted((row.line, as_text(row.problem)) for row in rows)
            csv.writer(stream).writerows([("line", "problem"), *lines])
        warnings.append(f"All {len(rows):,} rows that are left out are listed in {listing}.")
    return warnings
