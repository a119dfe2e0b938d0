"""Precision and recall of the political text model, on articles and outlets that it never saw.

usage: python benchmarks/politics_quality.py DATA_FOLDER
"""

import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from models.politics import read, training_rows
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from triptych.tasks.filtering.political_model import BUNDLED_MODEL, THRESHOLD, load_model
from triptych.tasks.filtering.political_training import Example, TrainingSet

# Outlets with fewer section-labelled articles are held out together.
MIN_ARTICLES_OF_AN_OUTLET = 30
BY_SECTION = ("sections", "top-stories")


def report(name, pairs):
    """`pairs` are (label, verdict)."""
    count = Counter(pairs)
    hits, let_in, lost = count[True, True], count[False, True], count[True, False]
    precision, recall = hits / max(hits + let_in, 1), hits / max(hits + lost, 1)
    print(f"{name:<56} {count.total():>5} rows  precision {precision:.1%}  recall {recall:.1%}  {let_in=} {lost=}")


def of_source(rows, verdicts, *sources):
    return [(rows[row]["is_political"], verdict) for row, verdict in verdicts.items() if rows[row]["source"] in sources]


def outlet_groups(rows):
    # The articles without an address are Fox News's.
    outlets = [urlsplit(row["url"] or "//foxnews.com").hostname.split(".")[-2] for row in rows]
    sizes = Counter(outlet for outlet, row in zip(outlets, rows, strict=True) if row["source"] in BY_SECTION)
    groups = {}
    for index, (outlet, row) in enumerate(zip(outlets, rows, strict=True)):
        if row["is_political"] is not None:
            groups.setdefault(outlet if sizes[outlet] >= MIN_ARTICLES_OF_AN_OUTLET else "others", []).append(index)
    return list(groups.values())


def judge_plainly(rows, held_out):
    """The usual script: scikit-learn's TF-IDF and logistic regression, fitted to the section labels."""
    unseen = set(held_out)
    seen = [row for index, row in enumerate(rows) if row["source"] in BY_SECTION and index not in unseen]
    scored = [index for index in held_out if rows[index]["source"] != "headlines"]
    model = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, min_df=2, stop_words="english"),
        LogisticRegression(C=10, class_weight="balanced"),
    ).fit([f"{row['title']} {row['text']}" for row in seen], [row["is_political"] for row in seen])
    verdicts = model.predict([f"{rows[index]['title']} {rows[index]['text']}" for index in scored])
    return dict(zip(scored, verdicts.tolist(), strict=True))


def held_out_figures(rows):
    training = TrainingSet([Example(row["title"], row["text"], row["is_political"]) for row in rows])
    judges = {"Triptych": training.judge_held_out, "plain": partial(judge_plainly, rows)}
    for method, groups in (("unseen outlets", outlet_groups(rows)), ("unseen rows", training.folds())):
        for name, judge in judges.items():
            verdicts = {row: verdict for group in groups for row, verdict in judge(group).items()}
            for sources in (
                ["sections"],
                ["top-stories"],
                ["hard"],
                ["sections", "top-stories", "hard", "more-sections"],
            ):
                report(f"{name}, {method}: {', '.join(sources)}", of_source(rows, verdicts, *sources))


def bundled_figures(basil):
    model = load_model(BUNDLED_MODEL.read_bytes())
    start = time.process_time()
    political = sum((model.score(row["title"], row["text"]) or 0) > THRESHOLD for row in basil)
    milliseconds = (time.process_time() - start) / len(basil) * 1000
    print(f"bundled model: {political} of BASIL's {len(basil)} articles are political; {milliseconds:.2f} ms each")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    bundled_figures(read(folder, "basil"))
    prepared = training_rows(folder)
    print(dict(Counter(row["source"] for row in prepared)))
    held_out_figures(prepared)
