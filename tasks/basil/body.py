"""Converts between BASIL's lists of sentences and the warehouse's text with sentence offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby


@dataclass(frozen=True)
class Body:
    """An article's text, with the start and end of each sentence."""

    text: str
    offsets: Sequence[tuple[int, int]]

    @classmethod
    def of(cls, paragraphs: Sequence[Sequence[str]], gaps: Sequence[str] | None = None) -> "Body":
        """Joins paragraphs of sentences. No sentence is stripped or dropped, because spans count on them."""
        sentences = list(chain.from_iterable(paragraphs))
        gaps = gaps or _usual_gaps(paragraphs)
        if len(gaps) != len(sentences) + 1:
            raise ValueError("its gaps are not one more than its sentences")
        offsets, end = [], 0
        for gap, sentence in zip(gaps, sentences, strict=False):
            start = end + len(gap)
            end = start + len(sentence)
            offsets.append((start, end))
        return cls("".join(chain.from_iterable(zip(gaps, [*sentences, ""], strict=True))), offsets)

    @property
    def sentences(self) -> list[str]:
        """Returns the text of each sentence."""
        return [self.text[start:end] for start, end in self.offsets]

    @property
    def paragraphs(self) -> list[list[str]]:
        """Returns the sentences, grouped by the line on which they begin."""
        lines = groupby(self.offsets, lambda place: self.text.count("\n", 0, place[0]))
        return [[self.text[start:end] for start, end in offsets] for _, offsets in lines]

    @property
    def unusual_gaps(self) -> list[str] | None:
        """Returns what stands around each sentence, or None if that is always the usual space or line break."""
        edges = [0, *chain.from_iterable(self.offsets), len(self.text)]
        gaps = [self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        return gaps if gaps != _usual_gaps(self.paragraphs) else None


def _usual_gaps(paragraphs: Sequence[Sequence[str]]) -> list[str]:
    before = [" " if place else "\n" for paragraph in paragraphs for place in range(len(paragraph))]
    return ["", *before[1:], ""] if before else [""]
