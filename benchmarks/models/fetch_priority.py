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
from triptych.tasks.addresses.address import read_address
from triptych.tasks.sources.common_crawl.cc_main.priority import read_pages
from triptych.tasks.sources.common_crawl.cc_main.same_event import WEIGHTS_FILE

SHIPPED = WEIGHTS_FILE
SHARE_FETCHED = 0.15
DRAWS = 3
"""How often it is drawn anew which pages are fetched."""
POSITIONS = {key: position for position, outlets in enumerate(PANELS.values()) for key in outlets}
OUTLETS = {key: load_outlet(key) for key in [*POSITIONS, "hpo"]}


def as_known(row, is_fetched):
    known = {"outlet": row["outlet"], "url": row["url"], "title": None, "opening": None}
    if is_fetched:
        day = date.fromisoformat(row["date"])
        return known | {"title": row["title"], "opening": row["text"][:400], "first_day": day, "last_day": day}
    day = read_address(row["url"], OUTLETS[row["outlet"]]).day
    return known | {"first_day": day - timedelta(1) if day else date(2016, 1, 6), "last_day": day or date(2017, 1, 6)}


def pairs(folder, month, seeds):
    """The features of the pairs of pages from two panels, and whether each is one event."""
    rows, parts, answers = [row for row in pages_of(folder, month) if row["sheet"]], [], []
    panels = np.array([POSITIONS[row["outlet"]] for row in rows])
    events = np.array([row["event"] or row["url"] for row in rows])
    for chance in map(random.Random, range(seeds)):
        known = [as_known(row, chance.random() < SHARE_FETCHED) for row in rows]
        left, right, columns = read_pages(pa.Table.from_pylist(known)).compare()
        parts.append(np.column_stack(list(columns.values()))[panels[left] != panels[right]])
        answers.append((events[left] == events[right])[panels[left] != panels[right]])
    return list(columns), np.vstack(parts), np.concatenate(answers)


def rebuild(data, destination):
    names, *examples = pairs(data, "november", DRAWS)
    # This solver finds the exact optimum, so that every rebuild gives the same weights.
    model = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(*examples)
    weights = dict(zip(["intercept", *names], np.r_[model.intercept_, model.coef_[0]].round(3).tolist(), strict=True))
    destination.write_text(json.dumps(weights, indent=1) + "\n")
    _, rows, is_same = pairs(data, "december", 1)
    for name, scores in (("fitted", model.decision_function(rows)), ("cosine", rows[:, names.index("cosine")])):
        print(f"Average precision on December, {name}: {average_precision_score(is_same, scores):.2f}")


def features(articles):
    known = [as_known(row, number % 2) for number, row in enumerate(articles)]
    # Among so few pages, no word would be rare enough for a match.
    wordless = [known[0] | {"url": "https://example.com/"}] * 1000
    yield from read_pages(pa.Table.from_pylist(known + wordless)).compare()[2].values()
