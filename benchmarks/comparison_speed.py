"""Measures `compare` and `report` on a large study, made by repeating two months of top stories in later years.

python benchmarks/comparison_speed.py DATA_FOLDER WORK_FOLDER [ARTICLES [WORKERS]]

The first call makes the study, and the second measures. CPU time includes the workers.
"""

import gzip
import json
import os
import resource
import sys
import time
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path

import pyarrow as pa

from triptych import Study

PANELS = "a=fox+wapo+cbs,b=nyt+abc+npr,c=nbc+usatoday+latimes"
KEPT_SHARE = 0.58
"""Of the top stories, about so many are political news."""
DAYS_APART = 70


def articles(data):
    with gzip.open(data / "top-stories.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = sorted(map(json.loads, lines), key=lambda row: row["date"])
    for copy in count():
        for number, row in enumerate(rows):
            host = row["url"].split("/")[2]
            yield {
                "url": f"https://{host}/story/{copy}-{number}",
                "date": date.fromisoformat(row["date"]) + timedelta(DAYS_APART * copy),
                "title": row["title"],
                # The same text would be read only once.
                "text": f"{copy}. {row['text']}",
            }


def measured(name, work):
    start, before = time.perf_counter(), sum(os.times()[:4])
    result = work()
    own, worker = (
        resource.getrusage(who).ru_maxrss / 2**20 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(
        f"{name}: {time.perf_counter() - start:.1f} s, {sum(os.times()[:4]) - before:.1f} s of CPU; "
        f"peak so far {own:.1f} GB, and {worker:.1f} GB in a worker",
        "" if name == "report" else result,
        flush=True,
    )


if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:3])
    size = int(int(sys.argv[3] if sys.argv[3:] else 100_000) / KEPT_SHARE)
    study = Study(folder, panels=PANELS, workers=sys.argv[4] if sys.argv[4:] else None)
    if not folder.exists():
        study.import_articles(pa.Table.from_pylist(list(islice(articles(data), size))))
        study.align()
        sys.exit("The study is ready. Run this again to measure.")
    measured("first comparison", study.compare)
    measured("nothing changed", study.compare)
    measured("a topic", lambda: study.compare(about="immigration"))
    study.import_articles(pa.Table.from_pylist(list(islice(articles(data), size, size + 70))))
    study.align()
    measured("a new day", study.compare)
    measured("report", study.report)
