"""The weights by which sentences are matched.

matching_labels.jsonl is model-labelled. A line is a triplet: a hash of each article's text, and for each ordered pair
of articles, where those sentences of the first begin whose main point the second reports too. Odd lines come from BASIL
(Fan et al. 2019), even ones from top-stories. The last twelve score the model, and the others fit it.
"""

import gzip
import hashlib
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from triptych.tasks.comparison.matching import LEAST_CHANCE, WEIGHTS_FILE, evidence
from triptych.tasks.comparison.reading import read

SHIPPED = WEIGHTS_FILE
LABELS = Path(__file__).with_name("matching_labels.jsonl")
SCORED = 12


def rebuild(data, destination):
    fit(split(data)[0], measure, destination)


def fit(sample, measure, destination):
    groups, found, labels = decisions(sample, measure)
    rows, model = np.column_stack(list(found.values())), make_pipeline(StandardScaler(), LogisticRegression(C=0.3))
    chances = cross_val_predict(model, rows, labels, groups=groups, cv=GroupKFold(6), method="predict_proba")[:, 1]
    show("Cross-validated", labels, chances >= LEAST_CHANCE)
    scaler, regression = model.fit(rows, labels)
    weights = regression.coef_[0] / scaler.scale_
    named = zip([*found, "intercept"], [*weights, regression.intercept_[0] - weights @ scaler.mean_], strict=True)
    destination.write_text(json.dumps({name: round(value, 2) for name, value in named}, indent=1) + "\n")


def measure(readings):
    return [found for _, found, _ in evidence(readings)]


def features(articles, measure=measure):
    for found in measure([read(article["text"]) for article in articles[:3]]):
        yield from (each.ravel() for each in found.values())


def split(folder):
    """Return the triplets to fit on, and those to score on."""
    sample = list(triplets(folder))
    return sample[:-SCORED], sample[-SCORED:]


def triplets(folder):
    texts = {}
    for name in ("basil", "top-stories"):
        with gzip.open(folder / f"{name}.jsonl.gz") as rows:
            for text in (json.loads(row)["text"] for row in rows):
                texts[hashlib.sha256(text.encode()).hexdigest()[:12]] = text
    for line in LABELS.read_text().splitlines():
        labelled = json.loads(line)
        yield [read(texts[key]) for key in labelled["articles"]], labelled["told"]


def decisions(sample, measure):
    """Return, for each sentence and other article: the triplet, each of the measures by name, and the label."""
    groups, found, labels = [], defaultdict(list), []
    for number, (readings, told) in enumerate(sample):
        for own, measures in enumerate(measure(readings)):
            starts = [start for start, _ in readings[own].sentences]
            is_told = np.column_stack([np.isin(starts, told[f"{own}{other}"]) for other in range(3) if other != own])
            groups += [number] * is_told.size
            labels += is_told.flat
            for name, values in measures.items():
                found[name] += np.broadcast_to(values, is_told.shape).flat
    return np.array(groups), {name: np.array(values, float) for name, values in found.items()}, np.array(labels)


def show(name, labels, guesses):
    precision, recall, f1, _ = precision_recall_fscore_support(labels, guesses, average="binary")
    print(f"{name}: precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.3f}, on {len(labels):,} decisions")
