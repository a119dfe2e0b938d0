"""Checks the comparison's statistics on real articles that are dealt to outlets by lot.

    python benchmarks/comparison_by_lot.py DATA_FOLDER WORK_FOLDER [SEED...]

Each seed makes two studies of top-stories.jsonl.gz. The first is as dealt, so it should have no terms, and one interval
in twenty should exclude zero. In the second, panel a has a planted word, b a footer, and c the first halves of its
articles, and only the word should be found.
"""

import gzip
import json
import random
import sys
from pathlib import Path

import pyarrow as pa

from triptych import Study

PANELS = {"a": ("one", "two", "three", "four"), "b": ("five", "six", "seven"), "c": ("eight", "nine")}
CONTRAST = "{measure} {panel}-{other_panel} {estimate:+.3f} ({low:+.3f} to {high:+.3f}), {events} events"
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


def main(data, work, *seeds):
    with gzip.open(Path(data) / "top-stories.jsonl.gz", "rt", encoding="utf-8") as file:
        articles = [json.loads(line) for line in file]
    panels = ",".join(f"{key}={'+'.join(f'{each}.example' for each in outlets)}" for key, outlets in PANELS.items())
    for seed in seeds or ["0"]:
        for is_altered in (False, True):
            study = Study(Path(work) / f"{seed}-{'altered' if is_altered else 'dealt'}", panels=panels, workers=1)
            study.import_articles(pa.Table.from_pylist(list(dealt(articles, seed, is_altered))))
            study.align()
            study.compare()
            print(f"Seed {seed}, {'altered' if is_altered else 'as dealt'}")
            for view in ("distinctive_terms", "corpus_terms"):
                print(view, study.sql(f"select panel, outlet, term, q from {view} order by all").to_pylist())
            for row in study.sql("from contrasts where panel < other_panel order by all").to_pylist():
                print(CONTRAST.format(**row))


if __name__ == "__main__":
    main(*sys.argv[1:])
