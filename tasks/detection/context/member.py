"""Two models that err differently: the network, and ridge regression on a sentence's mean state."""

import torch
from torch import Tensor, nn

from triptych.tasks.detection.context.network import Network
from triptych.tasks.detection.context.table import Table, Targets

SCORES = 6
"""For each type: the network's sentence logit, its highest piece logit, and the regression's value."""
PENALTY_PER_COLUMN = 7.0


class Member(nn.Module):
    """The models that are trained on one part of the gold standard."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.network, self.ridge = Network(width), nn.Buffer(torch.zeros(width, 2))

    def fit(self, table: Table, targets: Targets, rows: Tensor) -> None:
        """Train both models on these sentences."""
        self.network.fit(table, targets, rows)
        meanings, truths, width = table.meanings[rows], targets.sentences[rows], len(self.ridge)
        penalised = meanings.T @ meanings + PENALTY_PER_COLUMN * width * torch.eye(width)
        self.ridge.copy_(torch.linalg.solve(penalised, meanings.T @ (truths - truths.mean(0))))

    def forward(self, table: Table, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Return the scores of these sentences, and the logits of their pieces."""
        sentences, pieces = self.network.logits(table, rows)
        highest = torch.segment_reduce(pieces, "max", lengths=table.lengths[rows])
        return torch.cat([sentences, highest, table.meanings[rows] @ self.ridge], 1), pieces
