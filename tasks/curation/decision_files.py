"""Imports a table of decisions, all or nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.curation.deciding import DecisionRequest, DecisionResult, person_name, store_decisions
from triptych.tasks.progress import progress_bar
from triptych.tasks.sources.article_files.articles import text_of
from triptych.tasks.sources.article_files.columns import Columns, MissingColumns
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import read_records
from triptych.warehouse.panels import triplet_panels
from triptych.warehouse.publishing import publish_or_warn
from triptych.warehouse.store import Store

MOST_PROBLEMS_SHOWN = 5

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
    requests = dict(_requests(path, by and person_name(by), problems))
    if not (requests or problems):
        raise TriptychError(f"{path} has no decision. Write approve or reject in its column named decision.")
    with store.writing() as session, progress_bar(f"Import {path.name}", "decisions", len(requests)) as bar:
        triplet_panels(session)
        results = dict(zip(requests, store_decisions(session, list(requests.values()), bar.update), strict=True))
        problems |= {line: str(result) for line, result in results.items() if isinstance(result, TriptychError)}
        if problems:
            told = [f"Line {line}: {problems[line].rstrip('.')}." for line in sorted(problems)[:MOST_PROBLEMS_SHOWN]]
            more = "these lines and any like them" if len(problems) > 1 else "that line"
            raise TriptychError(f"Nothing of {path} was stored. {' '.join(told)} Correct {more}, and import it again.")
    publish_or_warn(store)
    return ImportedDecisions(
        dict(Counter(each.outcome for each in results.values() if isinstance(each, DecisionResult)))
    )


def _requests(path: Path, by: str | None, problems: dict[int, str]) -> Iterator[tuple[int, DecisionRequest]]:
    """Yields each decision with its line. An export has three rows a candidate, so a repeated row counts once."""
    latest: dict[tuple[object, str], tuple[int, DecisionRequest]] = {}
    for record in read_records(path, _COLUMNS):
        try:
            request = _request(record, by)
        except (ValueError, TriptychError) as error:
            problems[record.line] = str(error)
            continue
        if not request:
            continue
        line, earlier = latest.get(key := (request.candidate, request.by.lower()), (0, None))
        if earlier and {earlier.action, request.action} == {"approve", "reject"}:
            problems[record.line] = f"It contradicts line {line}, which has the same candidate and curator"
        elif request != earlier:
            latest[key] = record.line, request
            yield latest[key]


def _request(record: Record, by: str | None) -> DecisionRequest | None:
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
    return DecisionRequest(candidate_id.lower(), action, person_name(name), reason or None, *description)
