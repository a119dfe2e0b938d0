"""Stories as tensors: a row for each piece, and a row for each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import torch
from torch import Tensor

from triptych.tasks.detection.context.cues import cues_of
from triptych.tasks.detection.context.encoding import Encoder
from triptych.tasks.detection.stories import BIAS_TYPES, Labels, Offsets, Sentence, Story


@dataclass(frozen=True)
class Table:
    """All that the model is given of some stories."""

    sentences: list[Sentence]
    lengths: Tensor
    """Each sentence's number of pieces."""
    meanings: Tensor
    """Each sentence's mean piece state."""
    cues: Tensor
    states: Tensor
    offsets: Tensor

    @classmethod
    def of(cls, stories: Sequence[Story], encoder: Encoder) -> Self:
        """Encode the stories' articles, and gather their states and cues."""
        encoded = [encoder.encode(article) for story in stories for article in story.articles if article.sentences]
        return cls(
            [sentence for story in stories for sentence in story.sentences],
            torch.cat([each.lengths for each in encoded]),
            torch.cat([means(each.states.flatten(1).float(), each.lengths) for each in encoded]),
            torch.cat([torch.from_numpy(cues_of(story)) for story in stories]),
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
    def of(cls, table: Table, labels: Labels) -> Self:
        """Lay the gold spans over the table's sentences and pieces."""
        sentences, pieces = (torch.zeros(len(rows), len(BIAS_TYPES)) for rows in (table.lengths, table.offsets))
        spans = [[labels[each][kind] if each in labels else () for kind in BIAS_TYPES] for each in table.sentences]
        for row, by_type in enumerate(spans):
            for column, of_type in enumerate(by_type):
                for span in of_type:
                    own = table.pieces_of(torch.tensor([row]))
                    starts, ends = table.offsets[own].T
                    pieces[own[(starts < span.end) & (ends > span.start)], column] = 1
                    sentences[row, column] = 1
        return cls(sentences, pieces, spans)


def means(pieces: Tensor, lengths: Tensor) -> Tensor:
    """Return, for each sentence, the mean of its pieces' rows."""
    owners = torch.repeat_interleave(lengths)
    return pieces.new_zeros(len(lengths), pieces.shape[1]).index_add(0, owners, pieces) / lengths[:, None]
