"""Chooses the score above which a model calls a sentence or a token biased."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import hmean
from sklearn.metrics import precision_recall_curve


def best_threshold(scores: Sequence[float], truths: Sequence[bool]) -> tuple[float, float]:
    """Return the threshold with the highest F1, and that F1 from 0 to 1. It lies halfway between two scores."""
    if not any(truths):
        return 0.5, 0.0
    precisions, recalls, lowest_taken = precision_recall_curve(truths, scores)
    f1s = hmean([precisions, recalls])[:-1]
    best = np.flatnonzero(f1s == f1s.max())[-1]
    return float(lowest_taken[best] + (lowest_taken[best - 1] if best else 0)) / 2, float(f1s[best])
