"""The alignment's weights, fitted on articles labelled by event."""

import json
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import asdict, dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from labelled_events import (
    MADE_UP,
    as_article,
    by_month,
    few_stories,
    read_made_up_days,
    read_real_days,
    thinned,
    trios,
    with_panels,
)
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from models.term_weights import fit_term_weights
from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.articles import read_articles
from triptych.tasks.alignment.candidates import BEST_KEPT, propose
from triptych.tasks.alignment.method import WEIGHTS_FILE
from triptych.tasks.alignment.pairs import ArticleFeatures, Features
from triptych.tasks.alignment.paper import lead_vectors, paper_picks
from triptych.tasks.alignment.same_event import AlignmentModel, SameEvent, Weights, shipped_model
from triptych.tasks.arrays import Flags, Floats, Ints, ranks

SHIPPED = WEIGHTS_FILE
# As C of scikit-learn, for which less is stronger.
PAIR_REGULARISATION = 0.1
TRIPLET_REGULARISATION = 0.15
MADE_UP_WEIGHT = 0.5
FOLDS = 3
FOLD_DAYS = 4


@dataclass(frozen=True)
class Examples:
    """Labelled pairs or triplets."""

    features: Features
    are_one_event: Flags
    weights: Floats
    are_made_up: Flags
    folds: Ints

    def where(self, chosen: Flags) -> "Examples":
        features = {name: values[chosen] for name, values in self.features.items()}
        return Examples(features, *(values[chosen] for values in list(vars(self).values())[1:]))


class LabelledMonth:
    """One month of a study, which gives the examples for each of the three regressions."""

    def __init__(self, articles: pa.Table, month: date, weight: float, term_weights: Weights) -> None:
        self.corpus, self.weight = read_articles(articles, month, AlignmentRules()), weight
        self.events, self.sheets = (np.array(articles[name].to_pylist()) for name in ("event", "sheet"))
        self.article_features = ArticleFeatures(self.corpus, term_weights)
        self.close = self.article_features.close_pairs()
        self.picks = np.empty((0, 3), int)
        if self.corpus.positions.any():
            leads = lead_vectors(self.corpus.words, self.corpus.positions > 0)
            self.picks = paper_picks(leads, self.corpus.positions, self.corpus.days, AlignmentRules().window_days)

    def without(self, hidden: set[str]) -> "LabelledMonth":
        """Return the same month without the labels of these events."""
        month = copy(self)
        month.events = np.array(["" if event in hidden else event for event in self.events])
        return month

    def pairs_alone(self) -> Examples:
        return self._labelled(np.c_[self.close.left, self.close.right], self.close.features)

    def pairs_in_context(self, model: AlignmentModel) -> Examples:
        features = SameEvent(self.article_features, self.close, model).features(self.close)
        return self._labelled(np.c_[self.close.left, self.close.right], features)

    def triplets(self, model: AlignmentModel) -> Examples:
        same_event = SameEvent(self.article_features, self.close, model)
        triplets = propose(self.article_features, same_event, self.close, same_event.log_odds(self.close), self.picks)
        # Only a first article's best triplets are kept, and the best of many is right less often than its odds say.
        is_best = ranks(triplets.members[:, 0], triplets.features["mean_odds"]) < BEST_KEPT
        return self._labelled(triplets.members, triplets.features, is_best)

    def _labelled(self, members: Ints, features: Features, wanted: Flags | bool = True) -> Examples:
        events, sheets, firsts = self.events[members], self.sheets[members], members[:, 0]
        judged = (events != "").any(axis=1) & (sheets == sheets[:, :1]).all(axis=1) & self.corpus.in_month[firsts]
        return Examples(
            features,
            (events == events[:, :1]).all(axis=1),
            np.full(len(members), self.weight),
            sheets[:, 0] == MADE_UP,
            self.corpus.days[firsts] // FOLD_DAYS % FOLDS,
        ).where(judged & wanted)


def studies(real: pa.Table, made_up: pa.Table) -> Iterator[tuple[pa.Table, float]]:
    """Yield studies of many sizes, each with its weight, so that one model is true in crowded and thin corpora."""
    yield real, 0.5
    real = real.filter(pc.field("sheet") != "")
    yield from ((trio, 0.3) for trio in trios(real))
    yield from ((thinned(real, share, seed), 0.3) for seed, share in enumerate([0.6, 0.4, 0.2, 0.2, 0.1, 0.1]))
    yield from ((few_stories(real, 36, seed), 0.3) for seed in range(len(real) // 60))
    yield made_up, MADE_UP_WEIGHT


def labelled_months(real: pa.Table, made_up: pa.Table, term_weights: Weights) -> list[LabelledMonth]:
    """Read every month of every study."""
    return [
        LabelledMonth(articles, month, weight, term_weights)
        for study, weight in studies(real, made_up)
        for month, articles in by_month(study)
    ]


def fit_regressions(months: list[LabelledMonth], term_weights: Weights) -> AlignmentModel:
    """Fit the three regressions. Triplets are judged by pair models that have not seen their days, as in use."""
    real, triplets = [month for month in months if MADE_UP not in month.sheets], []
    for fold in range(FOLDS):
        model = _pair_model(months, term_weights, left_out=fold)
        triplets += [part.where(part.folds == fold) for part in (month.triplets(model) for month in real)]
    return replace(_pair_model(months, term_weights), triplet=_regression(triplets, TRIPLET_REGULARISATION))


def _pair_model(months: list[LabelledMonth], term_weights: Weights, left_out: int | None = None) -> AlignmentModel:
    def fit(examples: Iterable[Examples]) -> Weights:
        return _regression((part.where(part.folds != left_out) for part in examples), PAIR_REGULARISATION)

    model = AlignmentModel(term_weights, fit(month.pairs_alone() for month in months), {}, {})
    return replace(model, pair_in_context=fit(month.pairs_in_context(model) for month in months))


def _regression(examples: Iterable[Examples], regularisation: float) -> Weights:
    """Made-up days get an intercept of their own, which is then dropped, so real days alone set the level."""
    parts = list(examples)
    names = list(parts[0].features)
    rows = np.vstack([np.column_stack([*part.features.values(), part.are_made_up]) for part in parts])
    answers = np.concatenate([part.are_one_event for part in parts])
    weights = np.concatenate([part.weights for part in parts])
    scaler = StandardScaler().fit(rows, sample_weight=weights)
    fitted = LogisticRegression(C=regularisation, solver="newton-cholesky").fit(
        scaler.transform(rows), answers, weights
    )
    slopes = fitted.coef_[0] / scaler.scale_
    values = np.r_[fitted.intercept_ - slopes @ scaler.mean_, slopes[:-1]]
    return dict(zip(["intercept", *names], values.round(3).tolist(), strict=True))


def rebuild(data: Path, destination: Path) -> None:
    term_weights = fit_term_weights(made_up := read_made_up_days(data))
    model = fit_regressions(labelled_months(read_real_days(data), made_up, term_weights), term_weights)
    destination.write_text(json.dumps(asdict(model), indent=1) + "\n", "utf8")


def features(articles: list[dict]) -> Iterator[Floats]:
    table = pa.Table.from_pylist([as_article(row, row["outlet"], "any", "any") for row in articles])
    model, table = shipped_model(), with_panels(table, [["fox"], ["nyt"], ["hpo"]])
    for first_day, rows in by_month(table):
        month = LabelledMonth(rows, first_day, 1, model.term_weights)
        yield from month.pairs_in_context(model).features.values()
        yield from month.triplets(model).features.values()
