"""Scores the matching of sentences on the triplets that played no part in its design.

python benchmarks/matching/score.py DATA_FOLDER [--refit]

labels.jsonl is model-labelled. A line is a triplet: a hash of each article's text, and for each ordered pair of
articles, where those sentences of the first begin whose main point the second reports too. Odd lines come from BASIL
(Fan et al. 2019), even ones from top-stories. The first half fits the model, and the second half scores it.
"""

import gzip
import hashlib
import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve, precision_recall_fscore_support
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from triptych.tasks.comparison.matching import EVIDENCE, LEAST_CHANCE, WEIGHTS_FILE, evidence, match
from triptych.tasks.comparison.reading import read


def triplets(folder):
    texts = {}
    for name in ("basil", "top-stories"):
        with gzip.open(folder / f"{name}.jsonl.gz") as rows:
            for text in (json.loads(row)["text"] for row in rows):
                texts[hashlib.sha256(text.encode()).hexdigest()[:12]] = text
    for line in Path(__file__).with_name("labels.jsonl").read_text().splitlines():
        labelled = json.loads(line)
        yield [read(texts[key]) for key in labelled["articles"]], labelled["told"]


def decisions(sample):
    """Return, for each sentence and other article: the triplet, the evidence, the label and the share quoted."""
    rows = [
        (number, row, start in told[f"{own}{other}"], share)
        for number, (readings, told) in enumerate(sample)
        for (own, other), found, _ in evidence(readings)
        for row, (start, _), share in zip(found, readings[own].sentences, readings[own].quoted_shares(), strict=True)
    ]
    return [np.array(column) for column in zip(*rows, strict=True)]


def refit(sample):
    groups, found, labels, _ = decisions(sample)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3))
    chances = cross_val_predict(model, found, labels, groups=groups, cv=GroupKFold(6), method="predict_proba")[:, 1]
    show("Cross-validated on the first half", labels, chances >= LEAST_CHANCE)
    scaler, regression = model.fit(found, labels)
    weights = regression.coef_[0] / scaler.scale_
    named = zip([*EVIDENCE, "intercept"], [*weights, regression.intercept_[0] - weights @ scaler.mean_], strict=True)
    WEIGHTS_FILE.write_text(json.dumps({name: round(value, 2) for name, value in named}, indent=1) + "\n")


def show(name, labels, guesses):
    precision, recall, f1, _ = precision_recall_fscore_support(labels, guesses, average="binary")
    print(f"{name}: precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.3f}, on {len(labels):,} decisions")


def score(fitting, scoring):
    _, found, labels, _ = decisions(fitting)
    precision, recall, thresholds = precision_recall_curve(labels, found[:, 0])
    least_cosine = thresholds[np.argmax((precision * recall / (precision + recall + 1e-9))[:-1])]
    _, found, labels, quoted = decisions(scoring)
    guesses = np.concatenate([each.is_told for readings, _ in scoring for each in match(readings).values()])
    show("The second half", labels, guesses)
    show("  sentences that are mostly quotation", labels[quoted > 0.5], guesses[quoted > 0.5])
    show("  other sentences", labels[quoted <= 0.5], guesses[quoted <= 0.5])
    show("  by the best cosine alone", labels, found[:, 0] >= least_cosine)
    alone = [
        (all(start not in told[f"{own}{other}"] for other in others), not any(row))
        for readings, told in scoring
        for matches in [match(readings)]
        for own, others in enumerate([(1, 2), (0, 2), (0, 1)])
        for (start, _), *row in zip(readings[own].sentences, *(matches[own, o].is_told for o in others), strict=True)
    ]
    show("  that a sentence is one outlet's alone", *np.array(alone).T)


if __name__ == "__main__":
    sample = list(triplets(Path(sys.argv[1])))
    first, second = sample[: len(sample) // 2], sample[len(sample) // 2 :]
    refit(first) if "--refit" in sys.argv else score(first, second)
