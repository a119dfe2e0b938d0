"""The context model as a Detector. docs/methods/context-model.md describes the method."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from timeit import repeat

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from triptych.config.errors import TriptychError
from triptych.tasks.detection.context.encoding import Encoder
from triptych.tasks.detection.context.ensemble import Ensemble
from triptych.tasks.detection.context.member import PieceNetwork
from triptych.tasks.detection.context.tensors import Scaler, SentenceTensors, Targets
from triptych.tasks.detection.detector import DetectorOptions, Prediction, Predictions, TrainingData
from triptych.tasks.detection.splits import cluster_near_copies
from triptych.tasks.detection.texts import BIAS_TYPES, ArticleGroup, Labels, Sentence
from triptych.tasks.progress import progress_bar
from triptych.warehouse.annotation.labels import BiasType

ENCODER = "FacebookAI/roberta-large"
INNER_FOLDS = 5
PASSES = 20
"""A whole training on BASIL takes as long as this many steps of the network over each sentence."""


class ContextDetector:
    """A frozen encoder, and an ensemble of small models on top of it."""

    version = "5"
    ensemble: Ensemble

    def __init__(self, options: DetectorOptions) -> None:
        self.encoder, self.seed = Encoder(options.encoder or ENCODER, options.cache), options.seed

    def fit(self, training: TrainingData) -> None:
        """Train on all the labelled sentences, since the inner folds do the work of a validation set."""
        labels = {**training.train, **training.validation}
        folds = _inner_folds(training.groups, labels)
        with progress_bar("Encoding", "triplets", len(training.groups)) as bar:
            for group in training.groups:
                self.encoder.add_to_cache(group)
                bar.update()
        tensors = SentenceTensors.of(training.groups, self.encoder)
        torch.manual_seed(self.seed)
        self.ensemble = Ensemble(len(folds), tensors.states.shape[1], tensors.features.shape[1])
        self.ensemble.fit(tensors, Targets.of(tensors, labels), folds)

    def predict(self, groups: Sequence[ArticleGroup], sentences: Sequence[Sentence]) -> Predictions:
        """Score each group on its own."""
        found = dict(pair for group in groups if group.sentences for pair in self._predict(group))
        return {sentence: found[sentence] for sentence in sentences}

    def save(self, folder: Path) -> None:
        """Write the ensemble. The encoder is named in the card."""
        (folder / "shape.json").write_text(json.dumps(self.ensemble.shape))
        save_file(self.ensemble.state_dict(), folder / "committee.safetensors")

    def load(self, folder: Path) -> None:
        """Read the ensemble."""
        shape = json.loads((folder / "shape.json").read_text())
        self.ensemble = Ensemble(shape["members"], shape["width"], shape["cues"])
        self.ensemble.load_state_dict(load_file(folder / "committee.safetensors"))

    def seconds_to_encode(self, groups: Sequence[ArticleGroup]) -> float:
        """Estimate how long it takes to encode those of the groups' articles that are not in the cache."""
        return self.encoder.seconds_for(groups)

    def seconds_to_fit(self, trainings: Sequence[TrainingData]) -> float:
        """Estimate how long the trainings take, by timing the network's steps on one group."""
        self.encoder.add_to_cache(group := max(trainings[0].groups, key=lambda each: len(each.sentences)))
        tensors = SentenceTensors.of([group], self.encoder)
        tensors = Scaler(width := tensors.states.shape[1], tensors.features.shape[1])(tensors)
        network, rows = PieceNetwork(width), torch.arange(len(tensors.sentences))
        seconds = min(repeat(lambda: network(tensors, rows)[0].sum().backward(), number=1, repeat=5))
        sentences = sum(len(training.train) + len(training.validation) for training in trainings)
        return PASSES * seconds * sentences / len(rows)

    def _predict(self, group: ArticleGroup) -> Iterator[tuple[Sentence, dict[BiasType, Prediction]]]:
        tensors = SentenceTensors.of([group], self.encoder)
        scores, is_biased, spans = self.ensemble(tensors)
        for row, sentence in enumerate(tensors.sentences):
            by_type = map(Prediction, scores[row].tolist(), is_biased[row].tolist(), spans[row])
            yield sentence, dict(zip(BIAS_TYPES, by_type, strict=True))


def _inner_folds(groups: Sequence[ArticleGroup], labels: Labels) -> list[Tensor]:
    """Return the rows of the labelled sentences, with each group in one fold together with its near-copies."""
    sentences = (sentence for group in groups for sentence in group.sentences)
    row_of = {sentence: row for row, sentence in enumerate(sentences) if sentence in labels}
    clusters = [
        torch.tensor(rows)
        for cluster in cluster_near_copies(groups)
        if (rows := [row_of[sentence] for group in cluster for sentence in group.sentences if sentence in row_of])
    ]
    if len(clusters) < 2:
        raise TriptychError("The context model needs labelled sentences in two triplets or more. Adjudicate more.")
    return [torch.cat(clusters[first::INNER_FOLDS]) for first in range(min(INNER_FOLDS, len(clusters)))]
