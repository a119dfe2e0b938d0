"""Reads the rows and the provenance of an export from a snapshot of the store, and finds texts for a rebuild."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import date
from itertools import chain
from pathlib import Path

from triptych.config.study import StudySettings
from triptych.warehouse.basil import gold_articles
from triptych.warehouse.connection import literal
from triptych.warehouse.panels import StoredPanels, stored_panels, triplet_panels
from triptych.warehouse.querying import Answer
from triptych.warehouse.samples import Sample, check_sample, read_samples
from triptych.warehouse.session import Row, Session, sql_files
from triptych.warehouse.store import Store
from triptych.warehouse.study import named_study


@dataclass(frozen=True)
class Provenance:
    study: StudySettings
    panels: StoredPanels
    versions: dict[str, list[str]]
    """Of each part of the code and each model, all that the study's runs have used, the earliest first."""
    contents: Row
    years: list[Row]
    sources: list[Row]
    funnel: list[Row]
    partial_crawls: list[Row]
    samples: list[Sample]
    """The sample that is exported, or else all of the study's."""


def read_provenance(session: Session, sample: str | None) -> Provenance:
    """Reads the provenance of the export that this session has gathered."""
    versions: dict[str, dict[str, None]] = {}
    for row in session.rows("export/versions"):
        for part, version in json.loads(row["versions"]).items():
            versions.setdefault(part, {})[version] = None
    return Provenance(
        study=named_study(session),
        panels=stored_panels(session),
        versions={part: list(used) for part, used in versions.items()},
        contents=session.rows("export/contents")[0],
        years=session.rows("export/years"),
        sources=session.rows("export/sources"),
        funnel=session.rows("export/funnel"),
        partial_crawls=session.rows("export/partial_crawls"),
        samples=read_samples(session, sample),
    )


_SENTENCES = ("sentence_starts", "sentence_ends")
_PUBLISHERS_TEXT = ("title", "text")
_OF_A_SAMPLE = ("sample_place", "stratum", "weight")


@dataclass(frozen=True)
class Selection:
    status: str | None = "approved"
    min_confidence: float | None = None
    first_day: date | None = None
    last_day: date | None = None
    paper_picks: bool = False
    most: int | None = None
    with_text: bool = True
    sample: str | None = None


class Export:
    """Three rows a candidate, the best first or else in their sample's order."""

    def __init__(self, session: Session, selection: Selection) -> None:
        if selection.sample:
            check_sample(session, selection.sample)
        (counts,) = session.rows("export/gather", **asdict(selection))
        self.candidates: int = counts["candidates"]
        self._session, self._connection = session, session.connection
        self.selection = selection
        self._needs_stored_texts = selection.with_text and counts["unapproved"] > 0

    def table(self, *, with_sentences: bool = False) -> Answer:
        """Returns the export's columns and a stream of its rows."""
        result = self._connection.execute(self._query(with_sentences))
        columns = [column[0] for column in result.description]
        return Answer(columns, chain.from_iterable(iter(lambda: result.fetchmany(1000), [])))

    def gold(self) -> dict[tuple[str, str], Row]:
        """Returns what the gold standard says of each article, by candidate id and article id."""
        return gold_articles(self._session)

    def provenance(self) -> Provenance:
        """Returns where the articles came from, and how they were chosen."""
        return read_provenance(self._session, self.selection.sample)

    def write_parquet(self, path: Path) -> None:
        """Writes the export's rows as one Parquet file."""
        self._connection.execute(
            f"copy ({self._query(False)}) to {literal(path)} (format parquet, compression zstd, row_group_size 8192)"
        )

    def _query(self, with_sentences: bool) -> str:
        left_out = [*(() if with_sentences else _SENTENCES), *(() if self.selection.with_text else _PUBLISHERS_TEXT)]
        left_out += () if self.selection.sample else _OF_A_SAMPLE
        # A join decompresses every stored text, so it is made only when some are wanted.
        texts = f"select article_id, text from stored_articles where {self._needs_stored_texts}"
        exclusion = f"exclude ({', '.join(left_out)})" if left_out else ""
        return sql_files("export")["rows"].format(texts=texts, exclusion=exclusion)


@contextmanager
def exporting(store: Store, selection: Selection) -> Iterator[Export]:
    """Selects candidates for export from a snapshot of the store. It refuses a study of two panels."""
    with store.snapshot() as session:
        triplet_panels(session)
        yield Export(session, selection)


def provenance_of_study(store: Store) -> Provenance:
    """Returns the provenance of all the approved triplets, of which a study of two panels has none."""
    with store.snapshot() as session:
        return Export(session, Selection()).provenance()


def known_text(session: Session, article_id: str, text_sha256: str, outlet: str) -> Row | None:
    """Returns this very text of an article, with its address and title, if it is approved or stored."""
    rows = session.rows("export/known_text", article_id=article_id, text_sha256=text_sha256, outlet=outlet)
    return next(iter(rows), None)
