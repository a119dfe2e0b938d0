"""Chooses the triplets whose articles are compared, and stores what comparing them finds."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from triptych.config.errors import TriptychError
from triptych.warehouse.rivals import without_rivals
from triptych.warehouse.session import Session
from triptych.warehouse.store import Store

LEAST_ARTICLES = 5
"""A term in fewer articles than this is too rare to be judged."""
PRIOR_SHARE = 0.1
"""The prior counts of a term, as a share of its counts on both sides together."""
MOST_TERMS = 100


@dataclass(frozen=True)
class Plan:
    chosen: pa.Table
    """The triplets that the figures should rest on."""
    uncompared: pa.Table
    """Those of them that are new or have changed, by day."""
    is_current: bool
    """The stored figures rest on exactly these."""


def plan_comparison(session: Session, method: str) -> Plan:
    """Choose approved triplets and then confident candidates, so that no article counts twice."""
    eligible = session.table("comparison/eligible_triplets", method=method)
    article_ids = eligible["article_ids"].to_pylist()
    rows = without_rivals(range(len(eligible)), lambda row: article_ids[row])
    chosen = eligible.take(pa.array(rows, pa.int64()))
    stored = session.table("comparison/basis")
    if stored.sort_by("content_id").to_pylist() == chosen.select(stored.column_names).sort_by("content_id").to_pylist():
        return Plan(chosen, chosen[:0], is_current=True)
    done = set(session.table("comparison/compared_ids")["content_id"].to_pylist())
    is_new = pa.array([each not in done for each in chosen["content_id"].to_pylist()], pa.bool_())
    return Plan(chosen, chosen.filter(is_new).sort_by("published_on"), is_current=False)


def set_least_confidence(store: Store, confidence: float | None) -> None:
    """Remember which triplets are to be compared."""
    if confidence is not None and not 0 <= confidence <= 1:
        raise TriptychError(f"A confidence lies between 0 and 1, and {confidence:g} does not. Give one such as 0.8.")
    with store.writing() as session:
        session.execute("comparison/save_settings", min_confidence=confidence)


def articles_of(session: Session, triplets: pa.Table) -> pa.Table:
    """Return the texts of some of a plan's triplets, with those of one triplet together."""
    session.register(wanted=triplets)
    return session.table("comparison/articles")


def land_findings(store: Store, findings: Mapping[str, pa.Table]) -> None:
    """Store the sentences, quotations and namings of some triplets."""
    with store.writing_batch() as session:
        session.register(**{f"found_{name}": table for name, table in findings.items()})
        session.execute("comparison/land_findings")


def land_basis(store: Store, chosen: pa.Table) -> None:
    """Count the terms of the chosen triplets, and then make every view rest on those triplets, all at once."""
    with store.snapshot() as session:
        session.register(chosen=chosen)
        terms = session.table(
            "comparison/distinctive_terms",
            least_articles=LEAST_ARTICLES,
            prior_share=PRIOR_SHARE,
            most_terms=MOST_TERMS,
        )
    with store.writing_batch() as session:
        session.register(chosen=chosen, found_terms=terms)
        session.execute("comparison/land_basis")
