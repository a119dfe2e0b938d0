"""Fit what each feature of a word is worth in a term vector."""

import numpy as np
import pyarrow as pa
from labelled_events import by_month
from scipy.optimize import minimize
from scipy.sparse import csr_array, vstack
from scipy.special import log_softmax

from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment.articles import MonthArticles, read_articles
from triptych.tasks.alignment.lexicon import shipped_lexicon
from triptych.tasks.alignment.paper import lead_vectors
from triptych.tasks.alignment.term_vectors import TERM_FEATURES, TermCounts
from triptych.tasks.arrays import Floats, Ints, entry_rows

CHOICES = 16
PENALTY = 2.0


def fit_term_weights(articles: pa.Table) -> dict[str, float]:
    """Return weights under which an article's labelled partner beats that outlet's closest other articles."""
    months = []
    for month, rows in by_month(articles):
        corpus = read_articles(rows, month, AlignmentRules())
        if choices := _choices(corpus, np.array(rows["event"].to_pylist())):
            months.append(Contest(corpus, TermCounts(corpus, shipped_lexicon()), np.array(choices)))

    def loss(weights: Floats) -> tuple[float, Floats]:
        losses, slopes = zip(*(month.loss(weights) for month in months), strict=True)
        features = np.r_[weights[:-2], 0, 0]
        return sum(losses) + PENALTY * features @ features, np.sum(slopes, axis=0) + 2 * PENALTY * features

    start = np.array([*({"earliness": 0.5, "log_rarity": 1}.get(feature, 0) for feature in TERM_FEATURES), -1, 10])
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 50}).x[:-2]
    return dict(zip(TERM_FEATURES, fitted.round(3).tolist(), strict=True))


def _choices(corpus: MonthArticles, events: np.ndarray) -> list[list[int]]:
    """Rows of: a labelled article, its partner, and the partner's strongest competitors."""
    choices, leads = [], lead_vectors(corpus.words, corpus.is_original)
    for row in np.flatnonzero((events != "") & corpus.in_month):
        closest = np.argsort(-(leads @ leads[[row]].toarray()[0]))
        closest = closest[(abs(corpus.days[closest] - corpus.days[row]) <= corpus.rules.window_days)]
        for partner in closest[(events[closest] == events[row]) & (closest != row)]:
            others = closest[(corpus.positions[closest] == corpus.positions[partner]) & (closest != partner)]
            if corpus.positions[partner] and len(others) >= CHOICES - 1:
                choices.append([row, partner, *others[: CHOICES - 1]])
    return choices


class Contest:
    """One month's choices. A choice scores `sharpness * log(cosine) + per_day * days apart`, under a softmax."""

    def __init__(self, corpus: MonthArticles, mentions: TermCounts, choices: Ints) -> None:
        counts, features = zip(*mentions.features(), strict=True)
        held = vstack(counts, "csr").astype(bool)
        self.features, self.rows, self.size = np.hstack(features), entry_rows(held), held.shape[0]
        self.left, self.right = np.repeat(choices[:, 0], CHOICES), choices[:, 1:].ravel()
        self.days_apart = abs(corpus.days[self.left] - corpus.days[self.right])
        numbered = csr_array((np.arange(held.nnz) + 1, held.indices, held.indptr), held.shape)
        in_left = numbered[self.left].multiply(held[self.right])
        in_right = held[self.left].multiply(numbered[self.right])
        self.pairs, self.in_left, self.in_right = entry_rows(in_left), in_left.data - 1, in_right.data - 1

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Return the cross-entropy, and its slope in each feature's weight, `per_day` and `sharpness`."""
        per_day, sharpness = weights[-2:]
        values = np.exp(weights[:-2].astype(np.float32) @ self.features).astype(float)
        squares = np.bincount(self.rows, values**2, self.size) + 1e-9
        products = values[self.in_left] * values[self.in_right]
        dots = np.bincount(self.pairs, products, len(self.left)) + 1e-9
        log_cosines = np.log(dots) - np.log(squares[self.left] * squares[self.right]) / 2
        log_probabilities = log_softmax(
            (sharpness * log_cosines + per_day * self.days_apart).reshape(-1, CHOICES), axis=1
        )
        errors = (np.exp(log_probabilities) - (np.arange(CHOICES) == 0)).ravel()
        by_product = (errors / dots)[self.pairs] * products
        by_row = sum(np.bincount(side, errors, self.size) for side in (self.left, self.right))
        by_value = sum(np.bincount(side, by_product, len(values)) for side in (self.in_left, self.in_right))
        by_value -= (by_row / squares)[self.rows] * values**2
        slopes = sharpness * (self.features @ by_value.astype(np.float32))
        return -log_probabilities[:, 0].sum(), np.r_[slopes, errors @ self.days_apart, errors @ log_cosines]
