"""The schemas of the JSON files in BASIL's three layouts. Other keys are ignored."""

from codecs import BOM_UTF8
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from triptych.tasks.basil.files import ReleaseFile
from triptych.tasks.basil.labels import AIMS, BIAS_TYPES, POLARITIES, SENTIMENTS, STANCES

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Sentiment = Annotated[str | None, SENTIMENTS.field]


class _JsonObject(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))

    @classmethod
    def of(cls, file: ReleaseFile) -> Self:
        return cls.model_validate_json(file.read().removeprefix(BOM_UTF8))


class SpanFields(_JsonObject):
    start: int
    end: int
    text: str = Field(validation_alias=AliasChoices("txt", "text"))
    bias: Annotated[str, BIAS_TYPES.field]
    target: Name
    polarity: Annotated[str, POLARITIES.field]
    aim: Annotated[str, AIMS.field]
    indirect_target_name: str | None = None
    indirect_ally_opponent_sentiment: Sentiment = None
    quote: bool
    speaker: str | None = None
    notes: str | None = None


class SpanWithId(SpanFields):
    id: str = Field(pattern=r"^(title|p[0-9]{1,9})(_[0-9]+)?$")

    @property
    def sentence_index(self) -> int | None:
        """Returns None for the title. pN is sentence N of the whole body, not paragraph N."""
        address = self.id.partition("_")[0]
        return None if address == "title" else int(address.removeprefix("p"))


class TriptychFields(_JsonObject):
    """What Triptych's own exports add to an article."""

    is_approved: bool = True
    """False in an export of candidates, which importing must not approve."""
    approved_by: Name | None = None
    article_id: str | None = Field(None, pattern="^[0-9a-f]{16}$")
    """Given only for an article without an address."""
    leanings: dict[str, Literal["liberal", "conservative", "neutral"]] = {}
    gaps: list[str] | None = None
    """What stands before each sentence and after the last, where that is not the usual space or line break."""


class _Article(_JsonObject):
    source: Annotated[Name, StringConstraints(to_lower=True)]
    url: Annotated[str, StringConstraints(strip_whitespace=True)]
    title: str
    day: Annotated[date | None, BeforeValidator(lambda written: written or None)] = Field(alias="date")
    main_event: str = ""
    main_entities: list[Name] = []
    annotators: list[Name] = []
    triptych: TriptychFields = TriptychFields()

    @model_validator(mode="after")
    def _is_identified(self) -> Self:
        if not (self.url or self.triptych.article_id):
            raise ValueError("its url is empty")
        return self


class SplitArticle(_Article):
    body_paragraphs: list[list[str]]


class SplitAnnotations(_JsonObject):
    article_level_annotations: dict[str, str | None] = {}
    phrase_level_annotations: list[SpanWithId]


class _Sentence(_JsonObject):
    sentence: str
    annotations: list[SpanFields] = []


class _ArticleAnnotations(_JsonObject):
    stance: Annotated[str | None, STANCES.field] = None
    author_sentiment: dict[str, Sentiment] = {}


class CombinedArticle(_Article):
    article_level_annotations: _ArticleAnnotations = _ArticleAnnotations()
    body: list[_Sentence]

    @property
    def body_paragraphs(self) -> list[list[str]]:
        """Returns each sentence as a paragraph, because this layout does not say where paragraphs end."""
        return [[each.sentence] for each in self.body]
