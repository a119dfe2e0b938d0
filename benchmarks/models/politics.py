"""The political text model, and the rows that it is fitted to."""

import csv
import gzip
import hashlib
import json
import math
from pathlib import Path
from urllib.parse import urlsplit
from zlib import crc32

from triptych.config.outlets import bundled_keys, load_outlet
from triptych.tasks.addresses.address import outlet_of, read_address
from triptych.tasks.filtering.political_model import BUNDLED_MODEL, counted_words, load_model
from triptych.tasks.filtering.political_training import Example, TrainingSet, distinct
from triptych.tasks.text.words import ascii_words

SHIPPED = BUNDLED_MODEL
# Model-labelled from titles, for articles whose section does not tell. One row is a hash and a label.
HARD_LABELS = Path(__file__).with_name("politics_labels.csv")
CLEAR_SECTIONS = {"Sports": False, "Entertainment": False, "Politics": True}
SHINGLE_WORDS = 8
# Headlines of these sections count as not political. World, media and opinion are too mixed to count as either.
OTHER_SECTIONS = {
    "arts", "auto", "books", "business", "business day", "crime", "entertainment", "fashion & style", "food",
    "food & drink", "food-drink", "great-outdoors", "health", "home & living", "lifestyle", "movies", "new york",
    "parenting", "real estate", "science", "smarter living", "sports", "style", "style & beauty", "t magazine",
    "tech", "technology", "theater", "travel", "u.s.", "u.s. news", "us", "weird news", "well", "wellness",
}  # fmt: skip


def rebuild(data, destination):
    examples = [Example(row["title"], row["text"], row["is_political"]) for row in training_rows(data)]
    TrainingSet(distinct(examples)).fit().save(destination)


def features(articles):
    model = load_model(SHIPPED.read_bytes())
    for article in articles:
        yield [crc32(word.encode()) / 2**32 for word in counted_words(article["title"], article["text"])]
        yield [math.log(1 / model.score(article["title"], article["text"]) - 1)]


def read(folder, name):
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf8") as lines:
        return [json.loads(line) for line in lines]


def row_hash(row):
    """Of the address or, for the few articles without one, the title."""
    return hashlib.sha256((row.get("url") or row["title"]).encode()).hexdigest()[:16]


def training_rows(folder):
    """Each row's `source` is sections, hard, more-sections, top-stories, unlabelled or headlines. None is BASIL's."""
    with HARD_LABELS.open() as file:
        hard = {row["hash"]: row["is_political"] == "1" for row in csv.DictReader(file)}
    rows = [
        _labelled(row, name, hard) for name in ("sections", "more-sections", "events") for row in read(folder, name)
    ]
    rows += _top_stories(read(folder, "top-stories"), {row["url"] for row in rows}, hard)
    rows.sort(key=lambda row: row["is_political"] is None)
    basil = read(folder, "basil")
    labelled = [row for row in rows if row["is_political"] is not None]
    return [*_without_copies(rows, basil), *_headlines(read(folder, "urls"), labelled + basil)]


def _top_stories(rows, known_urls, hard):
    """Labelled where the section in the address settles it, by the outlet's own rules."""
    outlets = tuple(map(load_outlet, bundled_keys()))
    for row in rows:
        address = read_address(row["url"], outlet_of(row["url"], outlets))
        if row["url"] not in known_urls and address.kind == "article":
            yield _labelled({**row, "is_political": address.politics}, "top-stories", hard)


def _headlines(rows, left_out):
    """Labelled by section. The headline of an article that is scored would give its label away, and is dropped."""
    taken = {key for row in left_out for key in _keys(row)}
    for row in rows:
        section = _section(row)
        if row.get("title") and (section == "politics" or section in OTHER_SECTIONS) and taken.isdisjoint(_keys(row)):
            taken |= _keys(row)
            label = section == "politics"
            yield {"url": row["url"], "title": row["title"], "text": "", "is_political": label, "source": "headlines"}


def _keys(row):
    """The title's letters and the address's last part, which outlives a new title or host."""
    slug = urlsplit(row.get("url") or "").path.rstrip("/").rpartition("/")[2]
    return {"".join(ascii_words(row["title"])), slug} - {"", "index.html", "story"}


def _section(row):
    folders = [part for part in row["url"].split("/")[3:-1] if not part.isdigit()]
    return "politics" if "politics" in folders else (row.get("section") or next(iter(folders), "")).lower()


def _labelled(row, source, hard):
    label = row.get("is_political", CLEAR_SECTIONS.get(row.get("section")))
    if label is None:
        label = hard.get(row_hash(row))
        source = "unlabelled" if label is None else "hard"
    return {"url": row.get("url"), "title": row["title"], "text": row["text"], "is_political": label, "source": source}


def _without_copies(rows, left_out):
    """Drops near copies of labelled articles, such as one agency story in two outlets: they would leak across folds."""
    taken = set().union(*map(_shingles, left_out))
    for row in rows:
        shingles = _shingles(row)
        if len(shingles & taken) <= 0.3 * len(shingles):
            yield row
            if row["is_political"] is not None:
                taken |= shingles


def _shingles(row):
    words = ascii_words(row["text"][:2000])
    return {" ".join(words[start : start + SHINGLE_WORDS]) for start in range(len(words) - SHINGLE_WORDS + 1)}
