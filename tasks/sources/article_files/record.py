"""One row of a table, or one document of an export, as every reader hands it on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from triptych.tasks.extraction.extract import Extraction

MAX_FIELD_CHARACTERS = 5_000_000

Medium = Literal["print", "online"]


@dataclass(frozen=True)
class Record:
    """One row of a table, or one document of an export, before it is checked."""

    line: int
    """The line on which the record starts or, where a file has no lines to speak of, its place, from 1."""
    fields: Mapping[str, object]
    """By column. Names are in lower case, with underscores for spaces."""
    problem: str | None = None
    medium: Medium | None = None
    """Where a document of a library database appeared. None for any other record."""
    page: "Extraction | None" = None
    """For a saved page, all that was read from it."""
    place: str = ""
    """What messages call the record where its line would not find it, such as "sheet Notes, row 3"."""
