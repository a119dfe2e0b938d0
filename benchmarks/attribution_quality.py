"""Scores who is said to have said what, against PolNeAR's annotators (Newell, Margolin and Ruths 2018).

python benchmarks/attribution_quality.py DATA_FOLDER [design]

The articles are split in two by a hash of their address. The rules were written on one half, and this scores the other.
"""

import gzip
import json
import re
import sys
import time
from collections import Counter
from hashlib import sha256
from pathlib import Path

from triptych.tasks.comparison.attribution import attributions
from triptych.tasks.comparison.reading import read
from triptych.tasks.text.mentions import mentions
from triptych.tasks.text.words import words_in

SPEECH = re.compile(r"(?i)\b(said|says|told|tells|wrote|added|asked|argued|noted|tweeted|warned|according)\b")
NO_NAME = (
    "he she it they we i a an one two some several many another the this that his her"
    " officials critics aides people others"
)
OPENING = 5


def plain(text):
    return words_in(re.sub("['’]", "", text))


def is_named(gold):
    return gold["source"][:1].isupper() and words_in(gold["source"])[0] not in NO_NAME.split()


def is_same(one, other):
    """Two passages are one if either has the other's first words."""
    return bool(one and other) and (
        " ".join(one[:OPENING]) in " ".join(other) or " ".join(other[:OPENING]) in " ".join(one)
    )


def articles(folder, is_design):
    with gzip.open(folder / "attributions.jsonl.gz") as lines:
        return [
            row for row in map(json.loads, lines) if (sha256(row["url"].encode()).digest()[0] % 2 == 0) == is_design
        ]


def outcomes(article, found):
    """Yield what became of each marked passage of speech by a named source, and of each passage that we found."""
    ours = [(plain(article["text"][each.start : each.end]), each) for each in found]
    theirs = [(plain(gold["content"]), gold) for gold in article["attributions"]]

    def agrees(each, gold):
        return bool(set(plain(each.source.name)[-1:]) & set(plain(gold["source"])))

    for content, gold in theirs:
        if SPEECH.search(gold["cue"]) and is_named(gold) and len(content) >= OPENING:
            same = [each for words, each in ours if is_same(words, content)]
            verdict = "right" if any(agrees(each, gold) for each in same) else "wrong" if same else "missed"
            yield "quotations" if gold["content"][0] in '"“' else "paraphrases", verdict, gold, same
    for words, each in ours:
        same = [gold for content, gold in theirs if is_same(words, content)]
        yield "found", "marked" if same else "unmarked", None, [each]
        # This takes in every verb. It needs the same opening, since some marked passages run over whole paragraphs.
        same = [gold for content, gold in theirs if content[:OPENING] == words[:OPENING]]
        if each.source.kind == "person" and (named := list(filter(is_named, same))):
            is_right = any(agrees(each, gold) for gold in same)
            yield "given to a person and marked with a name", "right" if is_right else "wrong", named[0], [each]


def main(folder, is_design):
    rows = articles(folder, is_design)
    readings = [read(row["text"]) for row in rows]
    started = time.process_time()
    found = [list(attributions(reading, mentions(reading.text))) for reading in readings]
    print(f"{len(rows)} articles, {1000 * (time.process_time() - started) / len(rows):.1f} ms of CPU each")
    counts = Counter(each[:2] for pair in zip(rows, found, strict=True) for each in outcomes(*pair))
    for group in sorted({group for group, _ in counts}):
        own = Counter({verdict: count for (name, verdict), count in sorted(counts.items()) if name == group})
        print(f"{own.total()} {group}:", ", ".join(f"{count / own.total():.1%} {name}" for name, count in own.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] == ["design"])
