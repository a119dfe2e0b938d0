"""Cuts the boilerplate out of an article, and leads from places in what is left back to the stored text."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from triptych.tasks.comparison.reading import Spans, read
from triptych.tasks.text.sentences import sentence_spans

MOST_SENTENCES = 1000


class CleanArticle:
    """An article without its boilerplate. `reading` has the text that is left."""

    def __init__(self, text: str, boilerplate: Spans = (), sentences: Spans | None = None) -> None:
        """The boilerplate is in order, without overlaps. An approved article brings its own sentences."""
        spans = [span for span in (sentence_spans(text) if sentences is None else sentences) if span[1] <= len(text)]
        if len(spans) > MOST_SENTENCES:
            spans = spans[:MOST_SENTENCES]
            text = text[: spans[-1][1]]
        self._cuts = boilerplate
        self._removed = list(accumulate((end - start for start, end in boilerplate), initial=0))
        self._seams = [start - removed for (start, _), removed in zip(boilerplate, self._removed, strict=False)]
        bounds = [0, *(at for cut in boilerplate for at in cut), len(text)]
        clean = "".join(text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
        self.sentence_indexes = list(range(len(spans)))
        """For each sentence of the reading, its place among those of the stored text."""
        if boilerplate:
            spans = self._remaining(spans, clean)
        self.reading = read(clean, spans)

    def stored_start(self, offset: int) -> int:
        """Return where a passage of the reading begins in the stored text."""
        return offset + self._removed[bisect_right(self._seams, offset)]

    def stored_end(self, offset: int) -> int:
        """Return where a passage of the reading ends in the stored text."""
        return offset + self._removed[bisect_left(self._seams, offset)]

    def _remaining(self, sentences: Spans, clean: str) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        self.sentence_indexes, previous_end = [], 0
        for index, stored in enumerate(sentences):
            start, end = map(self._clean_offset, stored)
            piece = clean[start:end]
            if not any(map(str.isalnum, piece)):
                continue
            # The headlines in a hover card can end what is one sentence without them.
            if spans and start == previous_end and piece[0] in " ,’'.":
                spans[-1] = (spans[-1][0], start + len(piece.rstrip()))
            else:
                spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
                self.sentence_indexes.append(index)
            previous_end = end
        return spans

    def _clean_offset(self, offset: int) -> int:
        cuts = bisect_left(self._cuts, (offset,))
        overhang = max(self._cuts[cuts - 1][1] - offset, 0) if cuts else 0
        return offset - self._removed[cuts] + overhang
