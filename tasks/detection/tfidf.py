"""The paper's baseline for informational bias: an article's four sentences of lowest mean TF-IDF."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from triptych.tasks.detection.detector import Options, Prediction, Predictions, Training
from triptych.tasks.detection.stories import Article, Sentence, Story

SENTENCES_AN_ARTICLE = 4


class TfidfDetector:
    """Weighs each article on its own, with its sentences as the documents."""

    version = "1"

    def __init__(self, options: Options) -> None:
        pass

    def fit(self, training: Training) -> None:
        """Do nothing, since this model learns nothing."""

    def predict(self, stories: Sequence[Story], sentences: Sequence[Sentence]) -> Predictions:
        """Mark each article's four sentences of lowest mean weight."""
        found = {sentence: each for story in stories for article in story.articles for sentence, each in _rank(article)}
        return {sentence: {"informational": found[sentence]} for sentence in sentences}

    def save(self, folder: Path) -> None:
        """Write nothing."""

    def load(self, folder: Path) -> None:
        """Read nothing."""


def _rank(article: Article) -> list[tuple[Sentence, Prediction]]:
    texts, vectorizer = [sentence.text for sentence in article.sentences], TfidfVectorizer()
    means = np.ones(len(texts))  # A sentence without a word comes last.
    if any(map(vectorizer.build_analyzer(), texts)):
        weights = vectorizer.fit_transform(texts)
        terms = np.diff(weights.indptr)
        np.divide(np.ravel(weights.sum(axis=1)), terms, out=means, where=terms > 0)
    lowest = np.argsort(means, kind="stable")[:SENTENCES_AN_ARTICLE]
    return [
        (sentence, Prediction(float(1 - means[number]), number in lowest))
        for number, sentence in enumerate(article.sentences)
    ]
