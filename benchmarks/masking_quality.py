"""Counts what masking leaves of the three outlets' names, in BASIL's articles and in front-page stories.

python benchmarks/masking_quality.py DATA_FOLDER

A mention is found by a looser pattern than masking uses. Those that are left are printed, to be read.
"""

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from triptych.config.study import StudySettings
from triptych.tasks.annotation.masking import Masker

OUTLETS = StudySettings().outlets
MENTIONS = {
    "fox": r"Fox|FOX|foxnews|FNC",
    "nyt": r"\bTimes|TIMES|NYT|nytimes|nyti\.ms",
    "hpo": r"(?i)huff(?:ington|\s?po|\.to)",
}


def stories_in(path):
    """Articles of one event are masked together, as a triplet's are."""
    stories = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if row["outlet"] in MENTIONS:
                stories[row.get("event") or row["url"]].append(row)
    return stories.values()


def measure(path):
    counts = Counter()
    for articles in stories_in(path):
        masker = Masker(OUTLETS, story="\n".join(f"{row['title']}\n{row['text']}" for row in articles))
        counts["articles"] += len(articles)
        for own, text in ((row["outlet"], row[part]) for row in articles for part in ("title", "text")):
            masks = masker.find(text)
            counts.update(mask.shown for mask in masks if not mask.shown.startswith("[outlet]"))
            for outlet, pattern in MENTIONS.items():
                for found in re.finditer(pattern, text):
                    is_masked = any(mask.start <= found.start() < mask.end for mask in masks)
                    kind = f"{outlet} in {'its own' if outlet == own else 'others'}"
                    counts[f"{kind}, {'masked' if is_masked else 'left'}"] += 1
                    if not is_masked:
                        print(f"  {kind}: {text[max(0, found.start() - 40) : found.end() + 30]!r}")
    print(path.name, *(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    for name in ("basil.jsonl.gz", "top-stories.jsonl.gz"):
        measure(Path(sys.argv[1]) / name)
