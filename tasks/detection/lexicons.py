"""The paper's baselines for lexical bias: every word that an MPQA lexicon lists is marked."""

import json
from collections.abc import Sequence
from pathlib import Path

from triptych.tasks.detection.detector import Options, Prediction, Predictions, Training
from triptych.tasks.detection.mpqa import read_lexicon
from triptych.tasks.detection.stories import Sentence, Story
from triptych.tasks.detection.tokens import joined, tokens_in


class _LexiconDetector:
    version = "1"
    kind: str

    def __init__(self, options: Options) -> None:
        self.listed = read_lexicon(options.lexicon, self.kind) if options.lexicon else set()

    def fit(self, training: Training) -> None:
        """Do nothing, since the lexicon is all that it knows."""

    def predict(self, stories: Sequence[Story], sentences: Sequence[Sentence]) -> Predictions:
        """Mark every listed word."""
        return {sentence: {"lexical": self._mark(sentence.text)} for sentence in sentences}

    def save(self, folder: Path) -> None:
        """Write the listed words, so that the lexicon's file is no longer needed."""
        (folder / "words.json").write_text(json.dumps(sorted(self.listed)))

    def load(self, folder: Path) -> None:
        """Read the listed words."""
        self.listed = set(json.loads((folder / "words.json").read_text()))

    def _mark(self, text: str) -> Prediction:
        tokens = tokens_in(text)
        marked = [text[start:end].lower() in self.listed for start, end in tokens]
        return Prediction(sum(marked) / len(marked), any(marked), joined(tokens, marked))


class PolarityDetector(_LexiconDetector):
    """Marks the words that have a good or bad effect."""

    kind = "polarity"


class SubjectivityDetector(_LexiconDetector):
    """Marks the strongly subjective words."""

    kind = "subjectivity"
