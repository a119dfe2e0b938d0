"""Score triplets and events on labelled articles that the weights were not fitted to, beside the paper's method.

usage: python benchmarks/alignment_quality.py DATA_FOLDER

It cross-validates the regressions in three folds, and scores the shipped weights on big events.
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
import pyarrow.compute as pc
from labelled_events import (
    PANELS,
    by_month,
    of_sheet,
    read_big_events,
    read_made_up_days,
    read_real_days,
    thinned,
    trios,
    with_panels,
)
from models.alignment import fit_regressions, labelled_months
from tabulate import tabulate

from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.method import EVENT_DAYS
from triptych.tasks.alignment.month import align_month
from triptych.tasks.alignment.same_event import AlignmentModel, shipped_model

FOLDS = [(["election", "year-end"], range(2010, 2016)), (["nov"], range(2016, 2019)), (["dec"], range(2019, 2021))]
"""The sheets of real days, and the years of made-up days, that are held out together."""
SIZES = {"2-3": 3, "4-10": 10, "11+": float("inf")}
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
    tables = [align_month(rows, month, AlignmentRules(), model).candidates for month, rows in by_month(articles)]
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


def find_events(articles: pa.Table, model: AlignmentModel) -> dict[str, str]:
    """Return the event of each article."""
    found = pa.concat_tables(
        align_month(rows, month, AlignmentRules(), model).events for month, rows in by_month(articles)
    )
    event_of = {}
    for row in found.to_pylist():
        event_of[row["article_id"]] = event_of.get(row["earliest_id"], row["earliest_id"])
    return event_of


def score_events(sheet: pa.Table, event_of: dict[str, str], most_days: float = EVENT_DAYS) -> Counter[str]:
    """Count the pairs from two outlets that are joined, true or both, and the true ones by their event's size."""
    labelled = sheet.drop_columns("text").to_pylist()
    counts, sizes = Counter[str](), Counter(article["event"] for article in labelled)
    for one, other in combinations(labelled, 2):
        if one["outlet"] != other["outlet"] and abs((one["published_on"] - other["published_on"]).days) <= most_days:
            joined = event_of[one["article_id"]] == event_of[other["article_id"]]
            counts["joined"] += joined
            if one["event"] == other["event"]:
                size = next(name for name, most in SIZES.items() if sizes[one["event"]] <= most)
                counts.update({"true": 1, "both": joined + 0, f"true {size}": 1, f"both {size}": joined + 0})
    return counts


def count_gaps(sheet: pa.Table, event_of: dict[str, str]) -> Counter[str]:
    """Count the outlets that events of two outlets or more lack, and those that have a report by the labels."""
    members, reporters, counts = defaultdict(list), defaultdict(set), Counter[str]()
    for article in sheet.drop_columns("text").to_pylist():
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
            *(f"{c[f'both {size}'] / c[f'true {size}']:.0%}" if c[f"true {size}"] else "" for size in SIZES),
            f"{c['false_gaps']} of {c['gaps']}" if c["gaps"] else "",
        ]
        for name, c in counts.items()
    ]
    return _table(rows, ["Events", "True pairs", "Precision", "Recall", "F1", *SIZES, "False gaps"])


def _f1(counts: Counter[str]) -> float:
    return 2 * counts["both"] / (counts["joined"] + counts["true"])


def _table(rows: Iterable[list], headers: list[str]) -> str:
    return tabulate(rows, headers, "github", disable_numparse=True)


def cross_validate(folder: Path) -> None:
    real, made_up, term_weights = read_real_days(folder), read_made_up_days(folder), shipped_model().term_weights
    months = labelled_months(real, made_up, term_weights)
    trials, counts = defaultdict(list), {}
    for sheets, years in FOLDS:
        unseen = made_up.filter(pc.year(pc.field("published_on")).isin(list(years)))
        hidden = {*unseen["event"].to_pylist(), *real.filter(pc.field("sheet").isin(sheets))["event"].to_pylist()}
        model = fit_regressions([month.without(hidden) for month in months], term_weights)
        trials["Made-up days"].append(score_triplets(unseen, model))
        event_of = find_events(real, model)
        for name in sheets:
            sheet = of_sheet(real, name)
            counts[name] = score_events(sheet, event_of) + count_gaps(sheet, event_of)
            for kind, study in studies_of(sheet):
                trials[kind].append(trial := score_triplets(study, model))
                if kind == "Three outlets":
                    trials[f"{kind}: {name}"].append(trial)
            for trio in trios(sheet):
                counts["Three outlets"] = counts.get("Three outlets", Counter()) + score_events(
                    trio, find_events(trio, model)
                )
    counts["Nine outlets"] = sum((counts[name] for sheets, _ in FOLDS for name in sheets), Counter())
    print(triplet_tables(dict(sorted(trials.items()))), event_table(dict(sorted(counts.items()))), sep="\n\n")


def score_big_events(folder: Path, sheet: str = "held out") -> None:
    articles, counts = of_sheet(read_big_events(folder), sheet), defaultdict(Counter)
    for share, samples in (1, 1), (0.3, 4), (0.1, 20):
        for sample in (thinned(articles, share, seed) for seed in range(samples)):
            event_of = find_events(sample, shipped_model())
            counts[f"Big events, {share:.0%} of the reports"] += score_events(sample, event_of, float("inf"))
    print(event_table(counts))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cross_validate(Path(sys.argv[1]))
    print()
    score_big_events(Path(sys.argv[1]))
