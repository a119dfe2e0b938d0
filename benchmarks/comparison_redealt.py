"""Counts the false findings when the outlets of a compared study swap their reports by lot, anew for each event.

    python benchmarks/comparison_redealt.py STUDY_FOLDER [LOTS]

Sentences are matched outlet by outlet, so nothing has to be read again, and a lot takes a fraction of a second.
comparison_by_lot.py deals the articles before they are imported, which checks more and takes far longer.
"""

import sys
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from triptych.config.scope import Scope
from triptych.tasks.comparison.updating import comparison_of
from triptych.tasks.statistics.differences import FALSE_DISCOVERY_RATE, difference, share_difference
from triptych.tasks.statistics.sign_test import paired, q_values, tally
from triptych.tasks.statistics.terms import MOST_CORPUS_EVENTS, uses_in
from triptych.warehouse.store import Store

ARTICLES = """
    create temp table dealt as
    select
        article_id,
        matching_id,
        row_number() over (order by article_id) - 1 as article,
        dense_rank() over (order by event_id) - 1 as event,
        list_position($outlets, outlet) - 1 as outlet,
        coalesce(sentences, 0) as sentences,
        is_compared,
        coalesce(story_id, '') as story_id,
    from scoped_articles
    left join story_events using (event_id);
"""
PASSAGES = """
    select article, coalesce(list_sum([1 << (list_position($outlets, key) - 1) for key in also_in]), 0)::int as tellers
    from {} inner join dealt using (matching_id, article_id)
"""
MEASURES = {"told_alone": "matched_sentences", "quoted_alone": "matched_quotations"}
FEW_EVENTS = 40
LOTS_FOR_TERMS = 20


def totals(rows, columns, amounts, shape):
    return np.bincount(np.ravel_multi_index((rows, columns), shape), amounts, np.prod(shape)).reshape(shape)


def differences(chance, panel_of, articles, passages):
    """`panel_of` has a row an event and a column an outlet."""
    events, lengths, is_compared = articles["event"], articles["sentences"], articles["is_compared"]
    panels, shape = panel_of[events, articles["outlet"]], (len(panel_of), panel_of.max() + 1)
    others = (panel_of[events] != panels[:, None]) @ (1 << np.arange(panel_of.shape[1]))
    written = totals(events, panels, lengths, shape)
    covariates = np.log(np.maximum(np.column_stack([lengths, written.sum(1)[events] - written[events, panels]]), 1))
    few = np.isin(events, chance.choice(np.unique(events[is_compared]), FEW_EVENTS, replace=False))
    pairs = list(combinations(range(shape[1]), 2))
    for measure, found in passages.items():
        counts = np.bincount(found["article"], minlength=len(events))
        alone = np.bincount(found["article"], found["tellers"] & others[found["article"]] == 0, len(events))
        for name, taken in ((measure, is_compared), (f"{measure} on {FEW_EVENTS} events", few & is_compared)):
            for pair in pairs:
                used = taken & (counts > 0) & np.isin(panels, pair)
                values = alone[used] / counts[used]
                yield name, difference(values, events[used], panels[used] == pair[0], covariates[used])
    wholes = totals(events, panels, None, shape)
    for story in np.argsort(-np.bincount(articles["story"]))[:6]:
        parts = totals(events, panels, articles["story"] == story, shape)
        for pair in pairs:
            yield "attention", share_difference(parts[:, pair], wholes[:, pair])


def has_terms(panel_of, articles, tested, uses):
    rows = np.searchsorted(articles["article_id"], tested["article_id"].to_numpy())
    panels = panel_of[articles["event"][rows], articles["outlet"][rows]]
    groups, events = tested["grouping"].to_numpy(), tested["event"].to_numpy()
    pairs = [paired(groups, panels == panel, panels != panel) for panel in np.unique(panels)]
    tallies = [tally(uses, *sides, events) for pair in pairs for sides in (pair, pair[::-1])]
    return any((q <= FALSE_DISCOVERY_RATE).any() for q in q_values(tallies))


def main(folder, lots=200):
    with comparison_of(Store.open(Path(folder)), Scope()) as (session, _):
        run, wording = session.connection.execute, {}
        outlets, positions = zip(*run("select outlet, position - 1 from outlets order by 1").fetchall(), strict=True)
        given = {"outlets": list(outlets)}
        run(ARTICLES, given)
        articles = run("select * exclude (matching_id) from dealt order by article").fetchnumpy()
        passages = {name: run(PASSAGES.format(table), given).fetchnumpy() for name, table in MEASURES.items()}
        for name, is_within in (("within events", True), ("over all events", False)):
            tested = session.table("statistics/term_articles", is_within=is_within, most_events=MOST_CORPUS_EVENTS)
            wording[name] = tested, uses_in(session, tested)
    articles["story"] = np.unique(articles["story_id"], return_inverse=True)[1]
    chance, false = np.random.default_rng(0), defaultdict(list)
    for lot in range(int(lots)):
        panel_of = chance.permuted(np.tile(positions, (articles["event"].max() + 1, 1)), axis=1)
        for name, found in differences(chance, panel_of, articles, passages):
            false[f"Intervals of {name} that exclude zero"] += [found.p < 0.05] if found else []
        for name, (tested, uses) in wording.items() if lot < LOTS_FOR_TERMS else ():
            false[f"Lots with any term {name}"].append(has_terms(panel_of, articles, tested, uses))
    for name, each in false.items():
        print(f"{name}: {sum(each):,} of {len(each):,} ({np.mean(each):.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
