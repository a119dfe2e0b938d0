"""Reads and checks a whole release, before anything of it is stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from triptych.config.errors import TriptychError, first_problem
from triptych.config.outlets import Outlet
from triptych.config.panels import panels_text
from triptych.config.study import StudySettings
from triptych.tasks.basil.annotations import AnnotationReader
from triptych.tasks.basil.body import Body
from triptych.tasks.basil.files import ArticleFiles, File, triplet_files
from triptych.tasks.basil.layouts import CombinedArticle, SplitAnnotations, SplitArticle
from triptych.tasks.sources.addresses import article_id, read_address
from triptych.warehouse.annotation.gold_import import GoldArticle
from triptych.warehouse.curation.decisions import FrozenArticle, Members
from triptych.warehouse.curation.descriptions import Description, MainEntity
from triptych.warehouse.panels import check_has_triplets

Content = CombinedArticle | SplitArticle


@dataclass
class Triplet:
    name: str
    """Of its first file."""
    credit: str
    description: Description
    leanings: dict[str, str]
    is_approved: bool
    articles: list[FrozenArticle] = field(default_factory=list)
    """In the order of the panels."""
    gold: list[GoldArticle] = field(default_factory=list)
    """Empty if it has not been annotated."""
    mended: int = 0

    @property
    def members(self) -> Members:
        """Returns the ids of the three articles."""
        return Members(*(article.article_id for article in self.articles))


def read_release(path: Path, study: StudySettings) -> list[Triplet]:
    """Read a release, with each triplet's articles in the order of the study's panels."""
    check_has_triplets(study.panels)
    with triplet_files(path) as groups:
        triplets = [_triplet(path, files, study) for files in groups]
    seen: dict[Members, Triplet] = {}
    for triplet in triplets:
        if (first := seen.setdefault(triplet.members, triplet)) is not triplet:
            raise TriptychError(
                f"{path} holds one triplet twice, as {first.name} and {triplet.name}. Name the folder of one release."
            )
    return triplets


def _triplet(path: Path, group: Sequence[ArticleFiles], study: StudySettings) -> Triplet:
    files, contents = zip(*_in_order_of(study, path, group), strict=True)
    outlets = {outlet.key: outlet for outlet in study.outlets}
    ids = [_id(content, outlets[content.source]) for content in contents]
    if len(set(ids)) < len(ids):
        raise TriptychError(f"{path}: two articles of the triplet of {files[0].article.name} have one url. Correct it.")
    leanings = {name: leaning for content in contents for name, leaning in content.triptych.leanings.items()}
    is_approved = all(content.triptych.is_approved for content in contents)
    triplet = Triplet(files[0].article.name, _credit(contents[0]), _description(contents, ids), leanings, is_approved)
    for each in zip(files, contents, ids, strict=True):
        _add_article(triplet, path, *each)
    if 0 < len(triplet.gold) < len(ids):
        lacking = next(each.article.name for each in files if not (each.annotations or each.is_combined))
        raise TriptychError(f"{path}: the annotations of {lacking} are missing. Get the whole release again.")
    return triplet


def _in_order_of(study: StudySettings, path: Path, group: Sequence[ArticleFiles]) -> list[tuple[ArticleFiles, Content]]:
    read: list[tuple[ArticleFiles, Content]] = []
    for files in group:
        with _blaming(path, files.article):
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


def _id(content: Content, outlet: Outlet) -> str:
    # From the address, because four uuids are the word "empty", and the zip has none.
    return content.triptych.article_id or article_id(read_address(content.url, outlet).normalised)


def _credit(content: Content) -> str:
    return content.triptych.approved_by or f"BASIL annotators {' and '.join(content.annotators)}".strip()


def _description(contents: Sequence[Content], ids: Sequence[str]) -> Description:
    """A triplet has one main event here, so of several wordings the commonest is taken."""
    events = Counter(content.main_event for content in contents if content.main_event)
    mentions: dict[str, list[str]] = {}
    for content, each in zip(contents, ids, strict=True):
        for name in dict.fromkeys(content.main_entities):
            mentions.setdefault(name, []).append(each)
    return Description(max(events, key=events.__getitem__, default=None), [MainEntity(*m) for m in mentions.items()])


def _add_article(triplet: Triplet, path: Path, files: ArticleFiles, content: Content, its_id: str) -> None:
    with _blaming(path, files.article):
        body = Body.of(content.body_paragraphs, content.triptych.gaps)
    triplet.articles.append(
        FrozenArticle(its_id, content.source, content.url, content.title, content.day, body.text, body.places)
    )
    names = [entity.name for entity in triplet.description.entities]
    reader = AnnotationReader(its_id, content.title, body.sentences, names)
    with _blaming(path, files.annotations or files.article):
        if isinstance(content, CombinedArticle):
            triplet.gold.append(reader.combined(content))
        elif files.annotations:
            triplet.gold.append(reader.split(SplitAnnotations.of(files.annotations)))
    triplet.mended += reader.mended


@contextmanager
def _blaming(path: Path, file: File) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else error
        raise TriptychError(
            f"{path}: {file.name} is not as BASIL's files are ({problem}). Correct it, or get the release again."
        ) from error
