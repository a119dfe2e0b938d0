"""Stores gold standards that were settled elsewhere."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from triptych.config.errors import TriptychError
from triptych.warehouse.annotation.entries import (
    ArticleSpan,
    Entries,
    NewSheet,
    add_answers,
    add_spans,
    entries_of,
    open_sheets,
    record_step,
)
from triptych.warehouse.annotation.labels import Question, Span
from triptych.warehouse.annotation.texts import FrozenText, frozen_texts
from triptych.warehouse.session import Session


@dataclass(frozen=True)
class GoldArticle:
    """An article's gold standard. Any answer may be missing, and names need not be its main entities."""

    article_id: str
    spans: Sequence[Span] = ()
    stance: str | None = None
    event_polarity: str | None = None
    entity_polarities: Mapping[str, str] = field(default_factory=dict)
    prior_feelings: Mapping[str, str] = field(default_factory=dict)
    notes: str | None = None


class StoredGold(NamedTuple):
    """The candidate ids of an import, by what became of them."""

    stored: list[str]
    unchanged: list[str]
    adjudicated_here: list[str]
    """Left alone, because an import never replaces what people have settled in this warehouse."""


def store_gold(session: Session, standards: Mapping[str, Sequence[GoldArticle]], by: str) -> StoredGold:
    """Stores complete gold standards, given by the candidate id of an approved triplet.

    The same again changes nothing. A different one replaces an earlier import, whose spans are set aside.
    """
    triplets = {row["candidate_id"]: row for row in session.rows("annotation/gold_sheets")}
    if unknown := standards.keys() - triplets.keys():
        raise TriptychError(f"{min(unknown)} is not an approved triplet. Approve it before storing its gold standard.")
    wanted = [triplets[candidate_id] for candidate_id in standards]
    texts = frozen_texts(session, [row["decision_id"] for row in wanted])
    standing = entries_of(session, [row["sheet_id"] for row in wanted if row["sheet_id"]])
    outcome, fresh = StoredGold([], [], []), []
    for row in wanted:
        candidate_id, articles = row["candidate_id"], texts[row["decision_id"]]
        entries = _entries(standards[candidate_id], articles)
        if row["sheet_id"] and _are_equal(entries, standing[row["sheet_id"]]):
            outcome.unchanged.append(candidate_id)
        elif row["kind"] == "adjudicated":
            outcome.adjudicated_here.append(candidate_id)
        else:
            outcome.stored.append(candidate_id)
            fresh.append((NewSheet("imported", candidate_id), articles, entries))
    if fresh:
        _append(session, fresh, by)
    return outcome


def _entries(articles: Sequence[GoldArticle], texts: Sequence[FrozenText]) -> Entries:
    positions = {text.article_id: text.position for text in texts}
    entries = Entries()
    for article in articles:
        if not (position := positions.get(article.article_id)):
            raise TriptychError(f"{article.article_id} is not in the triplet that it annotates. Correct its id.")
        entries.spans |= {
            f"{position}-{place}": ArticleSpan(position, span) for place, span in enumerate(article.spans)
        }
        answers = {
            Question("stance", position): article.stance,
            Question("notes", position): article.notes,
            Question("polarity", position): article.event_polarity,
            **{Question("polarity", position, name): said for name, said in article.entity_polarities.items()},
            **{Question("prior", position, name): said for name, said in article.prior_feelings.items()},
        }
        entries.answers |= {question: answer for question, answer in answers.items() if answer}
    return entries


def _are_equal(given: Entries, stored: Entries) -> bool:
    answers = {question: answer for question, answer in stored.answers.items() if question.kind != "ruling"}
    return given.answers == answers and Counter(given.spans.values()) == Counter(stored.spans.values())


def _append(session: Session, fresh: Sequence[tuple[NewSheet, Sequence[FrozenText], Entries]], by: str) -> None:
    open_sheets(session, [sheet for sheet, _, _ in fresh], by)
    spans = [
        (sheet.sheet_id, key, texts[position - 1], span)
        for sheet, texts, entries in fresh
        for key, (position, span) in entries.spans.items()
    ]
    add_spans(session, spans, by)
    add_answers(
        session, [(sheet.sheet_id, *each) for sheet, _, entries in fresh for each in entries.answers.items()], by
    )
    record_step(session, [sheet.sheet_id for sheet, _, _ in fresh], "finish", by)
