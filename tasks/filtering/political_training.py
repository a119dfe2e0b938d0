"""Trains the political text model on labelled articles, and measures it on those that it was not fitted to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError
from scipy.sparse import csr_matrix, diags
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, Normalizer

from triptych.config.errors import TriptychError
from triptych.tasks.filtering.political_model import THRESHOLD, PoliticalModel, counted_words
from triptych.tasks.sources.article_files.articles import text_of
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import read_records

FOLDS = 5
MIN_ARTICLES_OF_A_KIND = 10
MIN_ROWS_WITH_WORD = 3
MAX_WORDS = 60_000
ARTICLE_C, HEADLINE_C = 30, 3
# The headline model's log-odds are shrunk to the size of one word's TF-IDF, so that they are penalised alike.
HEADLINE_SCALE = 0.03
GUESSED_LABEL_WEIGHT = 0.1
# Politics with unfamiliar names gets log-odds a little below zero. A guess of "not political" would teach that mistake.
SURELY_NOT_POLITICAL = -3.0
# The labels, as scikit-learn's semi-supervised estimators take them.
POLITICAL, OTHER, UNLABELLED = 1, 0, -1

_NO_SHARED_WORDS = "The articles share no words in Latin letters. Check their titles and texts."
_YES_OR_NO = TypeAdapter(bool)

Numbers = NDArray[Any]


class Example(NamedTuple):
    title: str
    text: str
    is_political: bool | None


@dataclass(frozen=True)
class TrainingResult:
    """Precision and recall come from cross-validation. The saved model is then fitted to every article."""

    articles: int
    political: int
    unlabelled: int
    precision: float
    recall: float


def read_labelled(paths: Iterable[Path]) -> tuple[list[str], list[str], list[bool | None]]:
    """Read the titles, texts and labels of some tables. An empty label is None."""
    titles, texts, labels = [], [], []
    for path in paths:
        for record in read_records(path, ("title", "text", "is_political")):
            try:
                labels.append(_label(record))
                titles.append(text_of(record, "title"))
                texts.append(text_of(record, "text"))
            except ValueError as problem:
                raise TriptychError(f"Correct line {record.line} of {path}: {problem}.") from problem
    return titles, texts, labels


def train_political_model(
    titles: Sequence[str], texts: Sequence[str], labels: Sequence[bool | None], destination: Path
) -> TrainingResult:
    """Fit a model, save it, and report how it does on unseen articles.

    Rows without a label, and headlines without a text, teach the model further words and are never scored.
    """
    examples = distinct([Example(*row) for row in zip(titles, texts, labels, strict=True)])
    _require_both_kinds([example.is_political for example in examples if example.is_political is not None], "")
    rows = TrainingSet(examples)
    answers = (rows.labels[rows.scored] == POLITICAL).tolist()
    _require_both_kinds(answers, " with a text")
    verdicts = {row: verdict for fold in rows.folds() for row, verdict in rows.judge_held_out(fold).items()}
    guesses = [verdicts[row] for row in rows.scored.tolist()]
    rows.fit().save(destination)
    return TrainingResult(
        articles=len(answers),
        political=sum(answers),
        unlabelled=int((rows.labels == UNLABELLED).sum()),
        precision=float(precision_score(answers, guesses, zero_division=0)),
        recall=float(recall_score(answers, guesses)),
    )


def distinct(examples: Sequence[Example]) -> list[Example]:
    """Return each article once, so that no model is scored on a copy of what it saw. Labels that disagree cancel."""
    labels: dict[tuple[str, str], set[bool | None]] = {}
    for title, text, label in examples:
        labels.setdefault((title, text), set()).update({label} - {None})
    return [Example(*article, given.pop() if len(given) == 1 else None) for article, given in labels.items()]


class TrainingSet:
    """The rows' labels and word counts. The words are counted once, and all else is learnt anew in each fit."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples
        self.labels = np.array([UNLABELLED if label is None else int(label) for _, _, label in examples])
        is_labelled, is_bare = self.labels != UNLABELLED, np.array([not text.strip() for _, text, _ in examples])
        # Where no labelled row has a text, the titles are the articles.
        self.is_headline = is_bare & (is_labelled & ~is_bare).any()
        self.scored = np.flatnonzero(is_labelled & ~self.is_headline)
        """The rows of the labelled articles."""
        counter = CountVectorizer(analyzer=lambda row: counted_words(row.title, row.text), dtype=np.float64)
        try:
            self.counts, self.words = counter.fit_transform(examples), counter.get_feature_names_out()
        except ValueError as error:
            raise TriptychError(_NO_SHARED_WORDS) from error

    def folds(self) -> list[list[int]]:
        """Divide the labelled articles into folds, evenly by kind."""
        splits = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(self.scored, self.labels[self.scored])
        return [self.scored[unseen].tolist() for _, unseen in splits]

    def judge_held_out(self, rows: Sequence[int]) -> dict[int, bool]:
        """Return the verdicts on these rows of a model fitted, vocabulary included, to all the others."""
        model = self.fit(held_out=rows)
        return {row: (model.score(*self.examples[row][:2]) or 0) > THRESHOLD for row in rows}

    def fit(self, held_out: Sequence[int] = ()) -> PoliticalModel:
        """Fit the pipeline to all but the held-out rows, and fold its steps into two numbers a word."""
        is_seen = ~np.isin(np.arange(len(self.labels)), held_out)
        columns = _common_columns(self.counts[is_seen])
        counts = self.counts[:, columns]
        articles, headlines = is_seen & ~self.is_headline, is_seen & self.is_headline & (self.labels != UNLABELLED)
        by_headline = _headline_weights(counts[articles], counts[headlines], self.labels[headlines])
        tf_idf, leaning, *_, regression = political_pipeline(by_headline).fit(counts[articles], self.labels[articles])
        *by_word, headline_weight = regression.coef_[0]
        return PoliticalModel(
            {word: column for column, word in enumerate(self.words[columns])},
            (tf_idf.idf_ * leaning.scales_).astype(np.float32),
            (by_word + headline_weight * by_headline).astype(np.float32),
            float(regression.intercept_[0]),
        )


