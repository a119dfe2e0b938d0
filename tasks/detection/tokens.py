"""Cuts a sentence into tokens, which are what every model marks and what the token level of an evaluation counts.

The smaller units that an encoder reads are called pieces.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from triptych.tasks.detection.stories import Offsets
from triptych.tasks.text.words import TOKEN


def tokens_in(text: str) -> list[Offsets]:
    """Return where each token of a text begins and ends."""
    return [Offsets(*match.span()) for match in TOKEN.finditer(text)]


def covered(tokens: Sequence[Offsets], spans: Sequence[Offsets]) -> list[bool]:
    """Tell, for each token, whether it overlaps any of the spans."""
    return [any(span.start < token.end and token.start < span.end for span in spans) for token in tokens]


def joined(tokens: Sequence[Offsets], marked: Iterable[bool]) -> tuple[Offsets, ...]:
    """Return a span for each run of marked tokens."""
    runs = groupby(zip(tokens, marked, strict=True), key=lambda pair: pair[1])
    marked_runs = ([token for token, _ in run] for is_marked, run in runs if is_marked)
    return tuple(Offsets(run[0].start, run[-1].end) for run in marked_runs)
