"""The chance that two pages report one event, by which fetches are ordered. It is fitted on November's pages."""

import json
import random
from datetime import date, timedelta

import numpy as np
import pyarrow as pa
from fetch_order.newsstand import PANELS, pages_of
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from triptych.config.outlets import load_outlet
from triptych.tasks.alignment.arrays import pair_dots
from triptych.tasks.sources.addresses import read_address
from triptych.tasks.sources.common_crawl.cc_main.priority import read_pages
from triptych.tasks.sources.common_crawl.cc_main.same_event import EVIDENCE, WEIGHTS_FILE

SHIPPED = WEIGHTS_FILE
SHARE_FETCHED = 0.15
POSITIONS = {key: position for position, outlets in enumerate(PANELS.values()) for key in outlets}
OUTLETS = {key: load_outlet(key) for key in [*POSITIONS, "hpo"]}


def as_known(row, is_fetched):
    known = {"outlet": row["outlet"], "url": row["url"], "title": None, "opening": None}
    if is_fetched:
        day = date.fromisoformat(row["date"])
        return known | {"title": row["title"], "opening": row["text"][:400], "first_day": day, "last_day": day}
    day = read_address(row["url"], OUTLETS[row["outlet"]]).day
    return known | {"first_day": day - timedelta(1) if day else date(2016, 1, 6), "last_day": day or date(2017, 1, 6)}


def pairs(folder, weeks):
    """The evidence on each pair of pages from two panels, and whether it is one event."""
    rows, chance = [row for row in pages_of(folder, weeks) if row["sheet"]], random.Random(0)
    pages = read_pages(pa.Table.from_pylist([as_known(row, chance.random() < SHARE_FETCHED) for row in rows]))
    left, right, shared = pages.links(np.arange(len(rows)), np.arange(len(rows)))
    panels = np.array([POSITIONS[row["outlet"]] for row in rows])
    events = np.array([row["event"] or row["url"] for row in rows])
    left, right, shared = (each[panels[left] < panels[right]] for each in (left, right, shared))
    return pages.evidence(left, right, shared), events[left] == events[right]


def rebuild(data, destination):
    model = LogisticRegression(C=100, max_iter=2000).fit(*pairs(data, "november"))
    weights = dict(zip([*EVIDENCE, "intercept"], [*model.coef_[0], *model.intercept_], strict=True))
    destination.write_text(json.dumps({name: round(value, 2) for name, value in weights.items()}, indent=1) + "\n")
    evidence, is_same = pairs(data, "december")
    for name, scores in (("fitted", model.decision_function(evidence)), ("cosine", evidence[:, -1])):
        print(f"Average precision on December, {name}: {average_precision_score(is_same, scores):.2f}")


def features(articles):
    pages = read_pages(pa.Table.from_pylist([as_known(row, number % 2) for number, row in enumerate(articles)]))
    left, right = np.triu_indices(len(articles), 1)
    yield from pages.evidence(left, right, pair_dots(pages.vectors, left, right)).T
