"""Trains the tone model's teacher and student with PyTorch, and writes the student as an 8-bit ONNX model."""

import hashlib
import json
import os
import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from tokenizers import AddedToken, BertWordPieceTokenizer
from torch import nn
from torch.nn import functional
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from triptych.tasks.tone.masking import OTHER, TARGET, encode
from triptych.tasks.tone.model import VOCABULARY, WEIGHTS


@dataclass(frozen=True)
class Recipe:
    encoder: str
    layers: int
    frozen_layers: int
    batch: int
    learning_rate: float
    temperature: float


TEACHER = Recipe("FacebookAI/roberta-base", layers=12, frozen_layers=3, batch=16, learning_rate=5e-5, temperature=1)
STUDENT = Recipe("intfloat/e5-small-v2", layers=10, frozen_layers=2, batch=32, learning_rate=2e-4, temperature=2)
PLACEHOLDER_WORDS = {
    TARGET: " Smith Johnson Williams Jones Davis Wilson Anderson Thompson Harris Robinson Lewis Murphy",
    OTHER: " Miller Taylor Martin Washington Congress America officials them",
}
"""A placeholder's vector is the mean of these words' vectors."""


class Network(nn.Module):
    """An encoder with a classifier of the target's tone. Rows of a batch have one length, so none is padded."""

    def __init__(self, recipe):
        super().__init__()
        torch.manual_seed(0)
        self.recipe, self.tokenizer = recipe, load_tokenizer(recipe.encoder)
        encoder = AutoModel.from_pretrained(recipe.encoder).requires_grad_(False)
        encoder.resize_token_embeddings(self.tokenizer.get_vocab_size(), mean_resizing=False)
        vectors = encoder.embeddings.word_embeddings.weight.data
        for placeholder, words in PLACEHOLDER_WORDS.items():
            vectors[self.tokenizer.token_to_id(placeholder)] = vectors[self.tokenizer.encode(words).ids[1:-1]].mean(0)
        self.embeddings, self.layers = encoder.embeddings, encoder.encoder.layer[: recipe.layers]
        self.layers[recipe.frozen_layers :].requires_grad_(True)
        self.target_id, self.attention_heads = self.tokenizer.token_to_id(TARGET), encoder.config.num_attention_heads
        self.head_width = encoder.config.hidden_size // self.attention_heads
        self.marker = nn.Parameter(torch.randn(encoder.config.hidden_size) * 0.1)
        self.classifier = nn.Linear(2 * len(self.marker), 3)
        self.eval()  # So few passes gain little from dropout, which is slow on a CPU.

    def attend(self, layer, queries, states):
        """Run one layer for the tokens in `queries` alone."""
        projections = layer.attention.self
        query, key, value = (
            vectors.reshape(vectors.shape[0], -1, self.attention_heads, self.head_width).transpose(1, 2)
            for vectors in (projections.query(queries), projections.key(states), projections.value(states))
        )
        attended = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        attended = layer.attention.output(attended, queries)
        return layer.output(layer.intermediate(attended), attended)

    def forward(self, tokens):
        is_target = (tokens == self.target_id).unsqueeze(2).float()
        states = self.embeddings(tokens)
        for depth, layer in enumerate(self.layers[:-1]):
            if depth == self.recipe.frozen_layers:
                states = states + is_target * self.marker
            states = self.attend(layer, states, states)
        target = self.attend(self.layers[-1], (states * is_target).sum(1, keepdim=True), states)
        return self.classifier(torch.cat([target[:, 0], states.mean(1)], 1))


def load_tokenizer(encoder):
    tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.add_special_tokens([AddedToken(placeholder, lstrip=True) for placeholder in (TARGET, OTHER)])
    return tokenizer


