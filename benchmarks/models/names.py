"""The list that tells given names from words that name nobody. It lists no people.

It needs no labels. Where an article first has "Maren Voss" and later "Ms. Voss", Maren is a woman's name.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from itertools import pairwise

from triptych.tasks.text.names import CAPITALISED, SHORT_TITLES, WORDS_FILE, capitalised_runs

SHIPPED = WORDS_FILE
SOURCES = ("top-stories", "big-events", "sections", "more-sections", "events")
KEPT_FOR_TESTS = ("two-years", "attributions")
CONFIRMED = re.compile(
    rf"\b(?:({SHORT_TITLES})\. ({CAPITALISED})\b(?! [A-Z])|(?<=[,.”\"]\s)({CAPITALISED}) (?:said|told|wrote|added)\b)"
)
BEFORE_THINGS = (" the ", " in ", " a ", " an ", " at ")
LOWER_CASE = re.compile(r"\b[a-z]+\b")


def rebuild(data, destination):
    destination.write_bytes(gzip.compress(json.dumps(classes(count(texts(data)))).encode(), mtime=0))


def features(articles):
    """How many articles give each kind of evidence."""
    counts = count(article["text"] for article in articles)
    yield [counts[kind].total() for kind in sorted(counts)]


def texts(data):
    def rows(name):
        with gzip.open(data / f"{name}.jsonl.gz") as lines:
            yield from map(json.loads, lines)

    seen = {row["title"] for name in KEPT_FOR_TESTS for row in rows(name)}
    for row in (row for name in SOURCES for row in rows(name)):
        if row["title"] not in seen:
            seen.add(row["title"])
            yield row["text"]


def count(texts):
    counts = defaultdict(Counter)
    for text in texts:
        confirmed = {titled or speaking: title for title, titled, speaking in CONFIRMED.findall(text)}
        found = defaultdict(set, lower_case=set(LOWER_CASE.findall(text)))
        found["titled"] = {word for word, title in confirmed.items() if title}
        for run in capitalised_runs(text):
            words = [word for word in run[0].split() if not word.endswith(".")]
            if len(words) > 1 and words[-1] in confirmed and words[-1] not in found["capitalised"]:
                found["given"].add(words[-2])
                found["before_given"].update(words[:-2])
                found[{"Mr": "male", "Ms": "female", "Mrs": "female"}.get(confirmed[words[-1]], "either")].add(
                    words[-2]
                )
            if text.endswith(BEFORE_THINGS, 0, run.start()):
                found["as_thing"].add(words[0])
            found["capitalised"].update(words)
            found["leading"].update(words[:-1])
            found["pairs"].update(pairwise(words))
        for kind, words in found.items():
            counts[kind].update(words)
    return counts


def classes(counts):
    capitalised, lower_case = counts["capitalised"], counts["lower_case"]
    leading, as_thing = counts["leading"], counts["as_thing"]
    common = {word.capitalize() for word, times in lower_case.items() if times >= 8}
    frequent = {word for word, times in capitalised.items() if times >= 5}
    given = {
        word
        for word, times in counts["given"].items()
        if times >= max(2, (0.06 if word in common else 0.04) * capitalised[word], 0.5 * counts["before_given"][word])
        and as_thing[word] <= 0.2 * capitalised[word]
    }
    # The given name of someone who is never heard to speak.
    maybe_given = {
        word
        for word in frequent - common
        if leading[word] >= 0.6 * capitalised[word] and as_thing[word] <= 0.15 * leading[word]
    }
    as_surname = Counter(counts["titled"])
    for (first, second), times in counts["pairs"].items():
        as_surname[second] += times * (first in given or (first in maybe_given and second not in common))
    other = {word for word in (common | frequent) - given - maybe_given if as_surname[word] <= 0.15 * capitalised[word]}
    male = {word for word in given if counts["male"][word] > 9 * counts["female"][word]}
    female = {word for word in given if counts["female"][word] > 4 * counts["male"][word]}
    found = {"male": male, "female": female, "either": given - male - female}
    found |= {"common": other & common, "thing": other - common}
    return {name: sorted(word for word in words if not word.isupper()) for name, words in found.items()}
