"""Tells the user what an import did with each row and each file."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlets, bundled_outlets
from triptych.config.spreadsheets import escape_formula
from triptych.tasks.sources.article_files.articles import UnusableRow
from triptych.tasks.sources.article_files.publications import Publications

MOST_TOLD = 10
"""How many causes, publications or files a warning names."""


@dataclass
class ImportReport:
    """The outcome of importing one source. Each row is added, replaced, unchanged or left out."""

    name: str
    outcomes: Counter[str] = field(default_factory=Counter)
    left_out: list[UnusableRow] = field(default_factory=list)
    files_without_articles: list[str] = field(default_factory=list)
    """A message for each file of a folder or zip that is of another kind, such as a note or a list of titles."""
    failures: list[str] = field(default_factory=list)
    """A message for each file of a folder or zip that should have given articles and could not be used."""
    warnings: list[str] = field(default_factory=list)

    @property
    def added(self) -> int:
        """Count the articles that are new."""
        return self.outcomes["added"]

    @property
    def replaced(self) -> int:
        """Count the articles that took the place of another copy."""
        return self.outcomes["replaced"]

    @property
    def unchanged(self) -> int:
        """Count the articles that were already stored as they are."""
        return self.outcomes["unchanged"]

    @property
    def imported(self) -> int:
        """Count the articles that are now stored as the source has them."""
        return self.added + self.replaced + self.unchanged

    @property
    def counts(self) -> Counter[str]:
        """Return the numbers that the record of the run keeps."""
        return Counter(
            articles_imported=self.imported,
            articles_added=self.added,
            articles_replaced=self.replaced,
            articles_unchanged=self.unchanged,
            rows_unusable=len(self.left_out),
        )

    @property
    def summary(self) -> str:
        """Say in one line what was done."""
        files = f", {len(self.failures):,} files not used" if self.failures else ""
        return (
            f"{self.name}: {self.imported:,} articles imported ({self.added:,} added, {self.replaced:,} replaced, "
            f"{self.unchanged:,} unchanged), {len(self.left_out):,} rows left out{files}."
        )

    def file_warnings(self) -> list[str]:
        """Return the messages about whole files, or the first few of many."""
        messages = self.failures + self.files_without_articles
        more = len(messages) - MOST_TOLD
        return messages[:MOST_TOLD] + ([f"{more:,} more files of {self.name} gave no article."] if more > 0 else [])


def nothing_usable(report: ImportReport, outlets: Outlets) -> TriptychError:
    """Return the error for a source that gave no article."""
    if others := [row for row in report.left_out if row.publication]:
        return TriptychError(f"No article in {report.name} can be used. {_other_publications(others, outlets)}")
    if report.left_out:
        row = report.left_out[0]
        where = row.place if row.file == report.name else f"{row.file}, {row.place}"
        return TriptychError(f"No article in {report.name} can be used ({where}: {row.problem}).")
    if messages := report.failures + report.files_without_articles:
        return TriptychError(
            messages[0] if len(messages) == 1 else f"No file of {report.name} can be used. {messages[0]}"
        )
    return TriptychError(f"{report.name} has no rows. Each article needs title, date and text, and a url or an outlet.")


def left_out_warnings(name: str, rows: Sequence[UnusableRow], data_dir: Path, outlets: Outlets = ()) -> list[str]:
    """Return one warning for each cause. Where that does not name every row, the full list is written to a file."""
    rows = sorted(rows, key=lambda row: (row.file, row.line))
    by_cause: defaultdict[str, list[UnusableRow]] = defaultdict(list)
    for row in rows:
        if not row.publication:
            by_cause[re.sub(r"\d+|“.*”", "", row.problem.partition(":")[0])].append(row)
    warnings = [
        f"{first.file or name}, {first.place} is left out"
        f"{f', and {len(more):,} more for the same cause' if more else ''}: {first.problem}."
        for first, *more in sorted(by_cause.values(), key=len, reverse=True)[:MOST_TOLD]
    ]
    if others := [row for row in rows if row.publication]:
        where = f"{others[0].file}, {others[0].place}" if len(others) == 1 else name
        warnings.append(f"{where}: {len(others):,} left out. {_other_publications(others, outlets)}")
    listing = data_dir / "left-out" / f"{Path(name).name[:100]}-{fingerprint(Path(name).resolve())[:6]}.csv"
    listing.unlink(missing_ok=True)
    if len(warnings) < len(rows):
        listing.parent.mkdir(exist_ok=True)
        with listing.open("w", encoding="utf-8-sig", errors="replace", newline="") as stream:
            lines = ((row.line, escape_formula(row.problem), escape_formula(row.file or name)) for row in rows)
            csv.writer(stream).writerows([("line", "problem", "file"), *lines])
        warnings.append(f"All {len(rows):,} rows that are left out are listed in {listing}.")
    return warnings


def _other_publications(rows: Sequence[UnusableRow], outlets: Outlets) -> str:
    counts = Counter(row.publication or "" for row in rows)
    named = [f"{publication} ({count:,})" for publication, count in counts.most_common(MOST_TOLD)]
    more = f" and {len(counts) - MOST_TOLD:,} more" if len(counts) > MOST_TOLD else ""
    in_study = [outlet.key for outlet in outlets]
    bundled = Publications(tuple(outlet for outlet in bundled_outlets() if outlet.key not in in_study))
    keys = sorted({found.key for name in counts if (found := bundled.outlet_named(name) or bundled.with_key(name))})
    ways = [f"Add {', '.join(keys)} to --panels and import again."] if keys else []
    if not all(bundled.outlet_named(name) or bundled.with_key(name) for name in counts):
        ways.append(
            "To take a publication that is not bundled, put its domain in --panels, and import again. If its rows "
            "have no addresses, its name may also have to be in the other_names of an --outlets file."
        )
    told = f"These publications are none of the study's outlets ({', '.join(in_study)}): {', '.join(named)}{more}."
    return " ".join([told, *ways])
