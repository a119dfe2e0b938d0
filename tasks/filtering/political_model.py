"""The political text model: its words, its score, and its file of plain arrays, which can run no code.

`political_training` fits it as a scikit-learn pipeline, all of which comes down to two numbers a word. Scoring applies
those with NumPy, since importing scikit-learn takes each worker as long as scoring thousands of articles.
"""

import hashlib
import math
from collections import Counter
from dataclasses import dataclass
from io import BytesIO
from itertools import repeat
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as CompressionError

import numpy as np
from numpy.typing import NDArray

from triptych.config.errors import TriptychError
from triptych.tasks.text.words import ascii_words

BUNDLED_MODEL = Path(__file__).with_name("political_model.npz")
# Users keep models of their own. One that was fitted to other words than `counted_words` gives needs another format.
FORMAT = 1
THRESHOLD = 0.5
TITLE_WEIGHT = 3
LEAD_WEIGHT = 3
LEAD_WORDS = 60
# Only the opening is read: it says what an article is about, and it bounds the time that one article takes.
CHARACTERS_READ = 5000


def counted_words(title: str, text: str) -> list[str]:
    """Return the words that the model reads. Those of the title and the lead are repeated, so that they count more."""
    body = ascii_words(text[:CHARACTERS_READ])
    return body + ascii_words(title[:CHARACTERS_READ]) * TITLE_WEIGHT + body[:LEAD_WORDS] * (LEAD_WEIGHT - 1)


@dataclass(frozen=True)
class PoliticalModel:
    """A logistic regression over TF-IDF vectors."""

    vocabulary: dict[str, int]
    """Each word's place in the two arrays."""
    idf: NDArray[np.float32]
    """Raised for the words that lean to one kind of article."""
    weights: NDArray[np.float32]
    intercept: float

    def score(self, title: str, text: str) -> float | None:
        """Return a score from 0 to 1, political above THRESHOLD, or None if the model knows none of the words."""
        counts = Counter(counted_words(title, text))
        columns = np.fromiter(map(self.vocabulary.get, counts, repeat(-1)), np.intp, len(counts))
        known = columns >= 0
        if not len(columns := columns[known]):
            return None
        vector = (1 + np.log(np.fromiter(counts.values(), np.float32, len(counts))[known])) * self.idf[columns]
        log_odds = float(vector / np.sqrt(vector @ vector) @ self.weights[columns]) + self.intercept
        return 0.5 + 0.5 * math.tanh(log_odds / 2)

    def version(self) -> str:
        """Return a fingerprint of the words and numbers."""
        words, intercept = " ".join(self.vocabulary).encode(), repr(self.intercept).encode()
        return hashlib.sha256(words + self.idf.tobytes() + self.weights.tobytes() + intercept).hexdigest()[:12]

    def save(self, destination: Path) -> None:
        """Write the model to a file, which is replaced only once the new one is whole."""
        from triptych.warehouse.scratch import replacing  # Workers load models, and import nothing of the warehouse.

        words = np.frombuffer(" ".join(self.vocabulary).encode(), np.uint8)
        try:
            with replacing(destination) as draft, draft.open("wb") as file:
                np.savez_compressed(
                    file, format=FORMAT, words=words, idf=self.idf, weights=self.weights, intercept=self.intercept
                )
        except OSError as error:
            raise TriptychError(
                f"Cannot write the model to {destination}: {error.strerror}. Choose another path."
            ) from error


def load_model(content: bytes) -> PoliticalModel:
    """Read a model from the bytes of its file."""
    try:
        with np.load(BytesIO(content), allow_pickle=False) as arrays:
            words, idf, weights = arrays["words"].tobytes().decode().split(), arrays["idf"], arrays["weights"]
            if arrays["format"] != FORMAT or not idf.shape == weights.shape == (len(words),):
                raise ValueError("another format")
            vocabulary = {word: column for column, word in enumerate(words)}
            return PoliticalModel(vocabulary, idf, weights, float(arrays["intercept"]))
    except (BadZipFile, CompressionError, EOFError, KeyError, OSError, TypeError, ValueError) as error:
        raise TriptychError(
            "The file given as politics_model is not a political model that this version can read. "
            "Make one with `triptych train-politics`, or give --politics-model bundled."
        ) from error
