"""What every model offers to `train`, `evaluate` and `detect`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from triptych.tasks.detection.texts import ArticleGroup, Labels, Offsets, Sentence
from triptych.warehouse.annotation.labels import BiasType


@dataclass(frozen=True)
class DetectorOptions:
    """What a model is made with."""

    cache: Path
    """A folder that all folds and runs share. Keep there only what no label went into, named by its content."""
    encoder: str | None = None
    """A name on Hugging Face or a local folder. None is the model's own default."""
    lexicon: Path | None = None
    seed: int = 0


@dataclass(frozen=True)
class TrainingData:
    """What a model learns from."""

    groups: Sequence[ArticleGroup]
    """Every group with a labelled sentence, whole. Under a split by sentence, some of its sentences have no label."""
    train: Labels
    validation: Labels
    """For stopping early and choosing thresholds. A model that has another way may train on these too."""


@dataclass(frozen=True)
class Prediction:
    """What a model says of one type of bias in one sentence."""

    score: float
    """From 0 to 1, higher where bias is likelier."""
    is_biased: bool
    spans: tuple[Offsets, ...] = ()
    """Where the bias is, supposing that there is some. Given whatever the decision: the token level scores them."""


Predictions = Mapping[Sentence, Mapping[BiasType, Prediction]]


class Detector(Protocol):
    """A model of bias."""

    version: str
    """Changes with the method, so that stored folds and models of an earlier one are not reused."""

    def __init__(self, options: DetectorOptions) -> None: ...

    def fit(self, training: TrainingData) -> None:
        """Learn from the labelled sentences."""

    def predict(self, groups: Sequence[ArticleGroup], sentences: Sequence[Sentence]) -> Predictions:
        """Judge each of the sentences, which are some or all of those in the groups."""

    def save(self, folder: Path) -> None:
        """Write what was learnt into an empty folder, and not as a pickle, since loading one runs its code."""

    def load(self, folder: Path) -> None:
        """Read what `save` wrote, in place of `fit`. The encoder must be the same."""


@runtime_checkable
class EstimatesTime(Protocol):
    """A detector that can time a sample of its work on this machine."""

    def seconds_to_encode(self, groups: Sequence[ArticleGroup]) -> float:
        """Estimate how long it takes to encode those of the groups' articles that are not in the cache."""

    def seconds_to_fit(self, trainings: Sequence[TrainingData]) -> float:
        """Estimate how long it takes to fit on each of the trainings in turn, once their articles are encoded."""
