"""Writes and reads the spans and answers on sheets. The caller checks that a sheet may be changed."""

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from triptych.warehouse.annotation.labels import CHOICES, Question, Span, check_choice
from triptych.warehouse.annotation.texts import FrozenText
from triptych.warehouse.runs import utc_now
from triptych.warehouse.session import Row, Session


@dataclass(frozen=True)
class NewSheet:
    """A sheet that is about to be stored."""

    kind: str
    candidate_id: str
    reading_order: Sequence[int] = (1, 2, 3)
    mentions: Sequence[Row] = ()
    """Each has a position and an entity."""
    lettering: Sequence[int] | None = None
    """The positions of articles A, B and C. None names them in the order of reading."""
    sheet_id: str = field(default_factory=lambda: secrets.token_hex(8))
    """Random, so that an annotator's address says nothing of the triplet."""


class ArticleSpan(NamedTuple):
    """A span in the article at a position."""

    position: int
    span: Span

    @property
    def identity(self) -> tuple[object, ...]:
        """Returns its words, type and target, which no two spans of a finished sheet may share."""
        span = self.span
        return self.position, span.sentence_index, span.start_offset, span.end_offset, span.bias_type, span.target


@dataclass
class Entries:
    """The current spans and answers of one sheet."""

    spans: dict[str, ArticleSpan] = field(default_factory=dict)
    """By a key that is unique on the sheet."""
    answers: dict[Question, str] = field(default_factory=dict)


def open_sheets(session: Session, sheets: Sequence[NewSheet], by: str) -> None:
    """Stores empty sheets on the texts that their triplets have now."""
    session.execute("annotation/add_sheets", sheets=_numbered(map(vars, sheets)), by=by, now=utc_now())


def record_step(session: Session, sheet_ids: Sequence[str], action: str, by: str) -> None:
    """Finishes, reopens or releases sheets."""
    session.execute("annotation/add_steps", sheet_ids=list(sheet_ids), action=action, by=by, now=utc_now())


def add_spans(session: Session, spans: Iterable[tuple[str, str, FrozenText, Span]], by: str) -> None:
    """Stores spans, each with its sheet's id, its key and its article. A key that is in use means an edit."""
    rows = (
        {"sheet_id": sheet_id, "span_key": key, "position": text.position, "text": text.marked_by(span), **vars(span)}
        for sheet_id, key, text, span in spans
    )
    session.execute("annotation/add_spans", spans=_numbered(rows), by=by, now=utc_now())


def remove_spans(session: Session, sheet_id: str, keys: Sequence[str], by: str) -> None:
    """Takes spans off a sheet. Their earlier versions stay stored."""
    session.execute("annotation/remove_spans", sheet_id=sheet_id, span_keys=list(keys), by=by, now=utc_now())


def add_answers(session: Session, answers: Iterable[tuple[str, Question, str | None]], by: str) -> None:
    """Stores answers, each with its sheet's id. None takes an answer back."""
    rows = []
    for sheet_id, (kind, position, subject), answer in answers:
        if kind in CHOICES:
            check_choice(f"answer for {kind}", answer, CHOICES[kind])
        rows.append(
            {"sheet_id": sheet_id, "question": kind, "position": position, "subject": subject, "answer": answer}
        )
    session.execute("annotation/add_answers", answers=_numbered(rows), by=by, now=utc_now())


def entries_of(session: Session, sheet_ids: Sequence[str]) -> dict[str, Entries]:
    """Returns the spans and answers of each sheet, with entities' names as they were written."""
    found = {sheet_id: Entries() for sheet_id in sheet_ids}
    for row in session.rows("annotation/spans", sheet_ids=list(sheet_ids)):
        row |= {"target": row["target_as_written"], "speaker": row["speaker_as_written"]}
        span = Span(**{each.name: row[each.name] for each in fields(Span)})
        found[row["sheet_id"]].spans[row["span_key"]] = ArticleSpan(row["position"], span)
    for row in session.rows("annotation/answers", sheet_ids=list(sheet_ids)):
        found[row["sheet_id"]].answers[Question(row["question"], row["position"], row["subject"])] = row["answer"]
    return found


def last_author(session: Session, sheet_id: str, entry: str | Question) -> Row | None:
    """Returns who last changed a span, named by its key, or an answer."""
    if isinstance(entry, Question):
        rows = session.rows("annotation/answer_author", sheet_id=sheet_id, **entry._asdict())
    else:
        rows = session.rows("annotation/span_author", sheet_id=sheet_id, key=entry)
    return next(iter(rows), None)


def _numbered(rows: Iterable[Row]) -> str:
    # DuckDB takes one JSON text far faster than as many Python values.
    return json.dumps([{"place": place, **row} for place, row in enumerate(rows, 1)])
