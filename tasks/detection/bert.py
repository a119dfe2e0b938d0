"""The paper's fine-tuned BERT: a sentence classifier and a BIO tagger for each type of bias."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_model, save_model
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from triptych.tasks.detection.detector import DetectorOptions, Prediction, Predictions, TrainingData
from triptych.tasks.detection.encoders import device, load_encoder, mixed_precision
from triptych.tasks.detection.metrics import best_threshold
from triptych.tasks.detection.texts import (
    BIAS_TYPES,
    ArticleGroup,
    Labels,
    Offsets,
    Sentence,
    covered,
    joined,
    tokens_in,
)
from triptych.tasks.progress import progress_bar
from triptych.warehouse.annotation.labels import BiasType

OUTSIDE, BEGINS, INSIDE = range(3)
MOST_PIECES = 512
SCORING_BATCH = 32

ENCODER = "google-bert/bert-base-cased"
BATCH_SIZES = {"classifier": 32, "tagger": 16}
# Lexical bias is a third as common, so its epochs are short.
EPOCHS = {"informational": 2, "lexical": 3}

LEARNING_RATE = 3e-5
WARM_UP = 0.1
CHECKS_AN_EPOCH = 2
PATIENCE = 2
"""Checks in a row without a better F1, after which training stops."""
UNBIASED_FOR_EACH_BIASED = 2
BATCHES_SORTED_TOGETHER = 20


class BertExample(NamedTuple):
    """One sentence as a network takes it."""

    pieces: list[int]
    positions: list[int]
    classes: list[int]
    """One for each position. Class 0 is unbiased."""
    tokens: list[Offsets]
    """For a tagger, the word at each position."""


class BertNetwork(nn.Module):
    """A classifier of sentences or a tagger of tokens, with its threshold."""

    def __init__(self, encoder: str, tags_words: bool) -> None:
        super().__init__()
        self.tags_words = tags_words
        self.tokenizer, self.encoder = load_encoder(encoder)
        classes = 3 if tags_words else 2
        self.head = nn.Sequential(nn.Dropout(0.1), nn.Linear(self.encoder.config.hidden_size, classes)).to(device())
        self.threshold = nn.Buffer(torch.tensor(0.5, dtype=torch.float32))

    def example(self, text: str, spans: Sequence[Offsets] = ()) -> BertExample:
        """Cut a sentence into pieces, and give each position its class from the spans."""
        encoded = self.tokenizer(text, truncation=True, max_length=MOST_PIECES)
        if not self.tags_words:
            return BertExample(encoded.input_ids, [0], [int(bool(spans))], [])
        first_pieces = {token: encoded.char_to_token(token.start) for token in tokens_in(text)}
        tokens = [token for token, piece in first_pieces.items() if piece is not None]
        return BertExample(encoded.input_ids, [first_pieces[token] for token in tokens], _tags(tokens, spans), tokens)

    def forward(self, batch: Sequence[BertExample]) -> Tensor:
        """Return a row of logits for each position of each example."""
        pieces = [torch.tensor(example.pieces) for example in batch]
        padded = pad_sequence(pieces, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        mask = pad_sequence([torch.ones_like(each) for each in pieces], batch_first=True)
        with mixed_precision():
            states = self.encoder(input_ids=padded.to(device()), attention_mask=mask.to(device())).last_hidden_state
        rows = [row for row, example in enumerate(batch) for _ in example.positions]
        columns = [position for example in batch for position in example.positions]
        logits: Tensor = self.head(states[rows, columns].float())
        return logits

    def scores(self, examples: Sequence[BertExample]) -> list[list[float]]:
        """Return the probability of bias at each position."""
        self.eval()
        by_length = sorted(range(len(examples)), key=lambda number: len(examples[number].pieces))
        found: dict[int, Tensor] = {}
        for start in range(0, len(examples), SCORING_BATCH):
            numbers = by_length[start : start + SCORING_BATCH]
            batch = [examples[number] for number in numbers]
            with torch.no_grad():
                biased = 1 - self(batch).softmax(-1)[:, OUTSIDE]
            found.update(zip(numbers, biased.split([len(example.positions) for example in batch]), strict=True))
        return [found[number].tolist() for number in range(len(examples))]


def _tags(tokens: Sequence[Offsets], spans: Sequence[Offsets]) -> list[int]:
    marked = covered(tokens, spans)
    starts = {run.start for run in joined(tokens, marked)}
    return [
        BEGINS if token.start in starts else INSIDE if is_marked else OUTSIDE
        for token, is_marked in zip(tokens, marked, strict=True)
    ]


class BertDetector:
    """The paper's BERT models: a classifier and a tagger for each type of bias."""

    version = "1"

    def __init__(self, options: DetectorOptions) -> None:
        self.encoder, self.seed = options.encoder or ENCODER, options.seed
        self.networks: dict[tuple[BiasType, str], BertNetwork] = {}

    def fit(self, training: TrainingData) -> None:
        """Fine-tune the four networks in turn."""
        self._make_networks()
        for (bias_type, role), network in self.networks.items():
            train, validation = (_examples(network, part, bias_type) for part in (training.train, training.validation))
            schedule = Schedule(EPOCHS[bias_type], BATCH_SIZES[role])
            fine_tune(network, train, validation, schedule, self.seed, f"{bias_type.capitalize()} {role}")

    def predict(self, groups: Sequence[ArticleGroup], sentences: Sequence[Sentence]) -> Predictions:
        """Classify and tag each sentence, without its group."""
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
            (bias_type, role): BertNetwork(self.encoder, tags_words=role == "tagger")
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


