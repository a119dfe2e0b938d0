"""How the releases spell each label. The first spelling is release 2's, which exports use."""

from collections.abc import Mapping

from pydantic import BeforeValidator


class LabelSpellings:
    """Converts one kind of label between the warehouse's spelling and those of the releases."""

    def __init__(self, spellings: Mapping[str, tuple[str, ...]]) -> None:
        self.codes = {label: known[0] for label, known in spellings.items()}
        self.labels = {each: label for label, known in spellings.items() for each in (label, *known)}

    def read(self, written: object) -> str | None:
        """Returns the label that a release's spelling stands for, or None for a blank."""
        spelling = "" if written is None else str(written).strip().lower()
        if spelling and spelling not in self.labels:
            raise ValueError(f"“{spelling[:40]}” is none of {', '.join(self.codes.values())}")
        return self.labels.get(spelling)

    def write(self, label: str | None) -> str:
        """Returns a label as release 2 spells it."""
        return self.codes[label] if label else ""

    @property
    def field(self) -> BeforeValidator:
        """Returns a validator that reads a field with these spellings."""
        return BeforeValidator(self.read)


BIAS_TYPES = LabelSpellings({"lexical": ("lex",), "informational": ("inf",)})
POLARITIES = LabelSpellings({"positive": ("pos",), "negative": ("neg",)})
# Release 1's notes allow degrees that its files never use.
SENTIMENTS = LabelSpellings(
    {
        "positive": ("pos", "slightly positive", "strongly positive"),
        "neutral": ("neu",),
        "negative": ("neg", "slightly negative", "strongly negative"),
    }
)
AIMS = LabelSpellings(
    {
        "direct": ("dir",),
        "indirect_ally": ("ind_pro", "indirect (ally)"),
        "indirect_opponent": ("ind_anti", "indirect (opponent)"),
        "indirect_general": ("ind_general", "indirect (general)"),
    }
)
STANCES = LabelSpellings({"left": ("left", "liberal"), "center": ("center",), "right": ("right", "conservative")})
FEELINGS = LabelSpellings(
    {
        "strongly_negative": ("str-neg",),
        "slightly_negative": ("sli-neg",),
        "neutral": ("neu",),
        "slightly_positive": ("sli-pos",),
        "strongly_positive": ("str-pos",),
    }
)
UNNAMED_SPEAKERS = LabelSpellings(
    {
        "other_pro": ("other_pro", "other (pro-target)"),
        "other_anti": ("other_anti", "other (anti-target)"),
        "other_neutral": ("other_neutral", "other (neutral)"),
    }
)

MAIN_EVENT = "main_event"
AUTHOR_FEELING = "author_feeling_"
PRIOR_FEELING = "you_feeling_"


def underscored(name: str) -> str:
    """Spells a name as the releases do in keys and targets."""
    return name.replace(" ", "_")
