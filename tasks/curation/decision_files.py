"""Imports a table of decisions, all or nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.curation.deciding import person_name
from triptych.tasks.curation.scripted import ALREADY_STORED, Wish, store_decision
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.article_files.articles import text_of
from triptych.tasks.sources.article_files.columns import Columns, MissingColumns
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import read_records
from triptych.tasks.text.sentences import sentence_spans
from triptych.warehouse.curation.articles import has_words
from triptych.warehouse.curation.decisions import DONE
from triptych.warehouse.curation.many_decisions import ManyDecisions
from triptych.warehouse.curation.people import known_name
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.publishing import publish
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

MOST_PROBLEMS = 5
"""Checking stops once it has this many to show."""

_ACTIONS = {
    **dict.fromkeys(("approve", "approved", "accept", "accepted", "yes", "y", "true", "1", "1.0"), "approve"),
    **dict.fromkeys(("reject", "rejected", "no", "n", "false", "0", "0.0"), "reject"),
    "undo": "undo",
}


class _DecisionColumns(Columns):
    def refusal(self, table: str, names: Sequence[str]) -> MissingColumns:
        return Columns(self.required).refusal(table, names)


_COLUMNS = _DecisionColumns(
    ("candidate_id", "decision"),
    {
        "candidate_id": ("candidate", "id"),
        "decision": ("action", "same_event", "is_same_event", "verdict"),
        "by": ("decided_by", "judged_by", "curator", "coder"),
        "reason": ("why", "comment", "note", "notes"),
        "main_event": ("event",),
        "main_entities": (),
    },
)


@dataclass(frozen=True)
class ImportedDecisions:
    counts: dict[str, int]
    """Decisions by what became of them: approved, rejected, undone, judged, or already stored."""

    def __str__(self) -> str:
        return f"{', '.join(f'{count:,} {outcome}' for outcome, count in sorted(self.counts.items()))}."


def import_decisions(store: Store, path: Path, by: str | None) -> ImportedDecisions:
    """Stores every decision of a table in one transaction, or names the lines at fault and stores none."""
    problems: dict[int, str] = {}
    wishes = dict(_wishes(path, by and person_name(by), problems))
    if not (wishes or problems):
        raise TriptychError(f"{path} has no decision. Write approve or reject in its column named decision.")
    with store.writing() as session, progress_bar(f"Import {path.name}", "decisions", len(wishes)) as bar:
        triplet_panels(session)
        outcomes = {} if problems else _store_plain(session, wishes)
        for line, wish in wishes.items():
            if len(problems) >= MOST_PROBLEMS:
                break
            try:
                if line not in outcomes or wish.event or wish.entities:
                    outcomes.setdefault(line, store_decision(session, wish).outcome)
            except TriptychError as error:
                problems[line] = str(error)
            bar.update()
        if problems:
            told = [f"Line {line}: {problems[line].rstrip('.')}." for line in sorted(problems)[:MOST_PROBLEMS]]
            more = "these lines and any like them" if len(problems) > 1 else "that line"
            raise TriptychError(f"Nothing of {path} was stored. {' '.join(told)} Correct {more}, and import it again.")
    publish(store)
    return ImportedDecisions(dict(Counter(outcomes.values())))


def _store_plain(session: Session, wishes: Mapping[int, Wish]) -> dict[int, str]:
    """Stores at once the decisions that cannot conflict, as one by one is slow, and returns their outcomes by line."""
    names: dict[str, str] = {}
    for name in dict.fromkeys(wish.by for wish in wishes.values()):
        names.setdefault(name.lower(), known_name(session, name))
    rows = [vars(wish) | {"line": line, "by": names[wish.by.lower()]} for line, wish in wishes.items()]
    many = ManyDecisions(session, rows)
    repeated, plain = many.repeated(), many.plain()
    texts = many.texts([each for line in plain if wishes[line].action == "approve" for each in plain[line]])
    for row in texts:
        spans = sentence_spans(row["text"])
        row.update(sentence_starts=[start for start, _ in spans], sentence_ends=[end for _, end in spans])
    wordless = {row["article_id"] for row in texts if not has_words(row)}
    lines = [line for line, members in plain.items() if wordless.isdisjoint(members)]
    many.store(lines, texts)
    return dict.fromkeys(repeated, ALREADY_STORED) | {line: DONE[wishes[line].action] for line in lines}


def _wishes(path: Path, by: str | None, problems: dict[int, str]) -> Iterator[tuple[int, Wish]]:
    """An export has three rows a candidate, so a row that says the same as the last on its candidate counts once."""
    latest: dict[tuple[str, str], tuple[int, Wish]] = {}
    for record in read_records(path, _COLUMNS):
        try:
            wish = _wish(record, by)
        except (ValueError, TriptychError) as error:
            problems[record.line] = str(error)
            continue
        if not wish:
            continue
        line, earlier = latest.get(key := (wish.candidate_id, wish.by.lower()), (0, None))
        if earlier and {earlier.action, wish.action} == {"approve", "reject"}:
            problems[record.line] = f"It contradicts line {line}, which has the same candidate and curator"
        elif wish != earlier:
            latest[key] = record.line, wish
            yield latest[key]


def _wish(record: Record, by: str | None) -> Wish | None:
    if record.problem:
        raise ValueError(record.problem.capitalize())
    candidate_id, typed, own_by, reason, event, entities = (text_of(record, name) for name in _COLUMNS.synonyms)
    if not typed:
        return None
    if not (action := _ACTIONS.get(typed.lower().rstrip("."))):
        raise ValueError(f"The decision is approve, reject or undo, or yes or no, and not {typed[:40]!r}")
    if not re.fullmatch("[0-9a-f]{16}", candidate_id.lower()):
        is_number = re.fullmatch(r"[\d.,]+(e\+?\d+)?", candidate_id.lower())
        cause = ". A spreadsheet may have made a number of it, so paste it again as text" if is_number else ""
        raise ValueError(f"A candidate_id has 16 letters and digits, and {candidate_id[:40]!r} does not{cause}")
    if not (name := own_by or by):
        raise ValueError("It names no curator. Fill in a column named by, or give --by")
    # A sheet may suggest a main event for every candidate, including those that are then rejected.
    description = (event, list(filter(str.strip, entities.split(";")))) if action == "approve" else (None, [])
    return Wish(candidate_id.lower(), action, person_name(name), reason or None, *description)
