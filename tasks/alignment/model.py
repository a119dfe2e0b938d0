"""The fitted numbers behind events and `confidence`. `make models` rebuilds them."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from triptych.tasks.alignment.arrays import Floats
from triptych.tasks.alignment.evidence import Evidence
from triptych.tasks.alignment.window import WEIGHTS_FILE

Weights = dict[str, float]
"""A logistic regression: its `intercept`, and a weight for each measure of the evidence."""


@dataclass(frozen=True)
class Model:
    """The weights of words' traits in story vectors, and three regressions that each build on the one before."""

    trait_weights: dict[str, float]
    pair_alone: Weights
    pair_in_context: Weights
    triplet: Weights


def log_odds(weights: Weights, evidence: Evidence) -> Floats:
    """Weigh the evidence."""
    return np.asarray(weights["intercept"] + sum(weights[name] * values for name, values in evidence.items()), float)


def chance(odds: Floats) -> Floats:
    """Turn log odds into a probability."""
    return np.asarray(np.exp(-np.logaddexp(0, -odds)))


@cache
def shipped_model() -> Model:
    """Load the weights that come with Triptych."""
    return Model(**json.loads(WEIGHTS_FILE.read_bytes()))
