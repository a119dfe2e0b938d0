"""Article groups and their gold spans as tensors, with a row for each word piece and sentence, and their scaling."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import torch
from torch import Tensor, nn

from triptych.tasks.detection.context.encoding import Encoder
from triptych.tasks.detection.context.features import sentence_features
from triptych.tasks.detection.texts import BIAS_TYPES, ArticleGroup, Labels, Offsets, Sentence

SAMPLED_PIECES, CHUNK = 15_000, 1024


@dataclass(frozen=True)
class SentenceTensors:
    """All that the model is given of some groups."""

    sentences: list[Sentence]
    lengths: Tensor
    """Each sentence's number of pieces."""
    mean_states: Tensor
    """Each sentence's mean piece state."""
    features: Tensor
    states: Tensor
    offsets: Tensor

    @classmethod
    def of(cls, groups: Sequence[ArticleGroup], encoder: Encoder) -> Self:
        """Encode the groups' articles, and gather their states and features."""
        encoded = [encoder.encode(article) for group in groups for article in group.articles if article.sentences]
        return cls(
            [sentence for group in groups for sentence in group.sentences],
            torch.cat([each.lengths for each in encoded]),
            torch.cat([means(each.states.flatten(1).float(), each.lengths) for each in encoded]),
            torch.cat([torch.from_numpy(sentence_features(group)) for group in groups]),
            torch.cat([each.states.flatten(1) for each in encoded]),
            torch.cat([each.offsets for each in encoded]),
        )

    @cached_property
    def starts(self) -> Tensor:
        """Return the row of each sentence's first piece."""
        return self.lengths.cumsum(0) - self.lengths

    def pieces_of(self, rows: Tensor) -> Tensor:
        """Return the piece rows of these sentence rows, in their order."""
        lengths = self.lengths[rows]
        shifts = (self.starts[rows] - (lengths.cumsum(0) - lengths)).repeat_interleave(lengths)
        return torch.arange(len(shifts)) + shifts


@dataclass(frozen=True)
class Targets:
    """The gold standard, as a column for each type with 1 for bias. Unlabelled sentences' rows are never read."""

    sentences: Tensor
    pieces: Tensor
    spans: list[list[tuple[Offsets, ...]]]

    @classmethod
    def of(cls, tensors: SentenceTensors, labels: Labels) -> Self:
        """Lay the gold spans over the sentences and pieces."""
        sentences, pieces = (torch.zeros(len(rows), len(BIAS_TYPES)) for rows in (tensors.lengths, tensors.offsets))
        spans = [[labels[each][kind] if each in labels else () for kind in BIAS_TYPES] for each in tensors.sentences]
        for row, by_type in enumerate(spans):
            for column, of_type in enumerate(by_type):
                for span in of_type:
                    own = tensors.pieces_of(torch.tensor([row]))
                    starts, ends = tensors.offsets[own].T
                    pieces[own[(starts < span.end) & (ends > span.start)], column] = 1
                    sentences[row, column] = 1
        return cls(sentences, pieces, spans)


def means(pieces: Tensor, lengths: Tensor) -> Tensor:
    """Return, for each sentence, the mean of its pieces' rows."""
    owners = torch.repeat_interleave(lengths)
    return pieces.new_zeros(len(lengths), pieces.shape[1]).index_add(0, owners, pieces) / lengths[:, None]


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
    """Standardises the pieces' states, the sentences' mean states and their features."""

    def __init__(self, width: int, features: int) -> None:
        super().__init__()
        # These names are keys in saved models: `meanings` scales the mean states, and `cues` the features.
        self.states, self.meanings, self.cues = Standardiser(width), Standardiser(width), Standardiser(features)

    def fit(self, tensors: SentenceTensors, rows: Tensor) -> None:
        """Learn the scales from these sentences."""
        pieces = tensors.pieces_of(rows)
        self.states.fit(tensors.states[pieces[:: 1 + len(pieces) // SAMPLED_PIECES]].float())
        self.meanings.fit(tensors.mean_states[rows])
        self.cues.fit(tensors.features[rows])

    def forward(self, tensors: SentenceTensors) -> SentenceTensors:
        """Return the tensors on those scales."""
        # In chunks, because all the states in float32 would take gigabytes.
        states = torch.empty_like(tensors.states, dtype=torch.bfloat16)
        for scaled, raw in zip(states.split(CHUNK), tensors.states.split(CHUNK), strict=True):
            scaled.copy_(self.states(raw.float()))
        return replace(
            tensors, states=states, mean_states=self.meanings(tensors.mean_states), features=self.cues(tensors.features)
        )
