"""Describes what is imported in one go: a file, the files of a folder or zip, or a table that a program holds."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import Columns
from triptych.tasks.sources.article_files.files import files_at, is_collection
from triptych.tasks.sources.article_files.formats import file_records
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import arrow_records
from triptych.tasks.text.dates import DateOrder

OnError = Callable[[TriptychError], object]


@dataclass(frozen=True)
class ImportOptions:
    """The options of `triptych import`."""

    date_order: DateOrder | None = None
    replace: bool = False
    """Store each row even where a fuller copy is stored."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The user's heading for some of the columns."""


@dataclass(frozen=True)
class ImportPart:
    """One file or table of a source."""

    name: str
    place: str
    """What the store remembers as the articles' file."""
    content_hash: Callable[[], str]
    records: Callable[[Columns, Publications], Iterator[Record]]
    warnings: Collection[str] = ()
    """What its reader has to say, once the records have been read."""


@dataclass(frozen=True)
class ImportSource:
    """The files, or the table, that are imported together and get one report."""

    name: str
    """As the user gave it."""
    parts: Callable[[OnError], Iterator[ImportPart]]
    is_single: bool = False
    """There is one part, so whatever is wrong with it stops the import."""

    @classmethod
    def of_paths(cls, paths: Sequence[Path]) -> "ImportSource":
        """Return the source that reads these files, folders and zips in turn."""

        def parts(on_error: OnError) -> Iterator[ImportPart]:
            for path in paths:
                for file in files_at(path, on_error):
                    yield ImportPart(
                        file.name, file.place, file.content_hash, partial(file_records, file), file.warnings
                    )

        name = str(paths[0]) if len(paths) == 1 else f"{len(paths):,} files"
        return cls(name, parts, is_single=len(paths) == 1 and not is_collection(paths[0]))

    @classmethod
    def of_table(cls, table: pa.Table) -> "ImportSource":
        """Return the source that reads a table. It is named after its content."""
        digest = sha256(table.schema.serialize())
        for batch in table.to_batches(4000):
            digest.update(batch.serialize())
        name = f"table {digest.hexdigest()[:8]}"

        def records(columns: Columns, _: Publications) -> Iterator[Record]:
            return arrow_records(table.to_batches(1000), table.column_names, columns, "The table")

        return cls(name, lambda _: iter([ImportPart(name, name, digest.hexdigest, records)]), is_single=True)
