"""Splits the gold standard into seeded folds, by triplet or by sentence. The order of its rows makes no difference."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import HashingVectorizer

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.detection.detector import TrainingData
from triptych.tasks.detection.texts import BIAS_TYPES, Article, ArticleGroup, Gold, Labels, Sentence

Split = Literal["story", "sentence"]

FOLDS = 10
# The paper tests on 400 of 7,977 sentences, and validates on 758.
TEST_SHARE, VALIDATION_SHARE = 400 / 7977, 758 / 7977

NGRAM_WORDS = 5
LEAST_SHARED = 0.5
"""Two articles are near-copies if the shorter shares this much of its runs of words with the longer."""


@dataclass(frozen=True)
class Fold:
    """What one round of a cross-validation trains on, and what it tests on."""

    number: int
    """From 1."""
    training: TrainingData
    test_groups: Sequence[ArticleGroup]
    test: Labels

    def __str__(self) -> str:
        return f"fold {self.number}"


def folds(gold: Gold, split: Split, seed: int = 0) -> list[Fold]:
    """Return the ten folds of a split. The split "story" keeps each triplet within one fold."""
    tenths = _triplet_tenths(gold, seed, FOLDS, "Cross-validation")
    held_out = _by_triplet(tenths) if split == "story" else _by_sentence(gold, seed)
    return [
        Fold(number, _training(gold, validation, test), _groups_of(gold, test), _labels_of(gold, test))
        for number, (validation, test) in enumerate(held_out, 1)
    ]


def final_training(gold: Gold, seed: int = 0) -> TrainingData:
    """Return the data for `train`. Nothing is held out for a test, and a tenth validates."""
    return _training(gold, _triplet_tenths(gold, seed, 2, "Training")[0], set())


def _by_triplet(tenths: Sequence[set[Sentence]]) -> list[tuple[set[Sentence], set[Sentence]]]:
    return [(tenths[(number + 1) % FOLDS], tenths[number]) for number in range(FOLDS)]


def _triplet_tenths(gold: Gold, seed: int, fewest: int, purpose: str) -> list[set[Sentence]]:
    clusters = cluster_near_copies(sorted(gold.groups, key=lambda group: fingerprint(seed, group.group_id)))
    if len(clusters) < fewest:
        copies = ", counting as one those that share a near-copy of an article" * (len(clusters) < len(gold.groups))
        raise TriptychError(
            f"{purpose} needs the gold standard of {fewest} triplets, and there are {len(clusters)}{copies}. "
            "Adjudicate more, or add a BASIL release with `triptych import`."
        )
    return [
        {sentence for cluster in clusters[start::FOLDS] for group in cluster for sentence in group.sentences}
        for start in range(FOLDS)
    ]


def _by_sentence(gold: Gold, seed: int) -> list[tuple[set[Sentence], set[Sentence]]]:
    """Give each fold the next part of a stratified order, so that no sentence is tested twice."""
    order = _stratified(gold.labels, seed)
    tested, validated = (max(1, round(share * len(order))) for share in (TEST_SHARE, VALIDATION_SHARE))
    starts = range(0, FOLDS * tested, tested)
    return [(set(order[at + tested : at + tested + validated]), set(order[at : at + tested])) for at in starts]


def _stratified(labels: Labels, seed: int) -> list[Sentence]:
    """Shuffle the sentences, with each combination of bias types spread evenly."""
    strata: dict[tuple[bool, ...], list[Sentence]] = {}
    for sentence in sorted(labels, key=lambda sentence: fingerprint(seed, sentence.article_id, sentence.index)):
        strata.setdefault(tuple(bool(labels[sentence][kind]) for kind in BIAS_TYPES), []).append(sentence)
    places = {
        sentence: ((rank + 0.5) / len(members), stratum)
        for stratum, members in strata.items()
        for rank, sentence in enumerate(members)
    }
    return sorted(places, key=places.__getitem__)


def _training(gold: Gold, validation: set[Sentence], test: set[Sentence]) -> TrainingData:
    train = gold.labels.keys() - validation - test
    return TrainingData(_groups_of(gold, train | validation), _labels_of(gold, train), _labels_of(gold, validation))


def _groups_of(gold: Gold, sentences: set[Sentence]) -> list[ArticleGroup]:
    return [group for group in gold.groups if not sentences.isdisjoint(group.sentences)]


def _labels_of(gold: Gold, sentences: Iterable[Sentence]) -> Labels:
    in_order = sorted(sentences, key=lambda sentence: (sentence.article_id, sentence.index))
    return {sentence: gold.labels[sentence] for sentence in in_order}


def cluster_near_copies(groups: Sequence[ArticleGroup]) -> list[list[ArticleGroup]]:
    """Cluster the groups that hold near-copies of one article, such as a wire report, keeping their order."""
    owners = np.array([number for number, group in enumerate(groups) for _ in group.articles])
    vectorizer = HashingVectorizer(ngram_range=(NGRAM_WORDS, NGRAM_WORDS), n_features=2**22, binary=True, norm=None)
    runs = vectorizer.transform(_body(article) for group in groups for article in group.articles)
    shared = (runs @ runs.T).tocoo()
    sizes = shared.diagonal()
    is_copy = shared.data >= LEAST_SHARED * np.minimum(sizes[shared.row], sizes[shared.col])
    links = shared.data[is_copy], (owners[shared.row[is_copy]], owners[shared.col[is_copy]])
    _, numbers = connected_components(coo_array(links, shape=(len(groups), len(groups))), directed=False)
    clusters = defaultdict(list)
    for number, group in zip(numbers, groups, strict=True):
        clusters[number].append(group)
    return list(clusters.values())


def _body(article: Article) -> str:
    return " ".join(sentence.text for sentence in article.sentences)
