"""An encoder that classifies chosen positions: the first for a sentence, or each word's first piece for its tags."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from triptych.tasks.detection.encoders import device, load_encoder, mixed_precision
from triptych.tasks.detection.stories import Offsets
from triptych.tasks.detection.tokens import covered, joined, tokens_in

OUTSIDE, BEGINS, INSIDE = range(3)
MOST_PIECES = 512
SCORING_BATCH = 32


class Example(NamedTuple):
    """One sentence as a network takes it."""

    pieces: list[int]
    positions: list[int]
    classes: list[int]
    """One for each position. Class 0 is unbiased."""
    tokens: list[Offsets]
    """For a tagger, the word at each position."""


class Network(nn.Module):
    """A classifier of sentences or a tagger of tokens, with its threshold."""

    def __init__(self, encoder: str, tags_words: bool) -> None:
        super().__init__()
        self.tags_words = tags_words
        self.tokenizer, self.encoder = load_encoder(encoder)
        classes = 3 if tags_words else 2
        self.head = nn.Sequential(nn.Dropout(0.1), nn.Linear(self.encoder.config.hidden_size, classes)).to(device())
        self.threshold = nn.Buffer(torch.tensor(0.5, dtype=torch.float32))

    def example(self, text: str, spans: Sequence[Offsets] = ()) -> Example:
        """Cut a sentence into pieces, and give each position its class from the spans."""
        encoded = self.tokenizer(text, truncation=True, max_length=MOST_PIECES)
        if not self.tags_words:
            return Example(encoded.input_ids, [0], [int(bool(spans))], [])
        first_pieces = {token: encoded.char_to_token(token.start) for token in tokens_in(text)}
        tokens = [token for token, piece in first_pieces.items() if piece is not None]
        return Example(encoded.input_ids, [first_pieces[token] for token in tokens], _tags(tokens, spans), tokens)

    def forward(self, batch: Sequence[Example]) -> Tensor:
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

    def scores(self, examples: Sequence[Example]) -> list[list[float]]:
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
