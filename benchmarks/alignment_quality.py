"""Score triplets and events on labelled articles that the weights were not fitted to, beside the paper's method.

usage: python benchmarks/alignment_quality.py DATA_FOLDER [--untouched]

It cross-validates the fit. With --untouched it scores the shipped weights on days that played no part in the design.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import mode

import numpy as np
import pyarrow as pa
from labelled_events import (
    PANELS,
    by_month,
    in_years,
    of_sheet,
    read_made_up_days,
    read_real_days,
    read_untouched_days,
    thinned,
    trios,
    with_panels,
)
from models.alignment import fit_model
from tabulate import tabulate

from triptych.config.rules import Rules
from triptych.tasks.alignment.month import align_month
from triptych.tasks.alignment.same_event import AlignmentModel, shipped_model
from triptych.tasks.alignment.window import EVENT_DAYS

HELD_OUT_YEARS = [[2010, 2011, 2012, 2013, 2014, 2015, 2016, 2017], [2018, 2019, 2020]]
BANDS = [0, 0.3, 0.6, 0.9, 1]

Picks = list[tuple[float, bool]]
"""For each labelled first article, the score of its pick and whether that is one event."""


@dataclass
class Trial:
    """Either method's picks, and the number of first articles whose event both other panels report."""

    findable: int
    paper: Picks
    ours: Picks

    @classmethod
    def pooled(cls, trials: list["Trial"]) -> "Trial":
        paper, ours = [pick for t in trials for pick in t.paper], [pick for t in trials for pick in t.ours]
        return cls(sum(trial.findable for trial in trials), paper, ours)

    def figures(self, picks: Picks) -> list[str]:
        """The share that is found, and the average precision of the queue."""
        right = np.array([is_right for _, is_right in sorted(picks, key=lambda pick: -pick[0])])
        precisions = (right.cumsum() / np.arange(1, len(right) + 1))[right]
        return [f"{right.sum() / self.findable:.1%}", f"{precisions.sum() / self.findable:.3f}"]

    def calibration(self) -> list[str]:
        """For each band of confidence, the share that is promised and the share that is right."""
        confidence, right = np.array(self.ours).T
        in_band = np.digitize(confidence, BANDS[1:-1]) == np.arange(len(BANDS) - 1)[:, None]
        return [f"{confidence[b].mean():.0%} / {right[b].mean():.0%} of {b.sum()}" if b.any() else "" for b in in_band]


def score_triplets(articles: pa.Table, model: AlignmentModel) -> Trial:
    """Align a study, and judge each labelled first article's picks."""
    event_of = dict(zip(articles["article_id"].to_pylist(), articles["event"].to_pylist(), strict=True))
    tables = [align_month(rows, month, Rules(), model).candidates for month, rows in by_month(articles)]
    paper, ours = {}, {}
    for candidate in pa.concat_tables(tables).sort_by("confidence").to_pylist():
        if event := event_of[first := candidate["first_id"]]:
            is_right = event == event_of[candidate["second_id"]] == event_of[candidate["third_id"]]
            ours[first] = candidate["confidence"], is_right
            if candidate["is_paper_pick"]:
                paper[first] = candidate["similarity"], is_right
    positions = defaultdict(list)
    for event, position in zip(event_of.values(), articles["position"].to_pylist(), strict=True):
        positions[event].append(position)
    findable = sum(held.count(1) for event, held in positions.items() if event and len(set(held)) == 3)
    return Trial(findable, list(paper.values()), list(ours.values()))


def score_events(articles: pa.Table, sheet: str, model: AlignmentModel) -> Counter[str]:
    """Group all the articles, and count one sheet's pairs from two outlets that are joined, true or both."""
    found = pa.concat_tables(align_month(rows, month, Rules(), model).events for month, rows in by_month(articles))
    event_of = {}
    for row in found.to_pylist():
        event_of[row["article_id"]] = event_of.get(row["earliest_id"], row["earliest_id"])
    labelled = of_sheet(articles, sheet).drop_columns("text").to_pylist()
    counts = count_gaps(labelled, event_of)
    for one, other in combinations(labelled, 2):
        if one["outlet"] != other["outlet"] and abs((one["published_on"] - other["published_on"]).days) <= EVENT_DAYS:
            joined = event_of[one["article_id"]] == event_of[other["article_id"]]
            true = one["event"] == other["event"]
            counts.update(joined=joined + 0, true=true + 0, both=(joined and true) + 0)
    return counts


