"""Marks the biased span of a sentence: the likeliest of all its runs of tokens."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.functional import pad, softplus

from triptych.tasks.detection.context.tensors import SentenceTensors
from triptych.tasks.detection.texts import Offsets, covered, joined, tokens_in

# An opening quotation mark, a closing one, a comma, the end of a sentence, another break, and anything else.
_KINDS = re.compile(r'(“|(?<!\S)")|(["”])|(,)|([.?!])|([-–—―;:()])|(.)')
KINDS = 1 + _KINDS.groups
"""The first is the edge of the sentence."""
BATCH, EPOCHS, LEAST_STEPS, LEARNING_RATE = 32, 6, 60, 0.1
# These slow the learning of what has many weights, or is summed over many tokens.
STATE_SCALE, INSIDE_SCALE = 0.003, 0.1


class TokenInputs(NamedTuple):
    """A sentence's tokens, and the gaps before, between and after them."""

    tokens: list[Offsets]
    states: Tensor
    logits: Tensor
    gaps: Tensor
    """A number for each gap, from the kinds of its two sides."""

    @classmethod
    def of(cls, tensors: SentenceTensors, row: int, logits: Tensor) -> Self:
        """Gather one sentence from the tensors. A token takes the state and logits of its first piece."""
        text, pieces = tensors.sentences[row].text, tensors.pieces_of(torch.tensor([row]))
        found = tokens_in(text)
        starts, ends = torch.tensor([token.start for token in found]), tensors.offsets[pieces, 1]
        firsts = torch.searchsorted(ends, starts, right=True).clamp(max=len(pieces) - 1)
        kinds = pad(torch.tensor([_kind(text, token) for token in found]), (1, 1))
        return cls(found, tensors.states[pieces[firsts]], logits[firsts], kinds[:-1] * KINDS + kinds[1:])

    def runs(self, spans: Sequence[Offsets]) -> tuple[Offsets, ...]:
        """Return the gaps at which each run of these spans' tokens opens and closes."""
        places = [Offsets(number, number + 1) for number in range(len(self.tokens))]
        return joined(places, covered(self.tokens, spans))


class SpanMarker(nn.Module):
    """Scores a run by its opening at one gap, its closing at another, and the tokens that it holds between them."""

    def __init__(self, width: int, column: int) -> None:
        """Make a marker of the type of bias in this column of the logits."""
        super().__init__()
        self.column, self.is_fitted = column, nn.Buffer(torch.tensor(False))
        self.by_state = nn.Parameter(torch.zeros(width, 3))
        self.by_gap = nn.Parameter(torch.zeros(KINDS * KINDS, 2))
        self.by_logit, self.by_token = nn.Parameter(torch.zeros(())), nn.Parameter(torch.zeros(()))
        # Annotators often take a sentence whole, more often than its two ends alone would say.
        self.whole = nn.Parameter(torch.zeros(()))

    def forward(self, inputs: TokenInputs) -> tuple[Tensor, Tensor]:
        """Score each token as the first and as the last of a run. The two add up to the run's."""
        first, last, inside = (STATE_SCALE * (inputs.states.float() @ self.by_state)).T
        logits = inputs.logits[:, self.column]
        inside = INSIDE_SCALE * (inside + self.by_logit * (logits - logits.max()) + self.by_token)
        opening, closing = self.by_gap[inputs.gaps].T
        held = inside.cumsum(0)
        return first + opening[:-1] + inside - held, last + closing[1:] + held

    def mark(self, inputs: TokenInputs) -> tuple[Offsets, ...]:
        """Return the likeliest run as one span, or no span if this type was never learnt."""
        if not self.is_fitted:
            return ()
        with torch.no_grad():
            firsts, lasts = self(inputs)
        best, first = firsts.cummax(0)
        last = int((best + lasts).argmax())
        if firsts[0] + lasts[-1] + softplus(self.whole) > best[last] + lasts[last]:
            return (Offsets(inputs.tokens[0].start, inputs.tokens[-1].end),)
        return (Offsets(inputs.tokens[int(first[last])].start, inputs.tokens[last].end),)

    def fit(self, examples: Sequence[tuple[TokenInputs, Sequence[Offsets]]]) -> None:
        """Train on sentences with their gold spans."""
        runs = [(inputs, run) for inputs, spans in examples for run in inputs.runs(spans)]
        if not runs:
            return
        self.is_fitted.fill_(True)
        epochs = max(EPOCHS, ceil(LEAST_STEPS / ceil(len(runs) / BATCH)))
        batches = [batch for _ in range(epochs) for batch in torch.randperm(len(runs)).split(BATCH)]
        optimizer = torch.optim.Adam(self.parameters(), LEARNING_RATE)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
        for batch in batches:
            optimizer.zero_grad()
            torch.stack([self._loss(*runs[number]) for number in batch.tolist()]).mean().backward()
            optimizer.step()
            schedule.step()

    def _loss(self, inputs: TokenInputs, run: Offsets) -> Tensor:
        """Return the cross-entropy among all the sentence's runs, with an extra term for the whole sentence."""
        firsts, lasts = self(inputs)
        total = (firsts.logcumsumexp(0) + lasts).logsumexp(0).logaddexp(firsts[0] + lasts[-1] + self.whole)
        return total - firsts[run.start] - lasts[run.end - 1] - softplus(self.whole) * (run == (0, len(lasts)))


def _kind(text: str, token: Offsets) -> int:
    match = _KINDS.match(text, token.start)
    return (match and match.lastindex) or 0
