"""Checks the comparison's statistics on real articles that are dealt to outlets by lot.

    python benchmarks/comparison_by_lot.py DATA_FOLDER WORK_FOLDER [SEED...]

Each seed makes two studies of top-stories.jsonl.gz. The first is as dealt, so it should have no terms, and one interval
in twenty should exclude zero, in the whole study and in each fortnight. In the second, panel a has a planted word, b a
footer, and c the first halves of its articles, and only the word should be found.
"""

import gzip
import json
import random
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

import pyarrow as pa

from triptych import Study
from triptych.app.web.analysis.document import report_content
from triptych.config.scope import Scope
from triptych.warehouse.store import Store

PANELS = {"a": ("one", "two", "three", "four"), "b": ("five", "six", "seven"), "c": ("eight", "nine")}
FORTNIGHTS = [
    (f"2016-{month}-{first}", f"2016-{month}-{last}") for month in (11, 12) for first, last in (("01", 15), (16, 30))
]
TERMS = "select term from distinctive_terms union select term from corpus_terms union select term from avoided_terms"
FOOTER = "Subscribe to the Lantern Digest for tireless, fearless journalism delivered every weekday morning."


def dealt(articles, seed, is_altered):
    chance = random.Random(seed)
    for number, article in enumerate(articles):
        panel, outlet = chance.choice([(key, outlet) for key, outlets in PANELS.items() for outlet in outlets])
        text, is_planted = article["text"], chance.random() < 0.3
        if is_altered and panel == "a" and is_planted:
            parts = text.split(" the ")
            parts[number % len(parts)] = f"boondoggle {parts[number % len(parts)]}"
            text = " the ".join(parts)
        elif is_altered and panel == "b":
            text += f"\n{FOOTER}"
        elif is_altered and panel == "c":
            text = text[: text.find(". ", len(text) // 2) + 1 or None]
        yield {
            "url": f"https://{outlet}.example/{number}",
            "title": article["title"],
            "date": article["date"],
            "text": text,
        }


def count(counts, name, rows):
    for row in rows:
        counts[name or row["measure"]].append((row["estimate"], row["low"] * row["high"] > 0, row["q"] <= 0.05))


def main(data, work, *seeds):
    with gzip.open(Path(data) / "top-stories.jsonl.gz", "rt", encoding="utf-8") as file:
        articles = [json.loads(line) for line in file]
    panels = ",".join(f"{key}={'+'.join(f'{each}.example' for each in outlets)}" for key, outlets in PANELS.items())
    counts = defaultdict(lambda: defaultdict(list))
    for seed, kind in product(seeds or "01234", ("dealt", "altered")):
        study = Study(folder := Path(work) / f"{seed}-{kind}", panels=panels, workers=1)
        study.import_articles(pa.Table.from_pylist(list(dealt(articles, seed, kind == "altered"))))
        study.align()
        study.compare()
        scopes = [("whole", Scope()), *(("fortnights", Scope.of("", *days)) for days in FORTNIGHTS if kind == "dealt")]
        for part, scope in scopes:
            content = report_content(Store.open(folder), scope)
            contrasts = content["comparison"].contrasts
            count(counts[kind, part], None, contrasts)
            count(counts[kind, part], "attention", [row for each in content["attention"] for row in each.contrasts])
            halved = [row for row in contrasts if row["other_panel"] == "c" and kind == "altered"]
            count(counts[kind, "less panel c"], None, halved)
            terms = study.sql(TERMS).to_pylist() if scope.is_whole else content["comparison"].terms
            print(f"Seed {seed}, {kind}, {scope}: terms {sorted({row['term'] for row in terms})}")
    for (kind, part), measures in counts.items():
        for measure, rows in measures.items():
            estimates, excluding, claimed = map(sum, zip(*rows, strict=True))
            print(
                f"{kind}, {part}, {measure}: of {len(rows)} intervals, {excluding} exclude zero and {claimed} hold.",
                f"The mean estimate is {estimates / len(rows):+.3f}.",
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
