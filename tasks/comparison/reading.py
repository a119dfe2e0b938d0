"""Cuts an article into what is compared: sentences, words and quoted passages."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from triptych.tasks.arrays import Floats
from triptych.tasks.text.sentences import sentence_spans
from triptych.tasks.text.words import words_in

Spans = Sequence[tuple[int, int]]
"""Starts and ends in code points, the end excluded."""

# A quotation that goes on in the next paragraph has no closing mark. A straight mark that follows a word closes one.
# News libraries write two apostrophes for each mark.
_QUOTED = re.compile(r"""(?:“|"(?<![\w.,?!]")(?!\s))[^"”\n]*["”]?|''(?<![\w.,?!']'')(?!\s)(?:[^'\n]|'(?!'))*'{0,3}""")


@dataclass(frozen=True)
class Reading:
    """An article's text, divided into sentences and quoted passages. `reading_id` is the hash that names it."""

    text: str
    sentences: Spans
    quoted: Spans
    """The passages in quotation marks, with their marks."""
    own_voice: str
    """The text with a NUL in place of each quoted character, so that every offset stays as it is."""

    @cached_property
    def words(self) -> Sequence[Sequence[str]]:
        """Those of each sentence, in lower case. Only matching needs them."""
        return [words_in(self.text[start:end]) for start, end in self.sentences]

    def sentence_at(self, offset: int) -> int:
        """Return the index of the sentence that has this character."""
        return max(0, bisect_right(self.sentences, offset, key=lambda span: span[0]) - 1)

    def quoted_shares(self) -> Floats:
        """Return how much of each sentence stands in quotation marks."""
        is_quoted = np.zeros(len(self.text) + 1)
        for start, end in self.quoted:
            is_quoted[start + 1 : end + 1] = 1
        starts, ends = np.array(self.sentences, int).reshape(-1, 2).T
        before = is_quoted.cumsum()
        return np.asarray((before[ends] - before[starts]) / np.maximum(ends - starts, 1))


def read(text: str, sentences: Spans | None = None) -> Reading:
    """Read a body that has one paragraph a line. An approved article brings the sentences that it was approved with."""
    sentences = sentence_spans(text) if sentences is None else sentences
    own_voice = _QUOTED.sub(lambda quoted: "\0" * len(quoted[0]), text)
    return Reading(text, sentences, [quoted.span() for quoted in _QUOTED.finditer(text)], own_voice)
