"""Four networks that read one sentence at a time. The pipeline is the classifier's decision, then the tagger's."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import torch
from safetensors.torch import load_model, save_model

from triptych.tasks.detection.bert.fine_tuning import Schedule, fine_tune
from triptych.tasks.detection.bert.network import Example, Network
from triptych.tasks.detection.detector import Options, Prediction, Predictions, Training
from triptych.tasks.detection.stories import BIAS_TYPES, Labels, Sentence, Story
from triptych.tasks.detection.tokens import joined
from triptych.warehouse.annotation.labels import BiasType

ENCODER = "google-bert/bert-base-cased"
BATCH_SIZES = {"classifier": 32, "tagger": 16}
# Lexical bias is a third as common, so its epochs are short.
EPOCHS = {"informational": 2, "lexical": 3}


class BertDetector:
    """The paper's BERT models: a classifier and a tagger for each type of bias."""

    version = "1"

    def __init__(self, options: Options) -> None:
        self.encoder, self.seed = options.encoder or ENCODER, options.seed
        self.networks: dict[tuple[BiasType, str], Network] = {}

    def fit(self, training: Training) -> None:
        """Fine-tune the four networks in turn."""
        self._make_networks()
        for (bias_type, role), network in self.networks.items():
            train, validation = (_examples(network, part, bias_type) for part in (training.train, training.validation))
            schedule = Schedule(EPOCHS[bias_type], BATCH_SIZES[role])
            fine_tune(network, train, validation, schedule, self.seed, f"{bias_type.capitalize()} {role}")

    def predict(self, stories: Sequence[Story], sentences: Sequence[Sentence]) -> Predictions:
        """Classify and tag each sentence, without its story."""
        found = {bias_type: self._predict(sentences, bias_type) for bias_type in BIAS_TYPES}
        return {sentence: {kind: found[kind][number] for kind in found} for number, sentence in enumerate(sentences)}

    def save(self, folder: Path) -> None:
        """Write the four networks."""
        for (bias_type, role), network in self.networks.items():
            save_model(network, str(folder / f"{bias_type}-{role}.safetensors"))

    def load(self, folder: Path) -> None:
        """Read the four networks."""
        self._make_networks()
        for (bias_type, role), network in self.networks.items():
            load_model(network, folder / f"{bias_type}-{role}.safetensors")

    def _make_networks(self) -> None:
        torch.manual_seed(self.seed)
        self.networks = {
            (bias_type, role): Network(self.encoder, tags_words=role == "tagger")
            for bias_type, role in product(BIAS_TYPES, BATCH_SIZES)
        }

    def _predict(self, sentences: Sequence[Sentence], bias_type: BiasType) -> list[Prediction]:
        classifier, tagger = self.networks[bias_type, "classifier"], self.networks[bias_type, "tagger"]
        scores = classifier.scores([classifier.example(sentence.text) for sentence in sentences])
        tagged = [tagger.example(sentence.text) for sentence in sentences]
        sentence_threshold, word_threshold = classifier.threshold.item(), tagger.threshold.item()
        return [
            Prediction(score, score > sentence_threshold, joined(example.tokens, (s > word_threshold for s in by_word)))
            for (score,), example, by_word in zip(scores, tagged, tagger.scores(tagged), strict=True)
        ]


def _examples(network: Network, labels: Labels, bias_type: BiasType) -> list[Example]:
    """As in the paper, a tagger sees only the sentences that hold a span of its type."""
    return [
        network.example(sentence.text, spans[bias_type])
        for sentence, spans in labels.items()
        if spans[bias_type] or not network.tags_words
    ]
