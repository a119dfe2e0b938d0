"""Reads the labelled articles from which the political model is rebuilt."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.articles import text_of
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import read_records

_YES_OR_NO = TypeAdapter(bool)


def read_labelled(paths: Iterable[Path]) -> tuple[list[str], list[str], list[bool | None]]:
    """Read the titles, texts and labels of some tables. An empty label is None."""
    titles, texts, labels = [], [], []
    for path in paths:
        for record in read_records(path, ("title", "text", "is_political")):
            try:
                labels.append(_label(record))
                titles.append(text_of(record, "title"))
                texts.append(text_of(record, "text"))
            except ValueError as problem:
                raise TriptychError(f"Correct line {record.line} of {path}: {problem}.") from problem
    return titles, texts, labels


def _label(record: Record) -> bool | None:
    if record.problem:
        raise ValueError(record.problem)
    written = text_of(record, "is_political")
    try:
        return _YES_OR_NO.validate_python(written) if written else None
    except ValidationError:
        raise ValueError(f"its is_political is {written[:20]!r}, not true or false") from None
