"""A sentence's features besides its encoding: its place, quotation, names, and matches in the other reports."""

import re
from collections import Counter
from itertools import chain
from math import log, log1p, nan

import numpy as np

from triptych.tasks.arrays import Floats
from triptych.tasks.comparison.overlap import EventWords
from triptych.tasks.comparison.reading import Reading, read
from triptych.tasks.detection.texts import Article, ArticleGroup
from triptych.tasks.text.names import name_words
from triptych.tasks.text.words import count_words, words_in

_PRONOUN = re.compile(r"\b(he|she|his|her|him)\b", re.IGNORECASE)
_ATTRIBUTION = re.compile(r"\b(said|says|told|added|wrote)\b")


def sentence_features(group: ArticleGroup) -> Floats:
    """Return a row of features for each of the group's sentences. A feature that cannot be known is NaN."""
    readings = [_reading(article) for article in (*group.articles, *group.context)]
    overlaps, rows = list(EventWords(readings).overlaps()), []
    for place, article in enumerate(group.articles):
        parts = (
            _positions(article),
            _quotations(article, readings[place]),
            _mentions(article),
            _match_probabilities(overlaps[place].chances()),
        )
        rows += [list(chain(*row)) for row in zip(*parts, strict=True)]
    return np.array(rows, np.float32)


def _reading(article: Article) -> Reading:
    text, bounds, paragraph = "", [], None
    for sentence in article.sentences:
        text += " " if sentence.paragraph == paragraph else "\n"
        bounds.append((len(text), len(text) + len(sentence.text)))
        text, paragraph = text + sentence.text, sentence.paragraph
    return read(text, bounds)


def _positions(article: Article) -> list[list[float]]:
    count = len(article.sentences)
    lengths = [count_words(sentence.text) for sentence in article.sentences]
    return [
        [number / count, log1p(number), number == 0, number == count - 1, log(count), log1p(length)]
        for number, length in enumerate(lengths)
    ]


def _quotations(article: Article, reading: Reading) -> list[list[float]]:
    return [
        [share, share > 0, bool(_ATTRIBUTION.search(sentence.text))]
        for sentence, share in zip(article.sentences, reading.quoted_shares().tolist(), strict=True)
    ]


def _mentions(article: Article) -> list[list[float]]:
    """Measure how prominent each sentence's names are, since bias usually targets whoever is named most."""
    names = name_words([sentence.text for sentence in article.sentences])
    counts = Counter(name for each in names for name in each)
    most = max(counts.values(), default=1)
    in_title = set(words_in(article.title))
    return [
        [
            max((counts[name] for name in named), default=0) / most,
            log1p(sum(counts[name] for name in named) / most),
            any(name.lower() in in_title for name in named) if in_title else nan,
            bool(_PRONOUN.search(sentence.text)),
        ]
        for sentence, named in zip(article.sentences, names, strict=True)
    ]


def _match_probabilities(probabilities: Floats) -> list[list[float]]:
    """Return the highest and the lowest probability that another report has a match for each sentence."""
    return [[max(each, default=nan), min(each, default=nan)] for each in probabilities.tolist()]
