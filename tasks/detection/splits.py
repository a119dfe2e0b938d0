"""Seeded folds: by story, and by sentence as in the paper. They depend on the gold data alone, never on its order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from triptych.config.errors import TriptychError
from triptych.config.fingerprint import fingerprint
from triptych.tasks.detection.copies import kept_together
from triptych.tasks.detection.detector import Training
from triptych.tasks.detection.stories import BIAS_TYPES, Gold, Labels, Sentence, Story

Split = Literal["story", "sentence"]

FOLDS = 10
# The paper tests on 400 of 7,977 sentences, and validates on 758.
TEST_SHARE, VALIDATION_SHARE = 400 / 7977, 758 / 7977


@dataclass(frozen=True)
class Fold:
    """What one round of a cross-validation trains on, and what it tests on."""

    number: int
    """From 1."""
    training: Training
    test_stories: Sequence[Story]
    test: Labels

    def __str__(self) -> str:
        return f"fold {self.number}"


def folds(gold: Gold, split: Split, seed: int = 0) -> list[Fold]:
    """Return the ten folds of a split."""
    tenths = _story_tenths(gold, seed, FOLDS, "Cross-validation")
    held_out = _by_story(tenths) if split == "story" else _by_sentence(gold, seed)
    return [
        Fold(number, _training(gold, validation, test), _stories_of(gold, test), _labels_of(gold, test))
        for number, (validation, test) in enumerate(held_out, 1)
    ]


def whole(gold: Gold, seed: int = 0) -> Training:
    """Return the training of the model that is kept. Nothing is held out for a test, and a tenth validates."""
    return _training(gold, _story_tenths(gold, seed, 2, "Training")[0], set())


def _by_story(tenths: Sequence[set[Sentence]]) -> list[tuple[set[Sentence], set[Sentence]]]:
    return [(tenths[(number + 1) % FOLDS], tenths[number]) for number in range(FOLDS)]


def _story_tenths(gold: Gold, seed: int, fewest: int, purpose: str) -> list[set[Sentence]]:
    groups = kept_together(sorted(gold.stories, key=lambda story: fingerprint(seed, story.story_id)))
    if len(groups) < fewest:
        copies = ", counting as one those that share a near-copy of an article" * (len(groups) < len(gold.stories))
        raise TriptychError(
            f"{purpose} needs the gold standard of {fewest} triplets, and there are {len(groups)}{copies}. "
            "Adjudicate more, or add a BASIL release with `triptych import`."
        )
    return [
        {sentence for group in groups[start::FOLDS] for story in group for sentence in story.sentences}
        for start in range(FOLDS)
    ]


def _by_sentence(gold: Gold, seed: int) -> list[tuple[set[Sentence], set[Sentence]]]:
    """Each fold takes the next stretch of a stratified order, so no sentence is tested twice."""
    order = _stratified(gold.labels, seed)
    tested, validated = (max(1, round(share * len(order))) for share in (TEST_SHARE, VALIDATION_SHARE))
    starts = range(0, FOLDS * tested, tested)
    return [(set(order[at + tested : at + tested + validated]), set(order[at : at + tested])) for at in starts]


def _stratified(labels: Labels, seed: int) -> list[Sentence]:
    """Shuffled, with the sentences of each combination of bias types spread evenly."""
    strata: dict[tuple[bool, ...], list[Sentence]] = {}
    for sentence in sorted(labels, key=lambda sentence: fingerprint(seed, sentence.article_id, sentence.index)):
        strata.setdefault(tuple(bool(labels[sentence][kind]) for kind in BIAS_TYPES), []).append(sentence)
    places = {
        sentence: ((rank + 0.5) / len(members), stratum)
        for stratum, members in strata.items()
        for rank, sentence in enumerate(members)
    }
    return sorted(places, key=places.__getitem__)


def _training(gold: Gold, validation: set[Sentence], test: set[Sentence]) -> Training:
    train = gold.labels.keys() - validation - test
    return Training(_stories_of(gold, train | validation), _labels_of(gold, train), _labels_of(gold, validation))


def _stories_of(gold: Gold, sentences: set[Sentence]) -> list[Story]:
    return [story for story in gold.stories if not sentences.isdisjoint(story.sentences)]


def _labels_of(gold: Gold, sentences: Iterable[Sentence]) -> Labels:
    in_order = sorted(sentences, key=lambda sentence: (sentence.article_id, sentence.index))
    return {sentence: gold.labels[sentence] for sentence in in_order}