def political_pipeline(headline_weights: Numbers) -> Pipeline:
    """Return the steps from word counts to a verdict. The score of the headlines' model is one more feature."""
    return make_pipeline(
        TfidfTransformer(sublinear_tf=True),
        LogCountRatioScaler(),
        Normalizer(),
        make_union(FunctionTransformer(), FunctionTransformer(lambda vectors: (vectors @ headline_weights)[:, None])),
        SelfTrainedRegression(C=ARTICLE_C, solver="liblinear", random_state=0),
    )


class LogCountRatioScaler(TransformerMixin, BaseEstimator):
    """Raises the words that lean to one kind of article, by their log-count ratio (after Wang and Manning 2012)."""

    def fit(self, vectors: csr_matrix, labels: Numbers) -> Self:
        political, other = (1 + vectors[labels == kind].getnnz(axis=0) for kind in (POLITICAL, OTHER))
        self.scales_ = 1 + np.abs(np.log(political / political.sum() * other.sum() / other))
        return self

    def transform(self, vectors: csr_matrix) -> csr_matrix:
        return vectors @ diags(self.scales_)


class SelfTrainedRegression(LogisticRegression):
    """Is fitted to the labelled rows, and then also to its own guesses for the others.

    scikit-learn's `SelfTrainingClassifier` would trust both kinds of guess alike, and as much as a label.
    """

    def fit(self, vectors: csr_matrix, labels: Numbers) -> Self:
        is_labelled = labels != UNLABELLED
        super().fit(vectors[is_labelled], labels[is_labelled])
        if not is_labelled.all():
            odds = self.decision_function(vectors)
            used = is_labelled | (odds > 0) | (odds < SURELY_NOT_POLITICAL)
            weights = np.where(is_labelled, 1, GUESSED_LABEL_WEIGHT)
            super().fit(vectors[used], np.where(is_labelled, labels, odds > 0)[used], weights[used])
        return self


def _common_columns(counts: csr_matrix) -> Numbers:
    rows_with = counts.getnnz(axis=0)
    columns = np.argsort(-rows_with, kind="stable")[:MAX_WORDS]
    columns = columns[rows_with[columns] >= MIN_ROWS_WITH_WORD]
    if not len(columns):
        raise TriptychError(_NO_SHARED_WORDS)
    return np.sort(columns)


def _headline_weights(articles: csr_matrix, headlines: csr_matrix, labels: Numbers) -> Numbers:
    """Headlines are many but loosely labelled, so they get a model of their own, and the articles settle its worth."""
    if labels.all() or not labels.any():
        return np.zeros(headlines.shape[1])
    vectors = TfidfTransformer(sublinear_tf=True).fit(articles).transform(headlines)
    regression = LogisticRegression(C=HEADLINE_C, solver="liblinear", random_state=0).fit(vectors, labels)
    return np.asarray(HEADLINE_SCALE * regression.coef_[0])


def _require_both_kinds(labels: Sequence[bool], which: str) -> None:
    political, other = sum(labels), len(labels) - sum(labels)
    if min(political, other) < MIN_ARTICLES_OF_A_KIND:
        raise TriptychError(
            f"Training needs at least {MIN_ARTICLES_OF_A_KIND} distinct political articles{which} "
            f"and as many others; there are {political} and {other}. Label more articles."
        )


def _label(record: Record) -> bool | None:
    if record.problem:
        raise ValueError(record.problem)
    written = text_of(record, "is_political")
    try:
        return _YES_OR_NO.validate_python(written) if written else None
    except ValidationError:
        raise ValueError(f"its is_political is {written[:20]!r}, not true or false") from None
