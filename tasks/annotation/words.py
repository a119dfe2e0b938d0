"""Cuts an article into the words that a page shows.

A page speaks only of words by number. Offsets stay here, so they are code points whatever the browser counts in,
and they cannot tell how long a masked name is.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from triptych.config.errors import TriptychError
from triptych.tasks.annotation.masking import Masker
from triptych.tasks.text.words import SELECTABLE
from triptych.warehouse.annotation.texts import FrozenText


class Word(NamedTuple):
    """A word, one mark of punctuation, or one mask."""

    start: int
    end: int
    shown: str
    """Ends in a space if one follows."""


@dataclass(frozen=True)
class Line:
    """The title, or one sentence."""

    sentence_index: int | None
    words: Sequence[Word]
    opens_paragraph: bool

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        """Returns where a run of words begins and ends in the line."""
        if not 0 <= first <= last < len(self.words):
            raise TriptychError("Those words are not in the sentence. Reload the page and select them again.")
        return self.words[first].start, self.words[last].end

    def words_between(self, start: int, end: int) -> tuple[int, int]:
        """Returns the first and the last word that the offsets touch."""
        touched = [number for number, word in enumerate(self.words) if word.start < end and start < word.end]
        return touched[0], touched[-1]


def lines_of(article: FrozenText, masker: Masker) -> list[Line]:
    """Cuts an article into lines of words: the title, then each sentence."""
    lines = [Line(None, _words(article.title, 0, len(article.title), masker.find(article.title)), True)]
    # In the whole text, because a sentence may have been cut inside “N.Y. Times”.
    masks, previous_end = masker.find(article.text), 0
    for index, (start, end) in enumerate(article.sentences):
        opens_paragraph = index == 0 or "\n" in article.text[previous_end:start]
        lines.append(Line(index, _words(article.text, start, end, masks), opens_paragraph))
        previous_end = end
    return lines


def _words(text: str, start: int, end: int, masks: Sequence[tuple[int, int, str]]) -> list[Word]:
    found: list[tuple[int, int, str]] = []
    at = start
    for mask_start, mask_end, shown in masks:
        if mask_start < end and start < mask_end:
            found += [(*word.span(), word[0]) for word in SELECTABLE.finditer(text, at, mask_start)]
            if found and found[-1][2].lower() == "an":  # Which would tell how the name begins.
                found[-1] = (*found[-1][:2], found[-1][2][0])
            at = min(mask_end, end)
            found.append((max(mask_start, start), at, shown))
    found += [(*word.span(), word[0]) for word in SELECTABLE.finditer(text, at, end)]
    return [
        Word(first - start, last - start, shown + " " * text[last : min(last + 1, end)].isspace())
        for first, last, shown in found
    ]
