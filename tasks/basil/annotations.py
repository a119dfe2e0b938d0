"""Translates one article's annotations into the warehouse's terms, and mends their offsets."""

from collections.abc import Iterable, Mapping, Sequence

from triptych.tasks.basil import vocabulary
from triptych.tasks.basil.layouts import CombinedArticle, SplitAnnotations, WrittenSpan
from triptych.tasks.basil.vocabulary import FEELINGS, SENTIMENTS, STANCES, UNNAMED_SPEAKERS, Vocabulary
from triptych.warehouse.annotation.gold_import import GoldArticle
from triptych.warehouse.annotation.labels import Span


class AnnotationReader:
    def __init__(self, article_id: str, title: str, sentences: Sequence[str], entities: Iterable[str]) -> None:
        self.article_id = article_id
        self.mended = 0
        self._sentences: dict[int | None, str] = {None: title, **dict(enumerate(sentences))}
        self._entities = {vocabulary.underscored(name): name for name in entities}

    def combined(self, file: CombinedArticle) -> GoldArticle:
        """Reads the annotations of a file that holds the article too, as in release 1's zip."""
        answers = file.article_level_annotations
        feelings = {name: feeling for name, feeling in answers.author_sentiment.items() if feeling}
        event_polarity = feelings.pop("main-event", None)
        spans = [self._span(index, span) for index, each in enumerate(file.body) for span in each.annotations]
        return GoldArticle(self.article_id, spans, answers.stance, event_polarity, feelings)

    def split(self, file: SplitAnnotations) -> GoldArticle:
        """Reads a file of annotations alone, as in release 2."""
        answers = dict(file.article_level_annotations)
        event_polarity = SENTIMENTS.read(answers.pop(vocabulary.AUTHOR_FEELING + vocabulary.MAIN_EVENT, None))
        return GoldArticle(
            self.article_id,
            [self._span(span.sentence_index, span) for span in file.phrase_level_annotations],
            STANCES.read(answers.get("relative_stance")),
            event_polarity,
            self._feelings(answers, vocabulary.AUTHOR_FEELING, SENTIMENTS),
            self._feelings(answers, vocabulary.PRIOR_FEELING, FEELINGS),
            answers.get("notes") or None,
        )

    def _feelings(self, answers: Mapping[str, str | None], prefix: str, words: Vocabulary) -> dict[str, str]:
        return {
            self._name(key.removeprefix(prefix)): feeling
            for key, written in answers.items()
            if key.startswith(prefix) and (feeling := words.read(written))
        }

    def _name(self, written: str) -> str:
        return self._entities.get(written) or written.replace("_", " ")

    def _span(self, index: int | None, span: WrittenSpan) -> Span:
        if index not in self._sentences:
            raise ValueError(f"a span is in sentence {index}, which the article lacks")
        start, end = mended_offsets(self._sentences[index], span.start, span.end, span.text)
        self.mended += self._sentences[index][span.start : span.end] != span.text
        speaker = span.speaker or ""
        return Span(
            sentence_index=index,
            start_offset=start,
            end_offset=end,
            bias_type=span.bias,
            target=self._name(span.target),
            polarity=span.polarity,
            aim=span.aim,
            intermediary=span.indirect_target_name or None,
            intermediary_sentiment=span.indirect_ally_opponent_sentiment,
            is_quote=span.quote,
            speaker=UNNAMED_SPEAKERS.labels.get(speaker.lower()) or self._name(speaker) or None,
            notes=span.notes or None,
        )


def mended_offsets(sentence: str, start: int, end: int, text: str) -> tuple[int, int]:
    """Returns a span's offsets. If they disagree with its text, the text is believed, without the space around it."""
    if 0 <= start < end <= len(sentence) and sentence[start:end] == text:
        return start, end
    words = text.strip()
    if words and start >= 0 and sentence.startswith(words, start):
        return start, start + len(words)
    if words and sentence.count(words) == 1:
        return sentence.index(words), sentence.index(words) + len(words)
    raise ValueError(f"the span “{text[:40]}” is not at {start}–{end}, nor at just one other place in its sentence")
