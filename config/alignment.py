"""The settings of alignment: the limits on words, the length of a lead, and the window of days."""

from dataclasses import dataclass

from triptych.config.errors import TriptychError


@dataclass(frozen=True)
class AlignmentRules:
    """Which articles may align, and how. The defaults are those of Fan et al. (2019), Appendix B."""

    min_words: int = 200
    max_words: int = 1000
    lead_sentences: int = 5
    window_days: int = 3

    def __post_init__(self) -> None:
        if self.min_words > self.max_words:
            raise TriptychError(f"min_words ({self.min_words}) is above max_words ({self.max_words}). Change either.")


@dataclass(frozen=True)
class AlignmentMethod:
    """What decides, besides its articles, whether a month's alignment is still current."""

    method: str
    margin_days: int
    no_filter: bool
