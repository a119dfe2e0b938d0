"""The weights by which sentences are matched.

matching_labels.jsonl is model-labelled. A line is a triplet: a hash of each article's text, and for each ordered pair
of articles, where those sentences of the first begin whose main point the second reports too. Odd lines come from BASIL
(Fan et al. 2019), even ones from top-stories. The first half fits the model, and the second half scores it.
"""

import gzip
import hashlib
import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from triptych.tasks.comparison.matching import EVIDENCE, LEAST_CHANCE, WEIGHTS_FILE, evidence
from triptych.tasks.comparison.reading import read

SHIPPED = WEIGHTS_FILE
LABELS = Path(__file__).with_name("matching_labels.jsonl")


def rebuild(data, destination):
    groups, found, labels, _ = decisions(halves(data)[0])
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.3))
    chances = cross_val_predict(model, found, labels, groups=groups, cv=GroupKFold(6), method="predict_proba")[:, 1]
    show("Cross-validated on the first half", labels, chances >= LEAST_CHANCE)
    scaler, regression = model.fit(found, labels)
    weights = regression.coef_[0] / scaler.scale_
    named = zip([*EVIDENCE, "intercept"], [*weights, regression.intercept_[0] - weights @ scaler.mean_], strict=True)
    destination.write_text(json.dumps({name: round(value, 2) for name, value in named}, indent=1) + "\n")


def features(articles):
    for _, found, _ in evidence([read(article["text"]) for article in articles[:3]]):
        for by_sentence in found.transpose(1, 2, 0):
            yield from by_sentence


def halves(folder):
    """Return the triplets to fit on, and those to score on."""
    sample = list(triplets(folder))
    return sample[: len(sample) // 2], sample[len(sample) // 2 :]


def triplets(folder):
    texts = {}
    for name in ("basil", "top-stories"):
        with gzip.open(folder / f"{name}.jsonl.gz") as rows:
            for text in (json.loads(row)["text"] for row in rows):
                texts[hashlib.sha256(text.encode()).hexdigest()[:12]] = text
    for line in LABELS.read_text().splitlines():
        labelled = json.loads(line)
        yield [read(texts[key]) for key in labelled["articles"]], labelled["told"]


def decisions(sample):
    """Return, for each sentence and other article: the triplet, the evidence, the label and the share quoted."""
    rows = [
        (number, row, start in told[f"{own}{other}"], share)
        for number, (readings, told) in enumerate(sample)
        for own, (others, found, _) in enumerate(evidence(readings))
        for other, rows in zip(others, found.swapaxes(0, 1), strict=True)
        for row, (start, _), share in zip(rows, readings[own].sentences, readings[own].quoted_shares(), strict=True)
    ]
    return [np.array(column) for column in zip(*rows, strict=True)]


def show(name, labels, guesses):
    precision, recall, f1, _ = precision_recall_fscore_support(labels, guesses, average="binary")
    print(f"{name}: precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.3f}, on {len(labels):,} decisions")
