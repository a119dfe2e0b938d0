"""The text model: a weight for each word, kept in a file of plain arrays that can run no code."""

import math
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as CompressionError

import numpy as np
from numpy.typing import NDArray

from triptych.config.errors import TriptychError
from triptych.tasks.filtering.political_features import Vocabulary

BUNDLED_MODEL = Path(__file__).with_name("political_model.npz")
# Raise this whenever the features change: weights fitted to other features would give wrong answers quietly.
FORMAT = 1
THRESHOLD = 0.5


@dataclass(frozen=True)
class PoliticalModel:
    vocabulary: Vocabulary
    weights: NDArray[np.float32]
    intercept: float

    def score(self, title: str, text: str) -> float | None:
        """Return a score from 0 to 1, political above THRESHOLD, or None if the model knows none of the words."""
        columns, values = self.vocabulary.vectorise(title, text)
        if not len(columns):
            return None
        return 0.5 + 0.5 * math.tanh((float(values @ self.weights[columns]) + self.intercept) / 2)

    def save(self, destination: Path) -> None:
        """Write the model to a file, which is replaced only once the new one is whole."""
        draft = destination.with_name(f"{destination.name}.part")
        words = np.frombuffer(b" ".join(self.vocabulary.columns), np.uint8)
        try:
            destination.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                np.savez_compressed(
                    file,
                    format=FORMAT,
                    words=words,
                    idf=self.vocabulary.idf,
                    weights=self.weights,
                    intercept=self.intercept,
                )
            draft.replace(destination)
        except OSError as error:
            if draft.is_file():
                draft.unlink()
            raise TriptychError(
                f"Cannot write the model to {destination}: {error.strerror}. Choose another path."
            ) from error


def load_model(content: bytes) -> PoliticalModel:
    """Read a model from the bytes of its file."""
    try:
        with np.load(BytesIO(content), allow_pickle=False) as arrays:
            words, idf, weights = arrays["words"].tobytes().split(), arrays["idf"], arrays["weights"]
            if arrays["format"] != FORMAT or not idf.shape == weights.shape == (len(words),):
                raise ValueError("another format")
            return PoliticalModel(Vocabulary(words, idf), weights, float(arrays["intercept"]))
    except (BadZipFile, CompressionError, EOFError, KeyError, OSError, TypeError, ValueError) as error:
        raise TriptychError(
            "The file given as politics_model is not a political model that this version can read. "
            "Make one with `triptych train-politics`, or give --politics-model bundled."
        ) from error
