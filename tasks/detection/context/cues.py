"""What a reader can tell of a sentence from its place, its quotation marks, its names and the other reports."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log, log1p, nan

import torch
from torch import Tensor
from torch.nn.functional import normalize

from triptych.config.words import count_words
from triptych.tasks.detection.stories import Article, Story

LEAD = 3
_NAME = re.compile(r"\b[A-Z][A-Za-z]{2,}")
_PRONOUN = re.compile(r"\b(he|she|his|her|him)\b", re.IGNORECASE)
_ATTRIBUTION = re.compile(r"\b(said|says|told|added|wrote)\b")
# From an opening mark to the closing one, or to the end of the paragraph.
_QUOTATION = re.compile(r'["“][^"”\n]*["”]?')


def cues_of(story: Story, meanings: Tensor) -> Tensor:
    """A row for each sentence, from a vector for each. A cue that cannot be known is NaN."""
    written = [
        [*place, *quotation, *mentions]
        for article in story.articles
        for place, quotation, mentions in zip(_places(article), _quotations(article), _mentions(article), strict=True)
    ]
    sizes = [len(article.sentences) for article in story.articles]
    return torch.cat([torch.tensor(written), _likeness(meanings, sizes)], 1)


def _places(article: Article) -> list[list[float]]:
    count = len(article.sentences)
    lengths = [count_words(sentence.text) for sentence in article.sentences]
    return [
        [number / count, log1p(number), number == 0, number == count - 1, log(count), log1p(length)]
        for number, length in enumerate(lengths)
    ]


def _quotations(article: Article) -> list[list[float]]:
    return [
        [share, share > 0, bool(_ATTRIBUTION.search(sentence.text))]
        for sentence, share in zip(article.sentences, quoted_shares(article), strict=True)
    ]


def quoted_shares(article: Article) -> list[float]:
    """How much of each sentence is quoted. A quotation may run over several sentences of a paragraph."""
    shares, is_open, paragraph = [], False, None
    for sentence in article.sentences:
        opening = "“" if is_open and sentence.paragraph == paragraph else ""
        text = opening + sentence.text
        quotations = _QUOTATION.findall(text)
        shares.append(sum(map(len, quotations)) / len(text))
        is_open = bool(quotations) and not quotations[-1][1:].endswith(('"', "”"))
        paragraph = sentence.paragraph
    return shares


def _mentions(article: Article) -> list[list[float]]:
    """Bias has a target, usually whoever the article names most."""
    common = {word for sentence in article.sentences for word in re.findall(r"\b[a-z]+", sentence.text)}
    names = [{name for name in _NAME.findall(each.text) if name.lower() not in common} for each in article.sentences]
    counts = Counter(name for each in names for name in each)
    most = max(counts.values(), default=1)
    in_title = set(re.findall(r"\w+", article.title.lower()))
    return [
        [
            max((counts[name] for name in named), default=0) / most,
            log1p(sum(counts[name] for name in named) / most),
            any(name.lower() in in_title for name in named) if in_title else nan,
            bool(_PRONOUN.search(sentence.text)),
        ]
        for sentence, named in zip(article.sentences, names, strict=True)
    ]


def _likeness(meanings: Tensor, sizes: Sequence[int]) -> Tensor:
    """Cosines with the article's lead, and with the nearest sentence of the other reports."""
    articles = normalize(meanings - meanings.mean(0), dim=1).split(list(sizes))
    rows = []
    for number, own in enumerate(articles):
        others = [each for other, each in enumerate(articles) if other != number]
        nearest = (own @ torch.cat(others).T).amax(1) if others else torch.full((len(own),), nan)
        rows.append(torch.stack([own @ own[:LEAD].mean(0), nearest], 1))
    return torch.cat(rows)
