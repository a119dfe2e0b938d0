"""Puts every column on the scale that it had in the training data."""

from dataclasses import replace

import torch
from torch import Tensor, nn

from triptych.tasks.detection.context.table import Table

SAMPLED_PIECES, CHUNK = 15_000, 1024


class Standardiser(nn.Module):
    """Gives each column a mean of 0 and a standard deviation of 1."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mean, self.spread = nn.Buffer(torch.zeros(width)), nn.Buffer(torch.ones(width))

    def fit(self, values: Tensor) -> None:
        """Learn each column's mean and spread."""
        self.mean = values.nanmean(0).nan_to_num()
        spread = (values - self.mean).square().nanmean(0).sqrt()
        self.spread = spread.where(spread > 1e-4, 1)

    def forward(self, values: Tensor) -> Tensor:
        """Standardise the values. An unknown value counts as an average one."""
        return ((values - self.mean) / self.spread).nan_to_num()


class Scaler(nn.Module):
    """Standardises a table's states, meanings and cues."""

    def __init__(self, width: int, cues: int) -> None:
        super().__init__()
        self.states, self.meanings, self.cues = Standardiser(width), Standardiser(width), Standardiser(cues)

    def fit(self, table: Table, rows: Tensor) -> None:
        """Learn the scales from these sentences."""
        pieces = table.pieces_of(rows)
        self.states.fit(table.states[pieces[:: 1 + len(pieces) // SAMPLED_PIECES]].float())
        self.meanings.fit(table.meanings[rows])
        self.cues.fit(table.cues[rows])

    def forward(self, table: Table) -> Table:
        """Return the table on those scales."""
        # In chunks, because all the states in float32 would take gigabytes.
        states = torch.empty_like(table.states, dtype=torch.bfloat16)
        for scaled, raw in zip(states.split(CHUNK), table.states.split(CHUNK), strict=True):
            scaled.copy_(self.states(raw.float()))
        return replace(table, states=states, meanings=self.meanings(table.meanings), cues=self.cues(table.cues))
