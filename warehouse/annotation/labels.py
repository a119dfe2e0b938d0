"""The annotation scheme: the labels of a span, and the questions about an article."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from triptych.config.errors import TriptychError

BiasType = Literal["lexical", "informational"]
Polarity = Literal["positive", "negative"]
Sentiment = Literal["negative", "neutral", "positive"]
Aim = Literal["direct", "indirect_ally", "indirect_opponent", "indirect_general"]
Stance = Literal["left", "center", "right"]
Feeling = Literal["strongly_negative", "slightly_negative", "neutral", "slightly_positive", "strongly_positive"]

OTHER_SPEAKERS = ("other_neutral", "other_pro", "other_anti")
CHOICES: dict[str, tuple[str, ...]] = {
    "prior": get_args(Feeling),
    "polarity": get_args(Sentiment),
    "stance": get_args(Stance),
}


@dataclass(frozen=True, kw_only=True)
class Span:
    """Biased words within one sentence, and their labels."""

    sentence_index: int | None
    """From 0. None is the title."""
    start_offset: int
    end_offset: int
    """Code points within the sentence, the end excluded."""
    bias_type: str
    target: str
    polarity: str
    aim: str = "direct"
    intermediary: str | None = None
    intermediary_sentiment: str | None = None
    is_quote: bool = False
    speaker: str | None = None
    """A name, or one of OTHER_SPEAKERS."""
    notes: str | None = None

    def __post_init__(self) -> None:
        check_choice("bias type", self.bias_type, get_args(BiasType))
        check_choice("polarity", self.polarity, get_args(Polarity))
        check_choice("aim", self.aim, get_args(Aim))
        check_choice("sentiment", self.intermediary_sentiment, get_args(Sentiment))


class Question(NamedTuple):
    """Identifies an answer on a sheet."""

    kind: str
    """prior, polarity, stance, notes or ruling."""
    position: int | None = None
    """Of the article. None asks about the whole triplet."""
    subject: str | None = None
    """An entity; a polarity without one is toward the main event. Of a ruling, an annotator's span."""


def check_choice(what: str, given: str | None, choices: tuple[str, ...]) -> None:
    """Refuses a label that is none of the choices."""
    if given is not None and given not in choices:
        raise TriptychError(f"“{given}” is no {what}. Use one of {', '.join(choices)}.")
