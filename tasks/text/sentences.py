"""Sentence boundaries in news text, for alignment, annotation and the web pages alike."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from sentencex import segment

PARAGRAPH = re.compile(r"[^\n]+")

# sentencex reads a copy of the same length, in which the marks that mislead it on news are blanked.
DISGUISES = [
    # Abbreviations that it does not know, and the first stop of "D-N.Y." and its kind.
    (re.compile(r"\.(?:(?<=\bMs\.)|(?<=\b(?:Sens|Reps|Govs|Atty)\.)|(?<=-[A-Z]\.)(?=[A-Z]))"), "_"),
    # A quotation that its sentence runs on from: “Why?” he asked.
    (re.compile(r'[.?!](?=[”"] (?:[a-z]|(?:[\w.]+ ){1,2}(?:asked|said)\.))'), ","),
    # It never splits inside a quotation, however many sentences that holds.
    (re.compile('[“”"]'), " "),
]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each sentence in code points, without the white space around it."""
    return list(_spans(text))


def lead(text: str, sentences: int) -> str:
    """Return the text up to the end of its first few sentences. Later paragraphs are never split."""
    return text[: max((end for _, end in islice(_spans(text), sentences)), default=0)]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    # A subheading or list item has no full stop, and sentencex would run it into the next paragraph.
    for paragraph in PARAGRAPH.finditer(text):
        for start, end in pairwise([paragraph.start(), *_breaks(paragraph), paragraph.end()]):
            piece = text[start:end]
            if sentence := piece.strip():
                first = start + piece.index(sentence)
                yield first, first + len(sentence)


def _breaks(paragraph: re.Match[str]) -> Iterator[int]:
    """Where each sentence after the first begins."""
    disguised = paragraph[0]
    for marks, blank in DISGUISES:
        disguised = marks.sub(blank, disguised)
    end = 0
    for sentence in filter(None, map(str.strip, segment("en", disguised))):
        start = disguised.index(sentence, end)
        if end:
            # An opening quotation mark goes with the sentence that it opens.
            yield paragraph.start() + max(end, len(paragraph[0][:start].rstrip('“"')))
        end = start + len(sentence)