def count_gaps(labelled: list[dict], event_of: dict[str, str]) -> Counter[str]:
    """Count the outlets that events of two outlets or more lack, and those that have a report by the labels."""
    members, reporters, counts = defaultdict(list), defaultdict(set), Counter[str]()
    for article in labelled:
        members[event_of[article["article_id"]]].append(article)
        reporters[article["event"]].add(article["outlet"])
    for group in members.values():
        if len(outlets := {article["outlet"] for article in group}) >= 2:
            true_event = mode(article["event"] for article in group)
            counts.update(gaps=sum(map(len, PANELS)) - len(outlets), false_gaps=len(reporters[true_event] - outlets))
    return counts


def studies_of(sheet: pa.Table) -> Iterator[tuple[str, pa.Table]]:
    """Yield the studies that one sheet gives, each with the name of its kind."""
    yield from (("Three outlets", trio) for trio in trios(sheet))
    yield from (("Three outlets a panel", with_panels(sheet, PANELS[n:] + PANELS[:n])) for n in range(3))
    yield from (
        ("Three outlets a panel, a fifth of the articles", thinned(sheet, 0.2, seed)) for seed in range(100, 110)
    )


def triplet_tables(trials: dict[str, list[Trial]]) -> str:
    pooled = {kind: Trial.pooled(of_kind) for kind, of_kind in trials.items()}
    ranking = [[kind, t.findable, *t.figures(t.paper), *t.figures(t.ours)] for kind, t in pooled.items()]
    bands = [f"From {low}" for low in BANDS[:-1]]
    return "\n\n".join(
        [
            _table(ranking, ["", "Findable", "Paper: found", "AP", "Triptych: found", "AP"]),
            _table([[kind, *t.calibration()] for kind, t in pooled.items()], ["Promised / right", *bands]),
        ]
    )


def event_table(counts: dict[str, Counter[str]]) -> str:
    rows = [
        [
            name,
            c["true"],
            f"{c['both'] / c['joined']:.1%}",
            f"{c['both'] / c['true']:.1%}",
            f"{_f1(c):.3f}",
            f"{c['false_gaps']} of {c['gaps']}",
        ]
        for name, c in (counts | {"Both": sum(counts.values(), Counter())}).items()
    ]
    return _table(rows, ["Events of sheet", "True pairs", "Precision", "Recall", "F1", "False gaps"])


def _f1(counts: Counter[str]) -> float:
    return 2 * counts["both"] / (counts["joined"] + counts["true"])


def _table(rows: Iterable[list], headers: list[str]) -> str:
    return tabulate(rows, headers, "github", disable_numparse=True)


def score_untouched(folder: Path) -> None:
    real, model = read_untouched_days(folder), shipped_model()
    trials, pair_counts = defaultdict(list), {}
    for sheet in sorted(set(real["sheet"].to_pylist()) - {""}):
        for kind, study in studies_of(of_sheet(real, sheet)):
            trials[kind].append(trial := score_triplets(study, model))
            trials[f"{kind}: {sheet}"].append(trial)
        pair_counts[sheet] = score_events(real, sheet, model)
    print(triplet_tables(dict(sorted(trials.items()))), event_table(pair_counts), sep="\n\n")


def cross_validate(folder: Path) -> None:
    real, made_up = read_real_days(folder), read_made_up_days(folder)
    sheets = sorted(set(real["sheet"].to_pylist()) - {""})
    trials, pair_counts = defaultdict(list), {}
    for sheet, other, years in zip(sheets, reversed(sheets), HELD_OUT_YEARS, strict=True):
        unseen, seen = in_years(made_up, years)
        model = fit_model(of_sheet(real, other), seen)
        for kind, study in [*studies_of(of_sheet(real, sheet)), ("Made-up days", unseen)]:
            trials[kind].append(score_triplets(study, model))
        pair_counts[sheet] = score_events(real, sheet, model)
    print(triplet_tables(trials), event_table(pair_counts), sep="\n\n")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--untouched"]):
        sys.exit(__doc__)
    (score_untouched if sys.argv[2:] else cross_validate)(Path(sys.argv[1]))
