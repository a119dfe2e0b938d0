"""Runs the shipped tone model, which docs/methods/tone.md describes."""

import json
import os
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer

from triptych.tasks.arrays import Floats
from triptych.tasks.tone.masking import NamedTarget, encode, mask

SHIPPED_FOLDER = Path(__file__).parent
WEIGHTS = "weights.onnx"
VOCABULARY = "vocabulary.json"
"""The tokenizer and the ordinary words. It also holds a hash of the weights, so that `code_revision` sees new ones."""


class ToneModel:
    """Judges the tone of a sentence toward one person, with every name hidden."""

    def __init__(self, folder: Path) -> None:
        # ONNX Runtime reports to its makers unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Each core has a worker of its own.
        self._session = onnxruntime.InferenceSession(folder / WEIGHTS, options, ["CPUExecutionProvider"])
        vocabulary = json.loads((folder / VOCABULARY).read_bytes())
        self._tokenizer = Tokenizer.from_str(json.dumps(vocabulary["tokenizer"]))
        self._ordinary_words = frozenset(vocabulary["ordinary_words"])
        self._remembered = lru_cache(10_000)(self._run)  # Outlets print the same quotations and agency copy.

    def tokens(self, target: NamedTarget) -> list[int]:
        """Return all that the model sees of a sentence."""
        return encode(mask(target, self._ordinary_words), self._tokenizer)

    def chances(self, target: NamedTarget) -> Floats:
        """Return the chances of a negative, a neutral and a positive tone."""
        return self._remembered(*self.tokens(target))

    def _run(self, *tokens: int) -> Floats:
        # Sentences go one at a time, because 8-bit rounding in a batch would make a result depend on its neighbours.
        (scores,) = self._session.run(None, {"tokens": np.array([tokens], np.int64)})
        return np.asarray(softmax(scores[0]))


@cache
def shipped_model() -> ToneModel:
    """Load the model once in each process."""
    return ToneModel(SHIPPED_FOLDER)
