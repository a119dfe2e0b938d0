"""Measures `compare` and `report` on a large study, made by repeating two months of top stories in later years.

python benchmarks/comparison_speed.py DATA_FOLDER NEW_WORK_FOLDER [ARTICLES]

Each step is a process of its own, and its time and memory include the workers. Slow readers, such as the tone model,
are left out, and have their own benchmarks. With 0 articles, it measures only the large event and the huge article.
"""

import gzip
import json
import sys
import time
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path
from statistics import mode

import pyarrow as pa
from speed.timing import timed

from triptych import Study
from triptych.tasks.comparison.cleaning import CleanArticle
from triptych.tasks.comparison.reading import read
from triptych.tasks.comparison.shared_reporting import compare_reports
from triptych.warehouse.comparison import MOST_CHARACTERS

PANELS = "a=fox+wapo+cbs,b=nyt+abc+npr,c=nbc+usatoday+latimes"
KEPT_SHARE = 0.58
"""Of the top stories, about so many are political news."""
DAYS_APART = 70
ONE_DAY = 70
PROGRAM = """
import sys
from triptych import Study
from triptych.tasks.comparison.steps import READERS
READERS[:] = [reader for reader in READERS if not reader.is_slow]
Study(sys.argv[1]).{call}
"""


def repeated(rows):
    for copy in count():
        for number, row in enumerate(rows):
            yield {
                "url": f"https://{row['url'].split('/')[2]}/story/{copy}-{number}",
                "date": date.fromisoformat(row["date"]) + timedelta(DAYS_APART * copy),
                "title": row["title"],
                # The same text would be read only once.
                "text": f"{copy}. {row['text']}",
            }


def add(folder, articles):
    study = Study(folder, panels=PANELS)
    study.import_articles(pa.Table.from_pylist(list(articles)))
    study.align()
    return study


def measure(name, folder, call="compare()"):
    print(f"{name}: {timed(sys.executable, '-c', PROGRAM.format(call=call), folder)}", flush=True)


def large_event(rows):
    readings = [read(row["text"]) for row in rows[:500]]
    list(compare_reports(readings[-3:]))  # This loads the models.
    for size in (5, 50, 500):
        start = time.process_time()
        list(compare_reports(readings[:size], [row["url"].split("/")[2] for row in rows[:size]]))
        print(f"An event of {size} reports: {1000 * (time.process_time() - start) / size:.1f} ms of CPU a report")


def huge_article(rows, folder):
    """Alignment puts so long a text in an event of its own, so its matching is measured apart."""
    largest = mode(row["event"] for row in rows if row.get("event"))
    event = [row for row in rows if row.get("event") == largest]
    articles = list(islice(repeated(event), len(event)))
    articles[0]["text"] += "\n" + "\n".join(row["text"] for row in rows[:2000])[:4_950_000]
    add(folder, articles)
    measure("A small study with an article of 5 MB", folder)
    start = time.process_time()
    list(compare_reports([CleanArticle(each["text"][:MOST_CHARACTERS]).reading for each in articles]))
    print(f"Matching it with {len(articles) - 1} reports: {time.process_time() - start:.2f} s of CPU")


def large_study(rows, folder, size):
    articles = repeated(rows)
    study = add(folder, islice(articles, int(size / KEPT_SHARE)))
    measure("The first comparison", folder)
    print(study.sql("select articles, compared_articles, events from comparison_scope").to_pylist())
    measure("Nothing changed", folder)
    add(folder, islice(articles, ONE_DAY))
    measure("A new day", folder)
    measure("The report", folder, "report()")
    measure("A topic", folder, "compare(about='immigration')")


if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:3])
    work.mkdir(parents=True)
    with gzip.open(data / "top-stories.jsonl.gz", "rt", encoding="utf-8") as lines:
        stories = sorted(map(json.loads, lines), key=lambda row: row["date"])
    large_event(stories)
    huge_article(stories, work / "huge")
    if wanted := int(sys.argv[3]) if sys.argv[3:] else 100_000:
        large_study(stories, work / "large", wanted)
