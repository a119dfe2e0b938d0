"""Trains the political text model, and measures it on articles that it was not fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import StratifiedKFold

from triptych.config.errors import TriptychError
from triptych.tasks.filtering.political_fitting import Corpus, Example
from triptych.tasks.filtering.political_model import THRESHOLD

FOLDS = 5
MIN_ARTICLES_OF_A_KIND = 10


@dataclass(frozen=True)
class TrainingResult:
    """Precision and recall come from cross-validation. The saved model is then fitted to every article."""

    articles: int
    political: int
    unlabelled: int
    precision: float
    recall: float


def train_political_model(
    titles: Sequence[str], texts: Sequence[str], labels: Sequence[bool | None], destination: Path
) -> TrainingResult:
    """Fit a model, save it, and report how it does on unseen articles.

    Rows without a label, and headlines without a text, teach the model further words and are never scored.
    """
    examples = distinct([Example(*row) for row in zip(titles, texts, labels, strict=True)])
    _require_both_kinds([example.is_political for example in examples if example.is_political is not None], "")
    corpus = Corpus(examples)
    answers = corpus.labels[corpus.is_labelled & ~corpus.is_headline].tolist()
    _require_both_kinds(answers, " with a text")
    guesses = list(cross_validate(corpus).values())
    corpus.fit().save(destination)
    return TrainingResult(
        articles=len(answers),
        political=sum(answers),
        unlabelled=int((~corpus.is_labelled).sum()),
        precision=float(precision_score(answers, guesses, zero_division=0)),
        recall=float(recall_score(answers, guesses)),
    )


def distinct(examples: Sequence[Example]) -> list[Example]:
    """Return each article once, so that no model is scored on a copy of what it saw. Labels that disagree cancel."""
    labels: dict[tuple[str, str], set[bool | None]] = {}
    for title, text, label in examples:
        labels.setdefault((title, text), set()).update({label} - {None})
    return [Example(*article, given.pop() if len(given) == 1 else None) for article, given in labels.items()]


def folds(corpus: Corpus) -> list[list[int]]:
    """Divide the rows of the labelled articles into folds, evenly by kind."""
    rows = np.flatnonzero(corpus.is_labelled & ~corpus.is_headline)
    splits = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(rows, corpus.labels[rows])
    return [rows[unseen].tolist() for _, unseen in splits]


def cross_validate(corpus: Corpus) -> dict[int, bool]:
    """Return, for each labelled article in order, the verdict of a model that never saw it."""
    return dict(sorted(verdict for rows in folds(corpus) for verdict in judge_held_out(corpus, rows).items()))


def judge_held_out(corpus: Corpus, rows: Sequence[int]) -> dict[int, bool]:
    """Return the verdicts on these rows of a model fitted, vocabulary included, to all the others."""
    model, examples = corpus.fit(held_out=rows), corpus.examples
    return {row: (model.score(examples[row].title, examples[row].text) or 0) > THRESHOLD for row in rows}


def _require_both_kinds(labels: Sequence[bool], which: str) -> None:
    political, other = sum(labels), len(labels) - sum(labels)
    if min(political, other) < MIN_ARTICLES_OF_A_KIND:
        raise TriptychError(
            f"Training needs at least {MIN_ARTICLES_OF_A_KIND} distinct political articles{which} "
            f"and as many others; there are {political} and {other}. Label more articles."
        )
