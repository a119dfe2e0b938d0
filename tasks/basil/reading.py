"""Reads and checks a whole release, with its annotations, before any of it is stored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from triptych.config.errors import TriptychError, first_problem
from triptych.config.outlets import Outlet
from triptych.config.panels import panels_text
from triptych.config.study import StudySettings
from triptych.tasks.addresses.address import article_id, read_address
from triptych.tasks.basil import labels
from triptych.tasks.basil.body import Body
from triptych.tasks.basil.files import ArticleFiles, ReleaseFile, triplet_files
from triptych.tasks.basil.labels import FEELINGS, SENTIMENTS, STANCES, UNNAMED_SPEAKERS, LabelSpellings
from triptych.tasks.basil.schemas import CombinedArticle, SpanFields, SplitAnnotations, SplitArticle
from triptych.warehouse.annotation.gold_import import GoldArticle
from triptych.warehouse.annotation.labels import Span
from triptych.warehouse.curation.decisions import FrozenArticle, Members
from triptych.warehouse.curation.descriptions import Description, MainEntity
from triptych.warehouse.panels import check_has_triplets

ArticleContent = CombinedArticle | SplitArticle


@dataclass
class ReleaseTriplet:
    """A triplet as a release gives it."""

    name: str
    """The name of its first file."""
    credit: str
    description: Description
    leanings: dict[str, str]
    is_approved: bool
    articles: list[FrozenArticle] = field(default_factory=list)
    """In the order of the panels."""
    gold: list[GoldArticle] = field(default_factory=list)
    """Empty if it has not been annotated."""
    corrected_spans: int = 0
    """How many spans had offsets that disagreed with their text."""

    @property
    def members(self) -> Members:
        """Returns the ids of the three articles."""
        return Members(*(article.article_id for article in self.articles))


def read_release(path: Path, study: StudySettings) -> list[ReleaseTriplet]:
    """Read a release, with each triplet's articles in the order of the study's panels."""
    check_has_triplets(study.panels)
    with triplet_files(path) as groups:
        triplets = [_triplet(path, files, study) for files in groups]
    seen: dict[Members, ReleaseTriplet] = {}
    for triplet in triplets:
        if (first := seen.setdefault(triplet.members, triplet)) is not triplet:
            raise TriptychError(
                f"{path} holds one triplet twice, as {first.name} and {triplet.name}. Name the folder of one release."
            )
    return triplets


def _triplet(path: Path, group: Sequence[ArticleFiles], study: StudySettings) -> ReleaseTriplet:
    files, contents = zip(*_read_in_panel_order(study, path, group), strict=True)
    outlets = {outlet.key: outlet for outlet in study.outlets}
    ids = [_id(content, outlets[content.source]) for content in contents]
    if len(set(ids)) < len(ids):
        raise TriptychError(f"{path}: two articles of the triplet of {files[0].article.name} have one url. Correct it.")
    leanings = {name: leaning for content in contents for name, leaning in content.triptych.leanings.items()}
    is_approved = all(content.triptych.is_approved for content in contents)
    triplet = ReleaseTriplet(
        files[0].article.name, _credit(contents[0]), _description(contents, ids), leanings, is_approved
    )
    for each in zip(files, contents, ids, strict=True):
        _add_article(triplet, path, *each)
    if 0 < len(triplet.gold) < len(ids):
        lacking = next(each.article.name for each in files if not (each.annotations or each.is_combined))
        raise TriptychError(f"{path}: the annotations of {lacking} are missing. Get the whole release again.")
    return triplet


def _read_in_panel_order(
    study: StudySettings, path: Path, group: Sequence[ArticleFiles]
) -> list[tuple[ArticleFiles, ArticleContent]]:
    read: list[tuple[ArticleFiles, ArticleContent]] = []
    for files in group:
        with _reporting_errors_in(path, files.article):
            read.append((files, (CombinedArticle if files.is_combined else SplitArticle).of(files.article)))
    positions = {key: position for position, panel in enumerate(study.panels) for key in panel.outlets}
    sources = sorted(content.source for _, content in read)
    if sorted(positions.get(source, -1) for source in sources) == [0, 1, 2]:
        return sorted(read, key=lambda each: positions[each[1].source])
    advice = (
        "Import it into a new data folder (--data-dir) with --panels that have one of them each."
        if len(set(sources)) == len(sources) == 3
        else "Get the whole release again."
    )
    raise TriptychError(
        f"{path}: the triplet of {group[0].article.name} is of {', '.join(sources)}, "
        f"not {panels_text(study.panels).replace(',', ', ')}. {advice}"
    )


def _id(content: ArticleContent, outlet: Outlet) -> str:
    # From the address, because four uuids are the word "empty", and the zip has none.
    return content.triptych.article_id or article_id(read_address(content.url, outlet).normalised)


def _credit(content: ArticleContent) -> str:
    return content.triptych.approved_by or f"BASIL annotators {' and '.join(content.annotators)}".strip()


def _description(contents: Sequence[ArticleContent], ids: Sequence[str]) -> Description:
    """Returns a triplet's entities and its one main event, which is the commonest wording among its articles."""
    events = Counter(content.main_event for content in contents if content.main_event)
    mentions: dict[str, list[str]] = {}
    for content, each in zip(contents, ids, strict=True):
        for name in dict.fromkeys(content.main_entities):
            mentions.setdefault(name, []).append(each)
    return Description(max(events, key=events.__getitem__, default=None), [MainEntity(*m) for m in mentions.items()])


