"""Times `compare` and `report` on a study of many triplets, made by repeating real ones on other days.

python benchmarks/comparison_speed.py DATA_FOLDER WORK_FOLDER [TRIPLETS]
"""

import gzip
import json
import resource
import sys
import time
from collections import defaultdict
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

import pyarrow as pa

from triptych import Study

HOSTS = ("www.foxnews.com", "www.nytimes.com", "www.huffpost.com")
DAYS = 3650


def articles(data, count):
    events = defaultdict(list)
    with gzip.open(data / "events.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row.get("event") and 200 <= len(row["text"].split()) <= 1000:
                events[row["event"]].append(row)
    triplets = islice(cycle(rows for rows in events.values() if len(rows) == 3), count)
    return pa.Table.from_pylist(
        [
            {
                "url": f"https://{host}/story/{number}",
                "date": date(2010, 1, 1) + timedelta(number * DAYS // count),
                "title": row["title"],
                "text": row["text"],
            }
            for number, rows in enumerate(triplets)
            for host, row in zip(HOSTS, rows, strict=True)
        ]
    )


def timed(name, work):
    start = time.perf_counter()
    result = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{name}: {time.perf_counter() - start:.1f} s, peak so far {peak:.1f} GB", "" if name == "report" else result)


if __name__ == "__main__":
    study = Study(sys.argv[2])
    if not Path(sys.argv[2]).exists():
        study.import_articles(articles(Path(sys.argv[1]), int(sys.argv[3]) if sys.argv[3:] else 10_500))
        study.align(no_filter=True)
        sys.exit("The study is ready. Run this again to time it.")
    timed("first comparison", lambda: study.compare(min_confidence=0))
    timed("nothing changed", study.compare)
    (best,) = study.sql("select candidate_id from candidates where status = 'pending' order by rank limit 1")[0]
    study.decide(best.as_py(), "approve", by="Benchmark")
    timed("one approval", study.compare)
    timed("report", study.report)