def _examples(network: BertNetwork, labels: Labels, bias_type: BiasType) -> list[BertExample]:
    """Make a network's examples. As in the paper, a tagger gets only the sentences with a span of its type."""
    return [
        network.example(sentence.text, spans[bias_type])
        for sentence, spans in labels.items()
        if spans[bias_type] or not network.tags_words
    ]


@dataclass(frozen=True)
class Schedule:
    """How long a network is trained, and in batches of what size."""

    epochs: int
    batch_size: int


def fine_tune(
    network: BertNetwork,
    train: Sequence[BertExample],
    validation: Sequence[BertExample],
    schedule: Schedule,
    seed: int,
    name: str,
) -> None:
    """Train a network, and leave it in the state and with the threshold that did best on the validation set."""
    rng = random.Random(seed)
    batches = [batch for _ in range(schedule.epochs) for batch in _epoch(train, schedule.batch_size, rng)]
    if not batches:  # Without a biased example to learn from, it finds none.
        network.threshold.fill_(1)
    checks = schedule.epochs * CHECKS_AN_EPOCH
    checked_steps = {len(batches) * check // checks for check in range(1, checks + 1)}
    best_f1, best_state, waited = -1.0, {}, 0
    with progress_bar(name, "steps", len(batches)) as bar:
        for step in _steps(network, batches):
            bar.update()
            if step not in checked_steps or not validation:
                continue
            if (f1 := _validate(network, validation)) > best_f1:
                best_f1, waited = f1, 0
                best_state = {key: value.to("cpu", copy=True) for key, value in network.state_dict().items()}
            elif (waited := waited + 1) == PATIENCE:
                break
    network.zero_grad()
    if best_state:
        network.load_state_dict(best_state)


def _steps(network: BertNetwork, batches: Sequence[Sequence[BertExample]]) -> Iterator[int]:
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    for step, batch in enumerate(batches, 1):
        done = (step - 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        network.train()
        optimiser.zero_grad()
        logits = network(batch)
        classes = torch.tensor([each for example in batch for each in example.classes], device=logits.device)
        cross_entropy(logits, classes).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        yield step


def _epoch(examples: Sequence[BertExample], batch_size: int, rng: random.Random) -> list[list[BertExample]]:
    """Batch every biased example and a fresh sample of the others, by length so that little is padding."""
    biased = [example for example in examples if any(example.classes)]
    others = [example for example in examples if not any(example.classes)]
    drawn = biased + rng.sample(others, min(len(others), UNBIASED_FOR_EACH_BIASED * len(biased)))
    rng.shuffle(drawn)
    pool, batches = batch_size * BATCHES_SORTED_TOGETHER, []
    for start in range(0, len(drawn), pool):
        by_length = sorted(drawn[start : start + pool], key=lambda example: len(example.pieces))
        batches += [by_length[at : at + batch_size] for at in range(0, len(by_length), batch_size)]
    rng.shuffle(batches)
    return batches


def _validate(network: BertNetwork, validation: Sequence[BertExample]) -> float:
    """Set the network's threshold, and return its F1 there."""
    scores = [score for scores in network.scores(validation) for score in scores]
    threshold, f1 = best_threshold(scores, [bool(each) for example in validation for each in example.classes])
    network.threshold.fill_(threshold)
    return f1
