"""A member for each inner fold. What each says of the sentences that it never saw teaches the blend and markers."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from triptych.tasks.detection.context.marking import Marker, Wording
from triptych.tasks.detection.context.member import SCORES, Member
from triptych.tasks.detection.context.scaling import Scaler, Standardiser
from triptych.tasks.detection.context.table import Table, Targets
from triptych.tasks.detection.stories import Offsets
from triptych.tasks.detection.thresholds import best_threshold
from triptych.tasks.progress import progress_bar

# Cues are weak and many, so the blend penalises them more than the members' scores.
CUE_SCALE = 0.05


class Verdicts(NamedTuple):
    """What the committee says. Each field has a row for each sentence, and a column for each type."""

    scores: Tensor
    is_biased: Tensor
    spans: list[list[tuple[Offsets, ...]]]


class Committee(nn.Module):
    """All of the context model that is trained."""

    def __init__(self, members: int, width: int, cues: int) -> None:
        super().__init__()
        self.shape = {"members": members, "width": width, "cues": cues}
        self.scaler, self.standardiser = Scaler(width, cues), Standardiser(SCORES)
        self.members = nn.ModuleList(Member(width) for _ in range(members))
        self.markers = nn.ModuleList(Marker(width, column) for column in range(2))
        # Until a type has been learnt, nothing is found to be of it.
        self.weights, self.intercepts = nn.Buffer(torch.zeros(SCORES + cues, 2)), nn.Buffer(torch.full((2,), -30.0))
        self.thresholds = nn.Buffer(torch.ones(2))

    def fit(self, table: Table, targets: Targets, folds: Sequence[Tensor]) -> None:
        """Train on the labelled sentences. Each fold holds the rows of those that one member leaves out."""
        rows = torch.cat(list(folds))
        self.scaler.fit(table, rows)
        table, unseen = self.scaler(table), []
        with progress_bar("Training", "members", len(folds)) as bar:
            for member, fold in zip(self.members, folds, strict=True):
                member.fit(table, targets, rows[~torch.isin(rows, fold)])
                unseen.append(member(table, fold))
                bar.update()
        scores, pieces = (torch.cat(each) for each in zip(*unseen, strict=True))
        self.standardiser.fit(scores)
        evidence, logits = self._evidence(scores, table.cues[rows]), pieces.split(table.lengths[rows].tolist())
        for column, truths in enumerate(targets.sentences[rows].bool().T):
            if truths.any():
                self._fit_blend(column, evidence, truths)
        biased = [(row, own) for row, own in zip(rows.tolist(), logits, strict=True) if targets.sentences[row].any()]
        for column, marker in enumerate(self.markers):
            marker.fit([(Wording.of(table, row, own), targets.spans[row][column]) for row, own in biased])

    def forward(self, table: Table) -> Verdicts:
        """Score and mark every sentence of the table."""
        table, rows = self.scaler(table), torch.arange(len(table.sentences))
        opinions = zip(*(member(table, rows) for member in self.members), strict=True)
        scores, pieces = (torch.stack(each).mean(0) for each in opinions)
        blended = self._blend(self._evidence(scores, table.cues))
        spans = [self._mark(table, row, logits) for row, logits in enumerate(pieces.split(table.lengths.tolist()))]
        return Verdicts(blended, blended > self.thresholds, spans)

    def _mark(self, table: Table, row: int, logits: Tensor) -> list[tuple[Offsets, ...]]:
        wording = Wording.of(table, row, logits)
        return [marker.mark(wording) for marker in self.markers]

    def _evidence(self, scores: Tensor, cues: Tensor) -> Tensor:
        return torch.cat([self.standardiser(scores), CUE_SCALE * cues], 1)

    def _blend(self, evidence: Tensor) -> Tensor:
        return (evidence @ self.weights + self.intercepts).sigmoid()

    def _fit_blend(self, column: int, evidence: Tensor, truths: Tensor) -> None:
        # An average sentence that is unbiased, so that there are two classes whatever the gold standard holds.
        padded = nn.functional.pad(evidence, (0, 0, 0, 1))
        blend = LogisticRegression(max_iter=1000).fit(padded.numpy(), [*truths.tolist(), False])
        self.weights[:, column], self.intercepts[column] = torch.tensor(blend.coef_[0]), float(blend.intercept_[0])
        # For calibrated scores the best threshold is half the best F1, which varies far less than where that F1 lies.
        _, f1 = best_threshold(self._blend(evidence)[:, column].tolist(), truths.tolist())
        self.thresholds[column] = f1 / 2
