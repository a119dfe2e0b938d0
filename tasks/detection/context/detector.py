"""The context model as a Detector. docs/methods/context-model.md describes the method."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from triptych.config.errors import TriptychError
from triptych.tasks.detection.context.committee import Committee
from triptych.tasks.detection.context.encoding import Encoder
from triptych.tasks.detection.context.table import Table, Targets
from triptych.tasks.detection.detector import Options, Prediction, Predictions, Training
from triptych.tasks.detection.stories import BIAS_TYPES, Labels, Sentence, Story
from triptych.tasks.progress import progress_bar
from triptych.warehouse.annotation.labels import BiasType

ENCODER = "FacebookAI/roberta-large"
INNER_FOLDS = 5


class ContextDetector:
    version = "3"
    committee: Committee

    def __init__(self, options: Options) -> None:
        self.encoder, self.seed = Encoder(options.encoder or ENCODER, options.cache), options.seed

    def fit(self, training: Training) -> None:
        """The inner folds do the work of a validation set, so that is trained on too."""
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
        found = dict(pair for story in stories if story.sentences for pair in self._predict(story))
        return {sentence: found[sentence] for sentence in sentences}

    def save(self, folder: Path) -> None:
        (folder / "shape.json").write_text(json.dumps(self.committee.shape))
        save_file(self.committee.state_dict(), folder / "committee.safetensors")

    def load(self, folder: Path) -> None:
        self.committee = Committee(**json.loads((folder / "shape.json").read_text()))
        self.committee.load_state_dict(load_file(folder / "committee.safetensors"))

    def _predict(self, story: Story) -> Iterator[tuple[Sentence, dict[BiasType, Prediction]]]:
        table = Table.of([story], self.encoder)
        scores, is_biased, spans = self.committee(table)
        for row, sentence in enumerate(table.sentences):
            by_type = map(Prediction, scores[row].tolist(), is_biased[row].tolist(), spans[row])
            yield sentence, dict(zip(BIAS_TYPES, by_type, strict=True))


def _inner_folds(stories: Sequence[Story], labels: Labels) -> list[Tensor]:
    """The rows of the labelled sentences, with each story in one fold."""
    by_story, start = [], 0
    for story in stories:
        if rows := [row for row, sentence in enumerate(story.sentences, start) if sentence in labels]:
            by_story.append(torch.tensor(rows))
        start += len(story.sentences)
    if len(by_story) < 2:
        raise TriptychError("The context model needs labelled sentences in two triplets or more. Adjudicate more.")
    return [torch.cat(by_story[first::INNER_FOLDS]) for first in range(min(INNER_FOLDS, len(by_story)))]
