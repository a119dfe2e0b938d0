"""The pages of the simulation: nine outlets' real top stories, among four times as many unrelated pages.

An unrelated page has the form of address and the day of a real story, the slug and headline of another year's article
(urls.jsonl.gz), and the body of a third (events.jsonl.gz).
"""

import gzip
import json
import random
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
from labelled_events import read_top_stories

from triptych.tasks.sources.common_crawl.cc_main.same_event import slug_of

PANELS = {"a": ["fox", "wapo", "cbs"], "b": ["nyt", "abc", "npr"], "c": ["nbc", "usatoday", "latimes"]}
# The ranking's weights are fitted on November alone.
MONTHS = {"november": ("2016-11-01", "2016-11-30"), "december": ("2016-12-01", "2016-12-31")}
UNRELATED_FOR_EACH = 4


def read(folder, name):
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def pages_of(folder, month, seed=0):
    """Rows with url, outlet, title, date, text, event and sheet. An unrelated page's sheet is "unrelated"."""
    first, last = MONTHS[month]
    stories = [row for row in read_top_stories(folder) if first <= row["date"] <= last]
    titled = [row for row in read(folder, "urls") if row.get("title")]
    chance, bodies = random.Random(seed), [row["text"] for row in read(folder, "events")]
    unrelated = []
    for other in chance.sample(titled, UNRELATED_FOR_EACH * len(stories)):
        like = chance.choice(stories)
        changes = {"url": _address_like(like["url"], other["url"], chance), "title": other["title"]}
        unrelated.append(like | changes | {"text": chance.choice(bodies), "event": None, "sheet": "unrelated"})
    return list({row["url"]: row for row in unrelated + stories}.values())


def _address_like(url, other, chance):
    """The address with the other's slug, and with ids near its own."""
    parts = url.split("/")
    place = max(range(3, len(parts)), key=lambda n: (len(slug_of(f"http://host/{parts[n]}").split()), n))
    ending = re.search(r"(?:-n?\d{6,})?(?:-\w*story)?(?:\.html)?$", parts[place])[0]
    parts[place] = "-".join(word for word in slug_of(other).split() if word != "html") + ending
    moved = re.sub(
        r"(?<![\da-f])(?!2016)(\d{3,})\d{3}\b", lambda id_: f"{id_[1]}{chance.randrange(1000):03}", "/".join(parts)
    )
    return re.sub(r"[\da-f]{8}(?=-[\da-f]{4}-)", f"{chance.getrandbits(32):08x}", moved)
