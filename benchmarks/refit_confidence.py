"""Refit the alignment's weights on articles labelled by event, and write them into the package.

usage: python benchmarks/refit_confidence.py DATA_FOLDER
"""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from labelled_events import MADE_UP, by_month, few_stories, read_made_up_days, read_real_days, thinned, trios
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from story_weights import fit_trait_weights

from triptych.config.rules import Rules
from triptych.tasks.alignment.arrays import Flags, Floats, Ints
from triptych.tasks.alignment.corpus import read_corpus
from triptych.tasks.alignment.evidence import Evidence, Profiles
from triptych.tasks.alignment.model import Model, Weights
from triptych.tasks.alignment.paper import lead_vectors, paper_picks
from triptych.tasks.alignment.same_event import SameEvent
from triptych.tasks.alignment.triplets import propose
from triptych.tasks.alignment.window import WEIGHTS_FILE

REGULARISATION = 0.05
MADE_UP_WEIGHT = 0.3


@dataclass(frozen=True)
class Examples:
    """Labelled pairs or triplets."""

    evidence: Evidence
    are_one_event: Flags
    weights: Floats
    are_made_up: Flags


class LabelledMonth:
    """One month of a study, which gives the examples for each of the three regressions."""

    def __init__(self, articles: pa.Table, month: date, weight: float, trait_weights: Weights) -> None:
        self.corpus, self.weight = read_corpus(articles, month, Rules()), weight
        self.events, self.sheets = (np.array(articles[name].to_pylist()) for name in ("event", "sheet"))
        self.profiles = Profiles(self.corpus, trait_weights)
        self.close = self.profiles.close_pairs()
        self.picks = np.empty((0, 3), int)
        if self.corpus.positions.any():
            leads = lead_vectors(self.corpus.words, self.corpus.positions > 0)
            self.picks = paper_picks(leads, self.corpus.positions, self.corpus.days, Rules().window_days)

    def pairs_alone(self) -> Examples:
        return self._labelled(np.c_[self.close.left, self.close.right], self.close.evidence)

    def pairs_in_context(self, model: Model) -> Examples:
        evidence = SameEvent(self.corpus, self.close, model).evidence(self.close)
        return self._labelled(np.c_[self.close.left, self.close.right], evidence)

    def triplets(self, model: Model) -> Examples:
        same_event = SameEvent(self.corpus, self.close, model)
        triplets = propose(self.profiles, same_event, self.close, same_event.log_odds(self.close), self.picks)
        return self._labelled(triplets.members, triplets.evidence)

    def _labelled(self, members: Ints, evidence: Evidence) -> Examples:
        events, sheets = self.events[members], self.sheets[members]
        judged = (events != "").any(axis=1) & (sheets == sheets[:, :1]).all(axis=1)
        judged &= self.corpus.in_month[members[:, 0]]
        return Examples(
            {name: values[judged] for name, values in evidence.items()},
            (events == events[:, :1]).all(axis=1)[judged],
            np.full(judged.sum(), self.weight),
            sheets[judged, 0] == MADE_UP,
        )


def studies(real: pa.Table, made_up: pa.Table) -> Iterator[tuple[pa.Table, float]]:
    """Yield studies of many sizes, each with its weight, so that one model is true in crowded and thin corpora."""
    yield real, 0.5
    yield from ((trio, 0.3) for trio in trios(real))
    yield from ((thinned(real, share, seed), 0.3) for seed, share in enumerate([0.6, 0.4, 0.2, 0.2, 0.1, 0.1]))
    yield from ((few_stories(real, 36, seed), 0.3) for seed in range(len(real) // 40))
    yield made_up, MADE_UP_WEIGHT


def labelled_months(real: pa.Table, made_up: pa.Table, trait_weights: Weights) -> list[LabelledMonth]:
    """Read every month of every study."""
    return [
        LabelledMonth(articles, month, weight, trait_weights)
        for study, weight in studies(real, made_up)
        for month, articles in by_month(study)
    ]


def fit_model(real: pa.Table, made_up: pa.Table) -> Model:
    """Fit every weight on labelled real days and on made-up ones."""
    trait_weights = fit_trait_weights(made_up)
    return fit_regressions(labelled_months(real, made_up, trait_weights), trait_weights)


def fit_regressions(months: list[LabelledMonth], trait_weights: Weights) -> Model:
    """Fit the three regressions in turn."""
    model = Model(trait_weights, _regression(month.pairs_alone() for month in months), {}, {})
    model = replace(model, pair_in_context=_regression(month.pairs_in_context(model) for month in months))
    return replace(model, triplet=_regression(month.triplets(model) for month in months))


def _regression(examples: Iterable[Examples]) -> Weights:
    """Made-up days get an intercept of their own, which is then dropped, so real days alone set the level."""
    parts = list(examples)
    names = list(parts[0].evidence)
    rows = np.vstack([np.column_stack([*part.evidence.values(), part.are_made_up]) for part in parts])
    answers = np.concatenate([part.are_one_event for part in parts])
    weights = np.concatenate([part.weights for part in parts])
    scaler = StandardScaler().fit(rows, sample_weight=weights)
    fitted = LogisticRegression(C=REGULARISATION, solver="newton-cholesky").fit(
        scaler.transform(rows), answers, weights
    )
    slopes = fitted.coef_[0] / scaler.scale_
    values = np.r_[fitted.intercept_ - slopes @ scaler.mean_, slopes[:-1]]
    return dict(zip(["intercept", *names], values.round(3).tolist(), strict=True))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    model = fit_model(read_real_days(folder).filter(pc.field("sheet") != ""), read_made_up_days(folder))
    WEIGHTS_FILE.write_text(json.dumps(asdict(model), indent=1) + "\n", "utf8")
    print(f"Wrote {WEIGHTS_FILE}")