def batches_of(network, masked, lot):
    """Return the sentences in random batches of one length, each as its rows' numbers and their tokens."""
    by_length = defaultdict(list)
    for number in lot.sample(range(len(masked)), len(masked)):
        tokens = encode(masked[number], network.tokenizer)
        by_length[len(tokens)].append((number, tokens))
    size = network.recipe.batch
    batches = [rows[i : i + size] for rows in by_length.values() for i in range(0, len(rows), size)]
    return [tuple(map(torch.tensor, zip(*batch, strict=True))) for batch in lot.sample(batches, len(batches))]


def train(recipe, passes):
    """Return a network fitted to each pass in turn: masked sentences, and the wanted shares of their tones."""
    network, lot = Network(recipe), random.Random(0)
    batches = [
        (tokens, shares[numbers]) for masked, shares in passes for numbers, tokens in batches_of(network, masked, lot)
    ]
    groups = [
        {"params": layer.parameters(), "lr": recipe.learning_rate * 0.93**below_top}
        for below_top, layer in enumerate(reversed(network.layers[recipe.frozen_layers :]))
    ]
    groups.append({"params": [network.marker, *network.classifier.parameters()], "lr": 5 * recipe.learning_rate})
    optimizer = torch.optim.AdamW(groups, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    progress = tqdm(batches, recipe.encoder, mininterval=5)
    for tokens, shares in progress:
        with torch.autocast("cpu"):
            scores = network(tokens)
        loss = functional.cross_entropy(scores.float() / recipe.temperature, shares, reduction="sum") / recipe.batch
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        progress.set_postfix(loss=loss.item(), refresh=False)
    return network


def annotated_shares(tones):
    return functional.one_hot(torch.tensor(tones) + 1, 3) * 0.97 + 0.01


@torch.no_grad()
def taught_shares(teacher, masked):
    """Return the teacher's softened shares of the tones for each sentence."""
    shares = torch.empty(len(masked), 3)
    with torch.autocast("cpu"):
        for numbers, tokens in tqdm(batches_of(teacher, masked, random.Random(0)), "Labelling", mininterval=5):
            shares[numbers] = (teacher(tokens).float() / STUDENT.temperature).softmax(1)
    return shares


def pruned_vocabulary(tokenizer, masked):
    """Return the tokens that news needs once its names are hidden. Any other word is spelled in smaller pieces."""
    used = {number for sentence in masked for number in tokenizer.encode(sentence).ids}
    letters = {number for token, number in tokenizer.get_vocab().items() if re.fullmatch("(##)?[!-~]", token)}
    return list(map(tokenizer.id_to_token, sorted(used | letters | {tokenizer.token_to_id(OTHER)})))


def export(network, masked, ordinary_words, destination):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime.quantization import quantize_dynamic

    tokenizer, tokens = network.tokenizer, pruned_vocabulary(network.tokenizer, masked)
    vectors = network.embeddings.word_embeddings.weight[list(map(tokenizer.token_to_id, tokens))]
    network.embeddings.word_embeddings, network.target_id = nn.Embedding.from_pretrained(vectors), tokens.index(TARGET)
    with TemporaryDirectory() as folder:
        exact = Path(folder, WEIGHTS)
        example, axes = torch.tensor([[0, network.target_id, 0, 0]]), {"tokens": {1: "length"}}
        torch.onnx.export(network, (example,), exact, input_names=["tokens"], dynamic_axes=axes, dynamo=False)
        # Weights of 7 bits cannot overflow on processors that lack VNNI, so that all give the same tones.
        quantize_dynamic(exact, destination / WEIGHTS, per_channel=True, reduce_range=True)
    small = BertWordPieceTokenizer({token: number for number, token in enumerate(tokens)})
    vocabulary = {
        "weights_sha256": hashlib.sha256((destination / WEIGHTS).read_bytes()).hexdigest(),
        "tokenizer": json.loads(small.to_str()),
        "ordinary_words": sorted(ordinary_words),
    }
    (destination / VOCABULARY).write_text(json.dumps(vocabulary, separators=(",", ":")) + "\n")
