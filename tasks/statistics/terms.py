"""Computes the views `distinctive_terms`, `corpus_terms` and `avoided_terms`: the wording that sets a side apart."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse

from triptych.tasks.statistics.differences import LEAST_EVENTS
from triptych.tasks.statistics.sign_test import TermUses, folded, paired, q_values, tally
from triptych.tasks.statistics.term_spelling import is_name, usual_spelling
from triptych.warehouse.session import Row, Session

MOST_CORPUS_EVENTS = 30_000
"""The comparison over the whole corpus draws at most so many events."""
EXAMPLES = 7
_ONE_OUTLETS_HABIT = 4
"""A term is one outlet's if that uses it so many times as often as the rest of its panel."""


def distinctive_terms(session: Session) -> dict[str, pa.Table]:
    """Return the terms that stand out within events, and those that do over the whole corpus."""
    rows = [row for is_within_events in (True, False) for row in _terms(session, is_within_events)]
    schema = session.table("statistics/no_terms").schema
    session.register(sought_terms=pa.Table.from_pylist(rows, schema))
    sentences = {row["term"]: row["sentences"] for row in session.rows("statistics/term_uses")}
    for row in rows:
        row["spelling"] = usual_spelling(row["term"], sentences[row["term"]])
        row["is_name"] = is_name(row["spelling"])
    return {"stored_terms": pa.Table.from_pylist(rows, schema)}


def _terms(session: Session, is_within_events: bool) -> Iterator[Row]:
    articles = session.table("statistics/term_articles", is_within=is_within_events, most_events=MOST_CORPUS_EVENTS)
    if len(articles) < 2 * LEAST_EVENTS:
        return
    uses = uses_in(session, articles)
    ids, outlets, positions, events, groups = (
        articles[name].to_numpy() for name in ("article_id", "outlet", "position", "event", "grouping")
    )
    articles_by_outlet = Counter(outlets)
    sources, sides, tallies = session.rows("statistics/sources"), [], []
    for source in sources:
        is_own, is_other = np.isin(outlets, source["members"]), positions != source["position"]
        if source["is_avoided"]:
            is_own, is_other = is_other, is_own
        tallies.append(tally(uses, *paired(groups, is_own, is_other), events))
        sides.append((is_own & np.isin(groups, groups[is_other]), is_other & np.isin(groups, groups[is_own])))
    for source, (is_own, is_other), found, q in zip(sources, sides, tallies, q_values(tallies), strict=True):
        kept, z, log_odds = folded(uses, is_own, found, q), found.z, found.log_odds
        own_by_outlet = Counter(outlets[is_own])
        users = uses.places[:, found.terms[list(kept)]].T.tocsr()
        for rank, (at, similar) in enumerate(kept.items(), 1):
            using = users.indices[users.indptr[rank - 1] : users.indptr[rank]]
            own, lead, uses_by_outlet = using[is_own[using]], found.difference(at), Counter(outlets[using])
            row = {
                "is_within_events": is_within_events,
                "is_avoided": source["is_avoided"],
                "position": source["position"],
                "outlet": source["source"],
                "rank": rank,
                "term": uses.terms[found.terms[at]],
                "similar_terms": similar,
                "articles": len(own),
                "other_articles": int(is_other[using].sum()),
                "pairs": found.pairs,
                "events": lead.events,
                "share": found.own_uses[at] / found.pairs,
                "other_share": found.other_uses[at] / found.pairs,
                "low": lead.low,
                "high": min(lead.high, 1),
                "events_more": int(found.more[at]),
                "events_less": int(found.fewer[at]),
                "log_odds": float(log_odds[at]),
                "z": float(z[at]),
                "q": float(q[at]),
                "main_outlet": _main_outlet(outlets[own], own_by_outlet),
                "by_outlet": [
                    {"outlet": outlet, "uses": uses_by_outlet[outlet], "articles": count}
                    for outlet, count in sorted(articles_by_outlet.items())
                ],
                "examples": ids[own[:EXAMPLES]].tolist(),
            }
            yield _turned(row) if source["is_avoided"] else row


def _turned(row: Row) -> Row:
    """Give a term that the other panels favour from the side of the panel that avoids it."""
    swapped = {"articles": "other_articles", "share": "other_share", "events_more": "events_less"}
    negated = {"low": -row["high"], "high": -row["low"], "log_odds": -row["log_odds"], "z": -row["z"]}
    return row | negated | {to: row[of] for pair in swapped.items() for to, of in (pair, pair[::-1])}


def _main_outlet(users: Iterable[str], articles_by_outlet: Counter[str]) -> str | None:
    """Return the outlet of a panel whose habit a term is, if any. `users` has the outlet of each article with it."""
    uses = Counter(users)
    ((outlet, count),) = uses.most_common(1)
    articles = articles_by_outlet[outlet]
    rest, rest_articles = uses.total() - count, articles_by_outlet.total() - articles
    return outlet if count * rest_articles > _ONE_OUTLETS_HABIT * rest * articles else None


def uses_in(session: Session, articles: pa.Table) -> TermUses:
    """Read where the rows of `statistics/term_articles` use each term that enough of them have."""
    session.register(term_articles=articles)
    vocabulary = session.table("statistics/vocabulary", least_articles=LEAST_EVENTS)
    session.register(vocabulary=vocabulary)
    session.execute("statistics/sentence_places")
    found = session.query("statistics/term_places").fetchnumpy()
    places = sparse.csr_array((found["place"], (found["article"], found["term"])), (len(articles), len(vocabulary)))
    lengths = session.table("statistics/article_lengths")["length"].to_numpy()
    return TermUses(vocabulary["term"].to_pylist(), places, lengths)
