"""Reads the tone of each sentence toward each person whom it names."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.arrays import Floats
from triptych.tasks.comparison.reading import Reading, Spans
from triptych.tasks.text.mentions import Mention, mentions
from triptych.tasks.text.sentences import sentence_spans
from triptych.tasks.tone.masking import NamedTarget
from triptych.tasks.tone.model import shipped_model

CONTEXT = 600
"""Characters on each side of a name. That is more than the model reads, and keeps an endless list of names quick."""
_COLUMNS = pa.schema(
    dict.fromkeys(("article", "sentence_index", "start_offset", "end_offset"), pa.int32())
    | {"name": pa.string(), "tone": pa.int8()}
)


class Portrayal(NamedTuple):
    """A sentence's tone toward someone whom it names."""

    sentence_index: int
    mention: Mention
    """Their first in that sentence."""
    chances: Floats
    """Of a negative, a neutral and a positive tone."""

    @property
    def tone(self) -> int:
        """-1, 0 or 1."""
        return int(self.chances.argmax()) - 1


def portrayals(text: str, sentences: Spans | None = None) -> list[Portrayal]:
    """Return the tone of each sentence of a plain text toward each person whom it names."""
    found = named_targets(text, sentence_spans(text) if sentences is None else sentences)
    return [Portrayal(index, mention, shipped_model().chances(target)) for index, mention, target in found]


def portrayal_table(readings: Sequence[Reading], outlets: Outlets) -> pa.Table:
    """Return a row for each sentence and person, with the offsets at which it first names them."""
    rows = [
        (article, each.sentence_index, each.mention.start, each.mention.end, each.mention.person, each.tone)
        for article, reading in enumerate(readings)
        for each in portrayals(reading.text, reading.sentences)
    ]
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(_COLUMNS), schema=_COLUMNS)


def named_targets(text: str, sentences: Spans) -> Iterator[tuple[int, Mention, NamedTarget]]:
    """Yield each sentence's index with its first mention of each person, and what the model is to judge."""
    named = mentions(text)
    starts = [mention.start for mention in named]

    def between(start: int, end: int) -> list[Mention]:
        return [each for each in named[bisect_left(starts, start) : bisect_left(starts, end)] if each.end <= end]

    for index, sentence in enumerate(sentences):
        first_mentions = {mention.person: mention for mention in reversed(between(*sentence))}
        for mention in sorted(first_mentions.values()):
            start, end = max(sentence[0], mention.start - CONTEXT), min(sentence[1], mention.end + CONTEXT)
            own, *others = ((each.start - start, each.end - start) for each in (mention, *between(start, end)))
            yield index, mention, NamedTarget(text[start:end], own, others)
