"""The context model as a Detector. docs/methods/context-model.md describes the method."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from timeit import repeat

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from triptych.config.errors import TriptychError
from triptych.tasks.detection.context.committee import Committee
from triptych.tasks.detection.context.encoding import Encoder
from triptych.tasks.detection.context.network import Network
from triptych.tasks.detection.context.scaling import Scaler
from triptych.tasks.detection.context.table import Table, Targets
from triptych.tasks.detection.copies import kept_together
from triptych.tasks.detection.detector import Options, Prediction, Predictions, Training
from triptych.tasks.detection.stories import BIAS_TYPES, Labels, Sentence, Story
from triptych.tasks.progress import progress_bar
from triptych.warehouse.annotation.labels import BiasType

ENCODER = "FacebookAI/roberta-large"
INNER_FOLDS = 5
PASSES = 20
"""A whole training on BASIL takes as long as this many steps of the network over each sentence."""


class ContextDetector:
    """A frozen encoder, and a committee of small models on top of it."""

    version = "4"
    committee: Committee

    def __init__(self, options: Options) -> None:
        self.encoder, self.seed = Encoder(options.encoder or ENCODER, options.cache), options.seed

    def fit(self, training: Training) -> None:
        """Train on all the labelled sentences, since the inner folds do the work of a validation set."""
        labels = {**training.train, **training.validation}
        folds = _inner_folds(training.stories, labels)
        with progress_bar("Encoding", "stories", len(training.stories)) as bar:
            for story in training.stories:
                self.encoder.keep(story)
                bar.update()
        table = Table.of(training.stories, self.encoder)
        torch.manual_seed(self.seed)
        self.committee = Committee(len(folds), table.states.shape[1], table.cues.shape[1])
        self.committee.fit(table, Targets.of(table, labels), folds)

    def predict(self, stories: Sequence[Story], sentences: Sequence[Sentence]) -> Predictions:
        """Score each story on its own."""
        found = dict(pair for story in stories if story.sentences for pair in self._predict(story))
        return {sentence: found[sentence] for sentence in sentences}

    def save(self, folder: Path) -> None:
        """Write the committee. The encoder is named in the card."""
        (folder / "shape.json").write_text(json.dumps(self.committee.shape))
        save_file(self.committee.state_dict(), folder / "committee.safetensors")

    def load(self, folder: Path) -> None:
        """Read the committee."""
        self.committee = Committee(**json.loads((folder / "shape.json").read_text()))
        self.committee.load_state_dict(load_file(folder / "committee.safetensors"))

    def seconds_to_read(self, stories: Sequence[Story]) -> float:
        """Estimate how long it takes to encode those of the stories' articles that are not in the cache."""
        return self.encoder.seconds_for(stories)

    def seconds_to_fit(self, trainings: Sequence[Training]) -> float:
        """Estimate how long the trainings take, by timing the network's steps on one story."""
        self.encoder.keep(story := max(trainings[0].stories, key=lambda each: len(each.sentences)))
        table = Table.of([story], self.encoder)
        table = Scaler(width := table.states.shape[1], table.cues.shape[1])(table)
        network, rows = Network(width), torch.arange(len(table.sentences))
        seconds = min(repeat(lambda: network(table, rows)[0].sum().backward(), number=1, repeat=5))
        sentences = sum(len(training.train) + len(training.validation) for training in trainings)
        return PASSES * seconds * sentences / len(rows)

    def _predict(self, story: Story) -> Iterator[tuple[Sentence, dict[BiasType, Prediction]]]:
        table = Table.of([story], self.encoder)
        scores, is_biased, spans = self.committee(table)
        for row, sentence in enumerate(table.sentences):
            by_type = map(Prediction, scores[row].tolist(), is_biased[row].tolist(), spans[row])
            yield sentence, dict(zip(BIAS_TYPES, by_type, strict=True))


def _inner_folds(stories: Sequence[Story], labels: Labels) -> list[Tensor]:
    """The rows of the labelled sentences, with each story in one fold together with its near-copies."""
    sentences = (sentence for story in stories for sentence in story.sentences)
    row_of = {sentence: row for row, sentence in enumerate(sentences) if sentence in labels}
    groups = [
        torch.tensor(rows)
        for group in kept_together(stories)
        if (rows := [row_of[sentence] for story in group for sentence in story.sentences if sentence in row_of])
    ]
    if len(groups) < 2:
        raise TriptychError("The context model needs labelled sentences in two triplets or more. Adjudicate more.")
    return [torch.cat(groups[first::INNER_FOLDS]) for first in range(min(INNER_FOLDS, len(groups)))]
