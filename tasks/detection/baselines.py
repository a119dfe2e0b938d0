"""The paper's baselines: low TF-IDF for informational bias, and the words of an MPQA lexicon for lexical bias."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from triptych.tasks.detection.detector import DetectorOptions, Prediction, Predictions, TrainingData
from triptych.tasks.detection.text_files import read_lexicon
from triptych.tasks.detection.texts import Article, ArticleGroup, Sentence, joined, tokens_in

SENTENCES_AN_ARTICLE = 4


class TfidfDetector:
    """Weighs each article on its own, with its sentences as the documents."""

    version = "1"

    def __init__(self, options: DetectorOptions) -> None:
        pass

    def fit(self, training: TrainingData) -> None:
        """Do nothing, since this model learns nothing."""

    def predict(self, groups: Sequence[ArticleGroup], sentences: Sequence[Sentence]) -> Predictions:
        """Mark each article's four sentences of lowest mean weight."""
        found = {sentence: each for group in groups for article in group.articles for sentence, each in _rank(article)}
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


class _LexiconDetector:
    version = "1"
    kind: str

    def __init__(self, options: DetectorOptions) -> None:
        self.listed = read_lexicon(options.lexicon, self.kind) if options.lexicon else set()

    def fit(self, training: TrainingData) -> None:
        """Do nothing, since the lexicon is all that it knows."""

    def predict(self, groups: Sequence[ArticleGroup], sentences: Sequence[Sentence]) -> Predictions:
        """Mark every listed word."""
        return {sentence: {"lexical": self._mark(sentence.text)} for sentence in sentences}

    def save(self, folder: Path) -> None:
        """Write the listed words, so that the lexicon's file is no longer needed."""
        (folder / "words.json").write_text(json.dumps(sorted(self.listed)))

    def load(self, folder: Path) -> None:
        """Read the listed words."""
        self.listed = set(json.loads((folder / "words.json").read_text()))

    def _mark(self, text: str) -> Prediction:
        tokens = tokens_in(text)
        marked = [text[start:end].lower() in self.listed for start, end in tokens]
        return Prediction(sum(marked) / len(marked), any(marked), joined(tokens, marked))


class PolarityDetector(_LexiconDetector):
    """Marks the words that have a good or bad effect."""

    kind = "polarity"


class SubjectivityDetector(_LexiconDetector):
    """Marks the strongly subjective words."""

    kind = "subjectivity"
