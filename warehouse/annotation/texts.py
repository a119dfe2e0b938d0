"""Reads articles as they were when their triplet was approved. Spans' offsets refer to these texts."""

from collections.abc import Sequence
from dataclasses import dataclass

from triptych.config.errors import TriptychError
from triptych.warehouse.annotation.labels import Span
from triptych.warehouse.session import Session


@dataclass(frozen=True)
class FrozenText:
    position: int
    article_id: str
    url: str
    title: str
    text: str
    sentences: Sequence[tuple[int, int]]

    def sentence(self, index: int | None) -> str:
        """Returns a sentence by its index, or for None the title."""
        if index is None:
            return self.title
        if not 0 <= index < len(self.sentences):
            raise TriptychError(f"A span is in sentence {index}, which its article lacks. Correct the span.")
        return self.text[slice(*self.sentences[index])]

    def marked_by(self, span: Span) -> str:
        """Returns the words that a span marks."""
        sentence = self.sentence(span.sentence_index)
        if not 0 <= span.start_offset < span.end_offset <= len(sentence):
            raise TriptychError(
                f"A span from {span.start_offset} to {span.end_offset} does not fit its sentence, "
                f"“{sentence[:60]}”. Correct the span."
            )
        return sentence[span.start_offset : span.end_offset]


def frozen_texts(session: Session, decision_ids: Sequence[int]) -> dict[int, list[FrozenText]]:
    """Returns each approval's three articles, in the order of the panels."""
    texts: dict[int, list[FrozenText]] = {}
    for row in session.rows("annotation/texts", decision_ids=list(decision_ids)):
        sentences = list(zip(row["sentence_starts"], row["sentence_ends"], strict=True))
        text = FrozenText(row["position"], row["article_id"], row["url"], row["title"], row["text"], sentences)
        texts.setdefault(row["decision_id"], []).append(text)
    return texts
