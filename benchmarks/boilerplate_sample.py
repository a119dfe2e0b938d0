"""Prints seeded samples of what is cut out as boilerplate, and of the sentences that stay, for someone to read.

python benchmarks/boilerplate_sample.py DATA_FOLDER [SEED]

The two sets of articles played no part in shaping the rules. An article without a group is an event of its own.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from models.tone import read_rows

from triptych.tasks.comparison.boilerplate import find_boilerplate
from triptych.tasks.comparison.cleaning import CleanArticle

CUT, KEPT = 75, 150


def passages(rows):
    by_site, cut, kept = defaultdict(list), [], []
    for row in rows:
        by_site[urlsplit(row["url"]).hostname].append(row)
    for own in by_site.values():
        texts = [row["text"] for row in own]
        events = [row.get("group", row["url"]) for row in own]
        for text, spans in zip(texts, find_boilerplate(texts, events, [row["date"] for row in own]), strict=True):
            cut += [(kind, text[start:end]) for start, end, kind in spans]
            reading = CleanArticle(text, [span[:2] for span in spans]).reading
            kept += [reading.text[start:end] for start, end in reading.sentences]
    return cut, kept


if __name__ == "__main__":
    draw = random.Random(int(sys.argv[2]) if sys.argv[2:] else 0)
    for name in ("attributions", "big-events"):
        cut, kept = passages(read_rows(Path(sys.argv[1]), name))
        cut_size = sum(len(text) for _, text in cut)
        print(f"{name}: {len(cut)} passages are cut, {cut_size / (cut_size + sum(map(len, kept))):.1%} of the text")
        for kind, text in draw.sample(cut, CUT):
            print(f"  {kind}: {text}")
        for sentence in draw.sample(kept, KEPT):
            print(f"  kept: {sentence}")
