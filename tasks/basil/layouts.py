"""What the JSON files of the three layouts hold. Keys that Triptych has no use for are passed over."""

from codecs import BOM_UTF8
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from triptych.tasks.basil.files import File
from triptych.tasks.basil.vocabulary import AIMS, BIAS_TYPES, POLARITIES, SENTIMENTS, STANCES

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Sentiment = Annotated[str | None, SENTIMENTS.field]


class _Content(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: name.replace("_", "-"))

    @classmethod
    def of(cls, file: File) -> Self:
        return cls.model_validate_json(file.read().removeprefix(BOM_UTF8))


class WrittenSpan(_Content):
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


class AddressedSpan(WrittenSpan):
    id: str = Field(pattern=r"^(title|p[0-9]{1,9})(_[0-9]+)?$")

    @property
    def sentence_index(self) -> int | None:
        """pN is sentence N of the whole body, not paragraph N."""
        address = self.id.partition("_")[0]
        return None if address == "title" else int(address.removeprefix("p"))


class Extras(_Content):
    """What Triptych's own exports add to an article."""

    is_approved: bool = True
    """False in an export of candidates, which importing must not approve."""
    approved_by: Name | None = None
    article_id: str | None = Field(None, pattern="^[0-9a-f]{16}$")
    """That of an article without an address."""
    leanings: dict[str, Literal["liberal", "conservative", "neutral"]] = {}
    gaps: list[str] | None = None
    """What stands before each sentence and after the last, where that is not the usual space or line break."""


class _Article(_Content):
    source: Annotated[Name, StringConstraints(to_lower=True)]
    url: Annotated[str, StringConstraints(strip_whitespace=True)]
    title: str
    day: Annotated[date | None, BeforeValidator(lambda written: written or None)] = Field(alias="date")
    main_event: str = ""
    main_entities: list[Name] = []
    annotators: list[Name] = []
    triptych: Extras = Extras()

    @model_validator(mode="after")
    def _is_identified(self) -> Self:
        if not (self.url or self.triptych.article_id):
            raise ValueError("its url is empty")
        return self


class SplitArticle(_Article):
    body_paragraphs: list[list[str]]


class SplitAnnotations(_Content):
    article_level_annotations: dict[str, str | None] = {}
    phrase_level_annotations: list[AddressedSpan]


class _Sentence(_Content):
    sentence: str
    annotations: list[WrittenSpan] = []


class _Answers(_Content):
    stance: Annotated[str | None, STANCES.field] = None
    author_sentiment: dict[str, Sentiment] = {}


class CombinedArticle(_Article):
    article_level_annotations: _Answers = _Answers()
    body: list[_Sentence]

    @property
    def body_paragraphs(self) -> list[list[str]]:
        """Returns each sentence as a paragraph, because this layout does not say where paragraphs end."""
        return [[each.sentence] for each in self.body]
