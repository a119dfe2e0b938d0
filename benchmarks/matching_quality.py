"""Scores the matching of sentences on the labelled triplets that played no part in its design.

python benchmarks/matching_quality.py DATA_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from models.matching import decisions, show, split
from sklearn.metrics import f1_score, precision_recall_curve

from triptych.tasks.comparison.matching import LEAST_CHANCE, evidence, match
from triptych.tasks.comparison.overlap import EventWords


def measure(readings):
    each_report = zip(readings, match(readings), evidence(readings), EventWords(readings).overlaps(), strict=True)
    for reading, matches, (_, found, _), overlap in each_report:
        yield {
            "is_told": matches.is_told,
            "overlap": overlap.chances(),
            "cosine": overlap.evidence["cosine"],
            "lacking": found["names_lacking"] + found["quotation_lacking"],
            "quoted": reading.quoted_shares()[:, None],
        }


def score(fitting, scoring):
    _, found, labels = decisions(fitting, measure)
    precision, recall, thresholds = precision_recall_curve(labels, found["cosine"])
    least_cosine = thresholds[np.argmax((precision * recall / (precision + recall + 1e-9))[:-1])]
    groups, found, labels = decisions(scoring, measure)
    guesses, is_quoted = found["is_told"] > 0, found["quoted"] > 0.5
    by_overlap = found["overlap"] >= LEAST_CHANCE
    show("Another given article tells this sentence", labels, guesses)
    show("  sentences that are mostly quotation", labels[is_quoted], guesses[is_quoted])
    show("  other sentences", labels[~is_quoted], guesses[~is_quoted])
    show("  by the overlap of words alone", labels, by_overlap)
    show("  by the best cosine alone", labels, found["cosine"] >= least_cosine)
    low, high = interval(groups, labels, guesses)
    print(f"  95% interval of the first F1, by a bootstrap over triplets: {low:.2f} to {high:.2f}")
    is_exclusive = ~labels & (found["lacking"] > 0)
    print(
        f"Of {is_exclusive.sum()} untold sentences with a name, number or quotation that the other lacks, "
        f"{guesses[is_exclusive].sum()} count as told; {by_overlap[is_exclusive].sum()} by overlap"
    )
    by_sentence = np.array([labels, guesses]).reshape(2, -1, 2)
    show("This sentence is one outlet's alone", *~by_sentence.any(2))
    show("This sentence is in all three", *by_sentence.all(2))


def interval(groups, labels, guesses):
    count = groups.max() + 1
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, 1000)
    return np.percentile([f1_score(labels, guesses, sample_weight=draw[groups]) for draw in draws], [2.5, 97.5])


if __name__ == "__main__":
    score(*split(Path(sys.argv[1])))