def _add_article(
    triplet: ReleaseTriplet, path: Path, files: ArticleFiles, content: ArticleContent, own_id: str
) -> None:
    with _reporting_errors_in(path, files.article):
        body = Body.of(content.body_paragraphs, content.triptych.gaps)
    triplet.articles.append(
        FrozenArticle(own_id, content.source, content.url, content.title, content.day, body.text, body.offsets)
    )
    names = [entity.name for entity in triplet.description.entities]
    reader = _AnnotationReader(own_id, content.title, body.sentences, names)
    with _reporting_errors_in(path, files.annotations or files.article):
        if isinstance(content, CombinedArticle):
            triplet.gold.append(reader.combined(content))
        elif files.annotations:
            triplet.gold.append(reader.split(SplitAnnotations.of(files.annotations)))
    triplet.corrected_spans += reader.corrected_spans


@contextmanager
def _reporting_errors_in(path: Path, file: ReleaseFile) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else error
        raise TriptychError(
            f"{path}: {file.name} is not as BASIL's files are ({problem}). Correct it, or get the release again."
        ) from error


class _AnnotationReader:
    """Converts one article's annotations to the warehouse's labels, and corrects their offsets."""

    def __init__(self, article_id: str, title: str, sentences: Sequence[str], entities: Iterable[str]) -> None:
        self.article_id = article_id
        self.corrected_spans = 0
        self._sentences: dict[int | None, str] = {None: title, **dict(enumerate(sentences))}
        self._entities = {labels.underscored(name): name for name in entities}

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
        event_polarity = SENTIMENTS.read(answers.pop(labels.AUTHOR_FEELING + labels.MAIN_EVENT, None))
        return GoldArticle(
            self.article_id,
            [self._span(span.sentence_index, span) for span in file.phrase_level_annotations],
            STANCES.read(answers.get("relative_stance")),
            event_polarity,
            self._feelings(answers, labels.AUTHOR_FEELING, SENTIMENTS),
            self._feelings(answers, labels.PRIOR_FEELING, FEELINGS),
            answers.get("notes") or None,
        )

    def _feelings(self, answers: Mapping[str, str | None], prefix: str, words: LabelSpellings) -> dict[str, str]:
        return {
            self._name(key.removeprefix(prefix)): feeling
            for key, written in answers.items()
            if key.startswith(prefix) and (feeling := words.read(written))
        }

    def _name(self, written: str) -> str:
        return self._entities.get(written) or written.replace("_", " ")

    def _span(self, index: int | None, span: SpanFields) -> Span:
        if index not in self._sentences:
            raise ValueError(f"a span is in sentence {index}, which the article lacks")
        start, end = corrected_offsets(self._sentences[index], span.start, span.end, span.text)
        self.corrected_spans += self._sentences[index][span.start : span.end] != span.text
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


def corrected_offsets(sentence: str, start: int, end: int, text: str) -> tuple[int, int]:
    """Returns a span's offsets. If they disagree with its text, it searches for the stripped text."""
    if 0 <= start < end <= len(sentence) and sentence[start:end] == text:
        return start, end
    words = text.strip()
    if words and start >= 0 and sentence.startswith(words, start):
        return start, start + len(words)
    if words and sentence.count(words) == 1:
        return sentence.index(words), sentence.index(words) + len(words)
    raise ValueError(f"the span “{text[:40]}” is not at {start}–{end}, nor at just one other place in its sentence")
