"""One member of the ensemble: a small network over word pieces, and ridge regression on a sentence's mean state."""

from collections.abc import Iterator
from math import ceil

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from triptych.tasks.detection.context.tensors import SentenceTensors, Targets, means
from triptych.tasks.detection.encoders import mixed_precision

SCORES = 6
"""For each type: the network's sentence logit, its highest piece logit, and the regression's value."""
PENALTY_PER_COLUMN = 7.0

HIDDEN, DROPOUT = 128, 0.3
BATCH, EPOCHS, LEAST_STEPS = 64, 4, 60
LEARNING_RATE, WEIGHT_DECAY = 2e-3, 1.0
UNBIASED_SHARE = 0.4
# By type. Informational bias is a clause and lexical bias a word or two, so the latter rests more on its top pieces.
TOP_PIECE_WEIGHTS = torch.tensor([0.2, 0.7])
PIECE_LOSS_WEIGHTS = torch.tensor([1.0, 6.0])
# Logits start near the usual rates, where weight decay cannot pull them away.
PIECE_PRIORS, SENTENCE_PRIORS = torch.tensor([-1.5, -4.5]), torch.tensor([-1.4, -1.3])


class EnsembleMember(nn.Module):
    """The models that are trained on one part of the gold standard."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.network, self.ridge = PieceNetwork(width), nn.Buffer(torch.zeros(width, 2))

    def fit(self, tensors: SentenceTensors, targets: Targets, rows: Tensor) -> None:
        """Train both models on these sentences."""
        self.network.fit(tensors, targets, rows)
        mean_states, truths, width = tensors.mean_states[rows], targets.sentences[rows], len(self.ridge)
        penalised = mean_states.T @ mean_states + PENALTY_PER_COLUMN * width * torch.eye(width)
        self.ridge.copy_(torch.linalg.solve(penalised, mean_states.T @ (truths - truths.mean(0))))

    def forward(self, tensors: SentenceTensors, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Return the scores of these sentences, and the logits of their pieces."""
        sentences, pieces = self.network.logits(tensors, rows)
        highest = torch.segment_reduce(pieces, "max", lengths=tensors.lengths[rows])
        return torch.cat([sentences, highest, tensors.mean_states[rows] @ self.ridge], 1), pieces


class PieceNetwork(nn.Module):
    """One hidden layer, shared by both types of bias."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, HIDDEN)
        self.piece = nn.Linear(HIDDEN, 2)
        self.sentence = nn.Linear(2 * HIDDEN, 2)
        self.eval()

    def forward(self, tensors: SentenceTensors, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Return the logits of these sentences, and of their pieces."""
        lengths, states = tensors.lengths[rows], tensors.states.index_select(0, tensors.pieces_of(rows))
        with mixed_precision():
            hidden = self.hidden(states if torch.is_autocast_enabled("cpu") else states.float()).float().relu()
        # A sentence loses the same units in all its pieces, or pooling would undo the dropout.
        kept = nn.functional.dropout(torch.ones(len(rows), HIDDEN), DROPOUT, self.training)
        hidden = hidden * kept.repeat_interleave(lengths, 0)
        pieces = self.piece(hidden) + PIECE_PRIORS
        # Maxima run about five times as large as means.
        pooled = torch.cat([means(hidden, lengths), torch.segment_reduce(hidden, "max", lengths=lengths) / 5], 1)
        top_pieces = (means(pieces.clamp(-30, 30).exp(), lengths) * lengths[:, None]).log()
        return self.sentence(pooled) + SENTENCE_PRIORS + TOP_PIECE_WEIGHTS * top_pieces, pieces

    def logits(self, tensors: SentenceTensors, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Return the same as `forward` for any number of sentences, without gradients."""
        with torch.no_grad():
            sentences, pieces = zip(*(self(tensors, batch) for batch in rows.split(BATCH)), strict=True)
        return torch.cat(sentences), torch.cat(pieces)

    def fit(self, tensors: SentenceTensors, targets: Targets, rows: Tensor) -> None:
        """Train on these sentences."""
        batches = list(_batches(rows, targets.sentences[rows].any(1)))
        optimizer = torch.optim.AdamW(self.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
        self.train()
        for batch in batches:
            sentences, pieces = self(tensors, batch)
            piece_loss = cross_entropy(pieces, targets.pieces[tensors.pieces_of(batch)], PIECE_LOSS_WEIGHTS)
            optimizer.zero_grad()
            (cross_entropy(sentences, targets.sentences[batch]) + piece_loss).backward()
            optimizer.step()
            schedule.step()
        self.eval()


def _batches(rows: Tensor, is_biased: Tensor) -> Iterator[Tensor]:
    """Yield the training batches. An epoch is every biased sentence and a fresh share of the others."""
    biased, others = rows[is_biased], rows[~is_biased]
    drawn = ceil(UNBIASED_SHARE * len(others))
    # Little data gets more epochs.
    for _ in range(max(EPOCHS, ceil(LEAST_STEPS / ceil((len(biased) + drawn) / BATCH)))):
        epoch = torch.cat([biased, others[torch.randperm(len(others))[:drawn]]])
        yield from epoch[torch.randperm(len(epoch))].split(BATCH)
