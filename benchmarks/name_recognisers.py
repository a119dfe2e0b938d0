"""Sets the people whom Triptych finds against spaCy's, and prints a sample of their disagreements to be judged.

python benchmarks/name_recognisers.py DATA_FOLDER/basil.jsonl.gz en_core_web_sm

It needs spaCy and that model, which Triptych does not install.
"""

import gzip
import json
import random
import sys
import time

import spacy

from triptych.tasks.text.mentions import mentions
from triptych.tasks.text.people import PeopleIndex, namings_of

ARTICLES = 100
JUDGED = 60


def ours(rows):
    named = [mentions(row["text"]) for row in rows]
    namings = [list(namings_of(own, str(row["event"]))) for own, row in zip(named, rows, strict=True)]
    directory = PeopleIndex(each for own in namings for each in own)
    people = [{each.name for each in own if directory.meanings.get(each[:3])} for own in namings]
    return [[each[:2] for each in own if each.person in names] for own, names in zip(named, people, strict=True)]


def theirs(model, rows):
    documents = model.pipe(row["text"] for row in rows)
    return [[(each.start_char, each.end_char) for each in found.ents if each.label_ == "PERSON"] for found in documents]


def timed(name, find, rows):
    started = time.process_time()
    found = find(rows)
    print(f"{name}: {1000 * (time.process_time() - started) / len(rows):.1f} ms of CPU an article")
    return found[:ARTICLES]


def main(path, model_name):
    with gzip.open(path) as lines:
        rows = list(map(json.loads, lines))
    random.Random(0).shuffle(rows)
    model = spacy.load(model_name, enable=["ner"])
    found = {
        "Triptych": timed("Triptych", ours, rows),
        "spaCy": timed("spaCy", lambda rows: theirs(model, rows), rows[:ARTICLES]),
    }
    for name, other in zip(found, reversed(found), strict=True):
        alone = [
            f"{row['text'][max(0, start - 30) : start]}[{row['text'][start:end]}]{row['text'][end : end + 20]}"
            for row, own, others in zip(rows, found[name], found[other], strict=False)
            for start, end in own
            if not any(start < other_end and other_start < end for other_start, other_end in others)
        ]
        print(f"{name} finds {sum(map(len, found[name]))} mentions, and {len(alone)} alone:")
        print(*map(repr, random.Random(0).sample(alone, min(JUDGED, len(alone)))), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
