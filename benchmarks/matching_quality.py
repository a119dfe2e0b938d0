"""Scores the matching of sentences on the labelled triplets that played no part in its design.

python benchmarks/matching_quality.py DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from models.matching import decisions, halves, show
from sklearn.metrics import precision_recall_curve

from triptych.tasks.comparison.matching import match


def score(fitting, scoring):
    _, found, labels, _ = decisions(fitting)
    precision, recall, thresholds = precision_recall_curve(labels, found[:, 0])
    least_cosine = thresholds[np.argmax((precision * recall / (precision + recall + 1e-9))[:-1])]
    _, found, labels, quoted = decisions(scoring)
    guesses = np.concatenate([each.is_told.T.ravel() for readings, _ in scoring for each in match(readings)])
    show("The second half", labels, guesses)
    show("  sentences that are mostly quotation", labels[quoted > 0.5], guesses[quoted > 0.5])
    show("  other sentences", labels[quoted <= 0.5], guesses[quoted <= 0.5])
    show("  by the best cosine alone", labels, found[:, 0] >= least_cosine)
    alone = [
        (all(start not in told[f"{own}{other}"] for other in matches.others), not any(row))
        for readings, told in scoring
        for own, matches in enumerate(match(readings))
        for (start, _), row in zip(readings[own].sentences, matches.is_told, strict=True)
    ]
    show("  that a sentence is one outlet's alone", *np.array(alone).T)


if __name__ == "__main__":
    score(*halves(Path(sys.argv[1])))
