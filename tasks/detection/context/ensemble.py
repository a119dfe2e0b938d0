"""The trained part of the context model: a member for each inner fold, stacked by logistic regression.

The stacking and the span markers are fitted to each member's scores for the sentences that it was not trained on.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from triptych.tasks.detection.context.member import SCORES, EnsembleMember
from triptych.tasks.detection.context.spans import SpanMarker, TokenInputs
from triptych.tasks.detection.context.tensors import Scaler, SentenceTensors, Standardiser, Targets
from triptych.tasks.detection.metrics import best_threshold
from triptych.tasks.detection.texts import Offsets
from triptych.tasks.progress import progress_bar

# Features are weak and many, so the stacking penalises them more than the members' scores.
FEATURE_SCALE = 0.05


class EnsembleOutput(NamedTuple):
    """What the ensemble says. Each field has a row for each sentence, and a column for each type."""

    scores: Tensor
    is_biased: Tensor
    spans: list[list[tuple[Offsets, ...]]]


class Ensemble(nn.Module):
    """All of the context model that is trained."""

    def __init__(self, members: int, width: int, features: int) -> None:
        super().__init__()
        self.shape = {"members": members, "width": width, "cues": features}  # The keys of shape.json.
        self.scaler, self.standardiser = Scaler(width, features), Standardiser(SCORES)
        self.members = nn.ModuleList(EnsembleMember(width) for _ in range(members))
        self.markers = nn.ModuleList(SpanMarker(width, column) for column in range(2))
        # Until a type has been learnt, nothing is found to be of it.
        self.weights, self.intercepts = nn.Buffer(torch.zeros(SCORES + features, 2)), nn.Buffer(torch.full((2,), -30.0))
        self.thresholds = nn.Buffer(torch.ones(2))

    def fit(self, tensors: SentenceTensors, targets: Targets, folds: Sequence[Tensor]) -> None:
        """Train on the labelled sentences. Each fold holds the rows of those that one member leaves out."""
        rows = torch.cat(list(folds))
        self.scaler.fit(tensors, rows)
        tensors, out_of_fold = self.scaler(tensors), []
        with progress_bar("Training", "members", len(folds)) as bar:
            for member, fold in zip(self.members, folds, strict=True):
                member.fit(tensors, targets, rows[~torch.isin(rows, fold)])
                out_of_fold.append(member(tensors, fold))
                bar.update()
        scores, pieces = (torch.cat(each) for each in zip(*out_of_fold, strict=True))
        self.standardiser.fit(scores)
        stacked = self._stacking_inputs(scores, tensors.features[rows])
        logits = pieces.split(tensors.lengths[rows].tolist())
        for column, truths in enumerate(targets.sentences[rows].bool().T):
            if truths.any():
                self._fit_stacking(column, stacked, truths)
        biased = [(row, own) for row, own in zip(rows.tolist(), logits, strict=True) if targets.sentences[row].any()]
        for column, marker in enumerate(self.markers):
            marker.fit([(TokenInputs.of(tensors, row, own), targets.spans[row][column]) for row, own in biased])

    def forward(self, tensors: SentenceTensors) -> EnsembleOutput:
        """Score and mark every sentence of the tensors."""
        tensors, rows = self.scaler(tensors), torch.arange(len(tensors.sentences))
        outputs = zip(*(member(tensors, rows) for member in self.members), strict=True)
        scores, pieces = (torch.stack(each).mean(0) for each in outputs)
        probabilities = self._probabilities(self._stacking_inputs(scores, tensors.features))
        spans = [self._mark(tensors, row, logits) for row, logits in enumerate(pieces.split(tensors.lengths.tolist()))]
        return EnsembleOutput(probabilities, probabilities > self.thresholds, spans)

    def _mark(self, tensors: SentenceTensors, row: int, logits: Tensor) -> list[tuple[Offsets, ...]]:
        inputs = TokenInputs.of(tensors, row, logits)
        return [marker.mark(inputs) for marker in self.markers]

    def _stacking_inputs(self, scores: Tensor, features: Tensor) -> Tensor:
        return torch.cat([self.standardiser(scores), FEATURE_SCALE * features], 1)

    def _probabilities(self, stacked: Tensor) -> Tensor:
        return (stacked @ self.weights + self.intercepts).sigmoid()

    def _fit_stacking(self, column: int, stacked: Tensor, truths: Tensor) -> None:
        # An average sentence that is unbiased, so that there are two classes whatever the gold standard holds.
        padded = nn.functional.pad(stacked, (0, 0, 0, 1))
        regression = LogisticRegression(max_iter=1000).fit(padded.numpy(), [*truths.tolist(), False])
        self.weights[:, column] = torch.tensor(regression.coef_[0])
        self.intercepts[column] = float(regression.intercept_[0])
        # For calibrated scores the best threshold is half the best F1, which varies far less than where that F1 lies.
        _, f1 = best_threshold(self._probabilities(stacked)[:, column].tolist(), truths.tolist())
        self.thresholds[column] = f1 / 2
