"""Fits one weight a word to labelled articles, labelled headlines and unlabelled articles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from triptych.config.errors import TriptychError
from triptych.tasks.filtering.political_features import Vocabulary, count_words
from triptych.tasks.filtering.political_model import PoliticalModel

MIN_ROWS_WITH_WORD = 3
MAX_WORDS = 60_000
ARTICLE_C, HEADLINE_C = 30, 3
# The headline model's log-odds are shrunk to the size of one word's TF-IDF, so that they are penalised alike.
HEADLINE_SCALE = 0.03
GUESSED_LABEL_WEIGHT = 0.1
# Politics with unfamiliar names gets log-odds a little below zero. A guess of "not political" would teach that mistake.
SURELY_NOT_POLITICAL = -3.0

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]


class Example(NamedTuple):
    title: str
    text: str
    is_political: bool | None


class Corpus:
    """The word counts of the training rows. All that is learnt from the counts is learnt anew in each fit."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        self.labels = np.array([bool(example.is_political) for example in examples])
        self.is_labelled = np.array([example.is_political is not None for example in examples])
        is_bare = np.array([not example.text.strip() for example in examples])
        # Where no labelled row has a text, the titles are the articles.
        self.is_headline = is_bare & (self.is_labelled & ~is_bare).any()
        counter = DictVectorizer(dtype=np.float32)
        self.counts = counter.fit_transform(count_words(title, text) for title, text, _ in examples)
        self.words = np.array(counter.feature_names_, object)

    def fit(self, held_out: Sequence[int] = ()) -> PoliticalModel:
        """Fit a model to all but the held-out rows: first to the labelled ones, then also to guesses for the rest."""
        seen = np.ones(len(self.labels), bool)
        seen[list(held_out)] = False
        articles, headlines = seen & ~self.is_headline, seen & self.is_headline & self.is_labelled
        columns = _common_columns(self.counts[seen])
        counts, labels, is_labelled = (
            self.counts[articles][:, columns],
            self.labels[articles],
            self.is_labelled[articles],
        )
        idf = 1 + np.log((1 + len(labels)) / (1 + counts.getnnz(axis=0)))
        hints = _headline_weights(tf_idf(self.counts[headlines][:, columns], idf), self.labels[headlines])
        scales = idf * _telling(counts[is_labelled], labels[is_labelled])
        vectors = tf_idf(counts, scales)
        classifier = _self_trained(hstack([vectors, (vectors @ hints)[:, None]], "csr"), labels, is_labelled)
        weights = classifier.coef_[0, :-1] + classifier.coef_[0, -1] * hints
        vocabulary = Vocabulary(self.words[columns], scales.astype(np.float32))
        return PoliticalModel(vocabulary, weights.astype(np.float32), float(classifier.intercept_[0]))


def _common_columns(counts: csr_matrix) -> NDArray[np.intp]:
    rows_with = counts.getnnz(axis=0)
    columns = np.argsort(-rows_with, kind="stable")[:MAX_WORDS]
    columns = columns[rows_with[columns] >= MIN_ROWS_WITH_WORD]
    if not len(columns):
        raise TriptychError("The articles share no words in Latin letters. Check their titles and texts.")
    return np.sort(columns)


def tf_idf(counts: csr_matrix, scales: Numbers) -> csr_matrix:
    """Weight many rows of word counts at once, as Vocabulary.vectorise does one."""
    values = (1 + np.log(counts.data)) * scales[counts.indices]
    vectors = csr_matrix((values, counts.indices, counts.indptr), counts.shape)
    return normalize(vectors) if len(values) else vectors


def _telling(counts: csr_matrix, labels: Mask) -> Numbers:
    """1 for a word as common in both kinds, more for a one-sided word (after Wang and Manning 2012)."""
    political, other = (1 + counts[kind].getnnz(axis=0) for kind in (labels, ~labels))
    return np.asarray(1 + np.abs(np.log(political / political.sum() * other.sum() / other)))


def _headline_weights(vectors: csr_matrix, labels: Mask) -> Numbers:
    """Headlines are many but loosely labelled, so their model is one feature, and the articles settle its worth."""
    if labels.all() or not labels.any():
        return np.zeros(vectors.shape[1])
    return np.asarray(HEADLINE_SCALE * _regression(HEADLINE_C).fit(vectors, labels).coef_[0])


def _self_trained(vectors: csr_matrix, labels: Mask, is_labelled: Mask) -> LogisticRegression:
    classifier = _regression(ARTICLE_C).fit(vectors[is_labelled], labels[is_labelled])
    if is_labelled.all():
        return classifier
    odds = classifier.decision_function(vectors)
    used = is_labelled | (odds > 0) | (odds < SURELY_NOT_POLITICAL)
    weights = np.where(is_labelled, 1, GUESSED_LABEL_WEIGHT)
    return classifier.fit(vectors[used], np.where(is_labelled, labels, odds > 0)[used], sample_weight=weights[used])


def _regression(strength: float) -> LogisticRegression:
    return LogisticRegression(C=strength, solver="liblinear", random_state=0)
