"""Lists the measures on which the panels are compared within events, and computes the view `contrasts`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from triptych.tasks.statistics.differences import add_q, difference
from triptych.warehouse.session import Row, Session, sql_text


class Measure(NamedTuple):
    """A figure of an article. `sql/statistics/NAME.sql` gives its `article_id`, `subject` (or null) and `value`."""

    name: str
    phrase: str
    """What the report calls it. {subject} stands for the subject."""
    is_share: bool = True
    lengths: tuple[str, ...] = ("sentences",)
    """The columns of `compared_articles` that it is adjusted for."""


_BOTH_LENGTHS = ("sentences", "other_sentences")

MEASURES = [
    Measure("told_alone", "share of sentences that no other panel has", lengths=_BOTH_LENGTHS),
    Measure("quoted_alone", "share of quotations that no other panel prints", lengths=_BOTH_LENGTHS),
    Measure("cited_side", "share of cited passages that came from {subject}"),
    Measure("cited_balance", "conservatives’ share of the passages cited from either side"),
    Measure("cited_nameless", "share of cited passages that came from nameless sources"),
    Measure("cited_person", "share of reports that cited {subject}, where any report of the event did,"),
]


def contrasts(session: Session) -> dict[str, pa.Table]:
    """Return each measure's difference between each two panels, with false discovery controlled in families.

    The measures without subjects are one family. Each other is its own, or its many tests would drown theirs.
    """
    rows = [row for measure in MEASURES for row in _contrasts_of(session, measure)]
    families: defaultdict[str | None, list[Row]] = defaultdict(list)
    for row in rows:
        families[row["subject"] and row["measure"]].append(row)
    for family in families.values():
        add_q(family)
    return {"stored_contrasts": pa.Table.from_pylist(rows, session.table("statistics/no_contrasts").schema)}


def _contrasts_of(session: Session, measure: Measure) -> Iterator[Row]:
    session.execute_template("statistics/measured_values", measure=sql_text(f"statistics/{measure.name}").rstrip(";\n"))
    found = session.table("statistics/values_by_subject")
    for row, subject in enumerate(found["subject"].to_pylist()):
        values, events, positions, *lengths = (
            found[name][row].values.to_numpy() for name in ("value", "event", "position", *measure.lengths)
        )
        covariates = np.log(np.maximum(np.column_stack(lengths), 1))
        for own, other in combinations(np.unique(positions).tolist(), 2):
            used = np.isin(positions, (own, other))
            if result := difference(values[used], events[used], positions[used] == own, covariates[used]):
                sides = {"position": own, "other_position": other}
                yield {"measure": measure.name, "subject": subject, **sides, **asdict(result)}
