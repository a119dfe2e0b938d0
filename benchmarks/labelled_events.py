"""Articles labelled by event, in the table that the aligner takes, and smaller studies made out of them.

`event` is empty for an article without a label. `sheet` names the set of articles that were labelled together.
"""

import csv
import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from triptych.config.alignment import AlignmentRules
from triptych.config.fingerprint import fingerprint
from triptych.tasks.alignment.method import margin_days

MADE_UP = "made up"
PAPERS_OUTLETS = {"foxnews": "fox", "nytimes": "nyt", "huffpost": "hpo", "huffingtonpost": "hpo"}
PANELS = [["fox", "wapo", "cbs"], ["nyt", "abc", "npr"], ["nbc", "usatoday", "latimes"]]
# Model-labelled events of the days that top-stories.jsonl.gz leaves without labels.
OWN_LABELS = Path(__file__).parent / "models" / "event_labels.csv"


def read_made_up_days(folder: Path) -> pa.Table:
    """Read events.jsonl.gz, whose articles are real but whose outlets and days are not."""
    rows = [
        as_article(row, PAPERS_OUTLETS[urlsplit(row["url"]).netloc.split(".")[-2]], row["event"] or "", MADE_UP)
        for row in _lines(folder / "events.jsonl.gz")
    ]
    return with_panels(pa.Table.from_pylist(rows).sort_by("article_id"), [["fox"], ["nyt"], ["hpo"]])


def read_top_stories(folder: Path) -> list[dict]:
    """Read top-stories.jsonl.gz, and add our own labels."""
    with OWN_LABELS.open(encoding="utf8") as file:
        own = {
            row["hash"]: {"event": f"{row['sheet']} {row['event']}", "sheet": row["sheet"]}
            for row in csv.DictReader(file)
        }
    rows = _lines(folder / "top-stories.jsonl.gz")
    return [row if row["sheet"] else row | own.get(fingerprint(row["url"]), {"event": None}) for row in rows]


def read_real_days(folder: Path) -> pa.Table:
    """Read the top stories. An article of a sheet without an event is one of its own."""
    rows = [
        as_article(row, row["outlet"], *((row["event"] or row["url"], row["sheet"]) if row["sheet"] else ("", "")))
        for row in read_top_stories(folder)
    ]
    return with_panels(pa.Table.from_pylist(rows).sort_by("article_id"), PANELS)


def read_big_events(folder: Path) -> pa.Table:
    """Read big-events.jsonl.gz, with an outlet for each site. Every second group by size is "held out"."""
    rows = _lines(folder / "big-events.jsonl.gz")
    sizes = Counter(row["group"] for row in rows)
    held_out = sorted(sizes, key=lambda group: (-sizes[group], group))[1::2]
    articles = [
        as_article(
            row, urlsplit(row["url"]).netloc, str(row["group"]), "held out" if row["group"] in held_out else "seen"
        )
        for row in rows
    ]
    return pa.Table.from_pylist(articles).sort_by("article_id")


def with_panels(articles: pa.Table, panels: Sequence[Sequence[str]]) -> pa.Table:
    """Keep the articles of these panels' outlets, each with its panel's position."""
    position_of = {outlet: position for position, panel in enumerate(panels, 1) for outlet in panel}
    articles = articles.filter(pc.field("outlet").isin(list(position_of)))
    positions = pa.array([position_of[outlet] for outlet in articles["outlet"].to_pylist()], pa.int8())
    return articles.set_column(articles.column_names.index("position"), "position", positions)


def trios(articles: pa.Table) -> Iterator[pa.Table]:
    """Yield twelve studies of three outlets each, in which every two of the nine meet once."""
    lines = [[PANELS[row][(start + row * step) % 3] for row in range(3)] for start in range(3) for step in range(3)]
    for number, line in enumerate(lines + PANELS):
        yield with_panels(articles, [[outlet] for outlet in line[number % 3 :] + line[: number % 3]])


def thinned(articles: pa.Table, share: float, seed: int) -> pa.Table:
    """Keep a random share of the articles."""
    return articles.filter(np.random.default_rng(seed).random(len(articles)) < share)


def few_stories(articles: pa.Table, count: int, seed: int) -> pa.Table:
    """Keep about so many articles as a crawl's first rounds might: a few from each of some running stories."""
    random, stories = np.random.default_rng(seed), np.array(articles["story"].to_pylist())
    chosen = set()
    while len(chosen) < count:
        rows = np.flatnonzero(stories == (story := random.choice(stories)))
        days = articles["published_on"].cast(pa.int32()).to_numpy()[rows]
        chosen.update(random.permutation(rows[abs(days - random.choice(days)) <= 1])[: 6 if story else 1])
    return articles.take(sorted(chosen))


def by_month(articles: pa.Table) -> Iterator[tuple[date, pa.Table]]:
    """Yield each month that has an article, with its articles and those of its margins."""
    days, margin = pc.field("published_on"), timedelta(margin_days(AlignmentRules()))
    for month in sorted({day.replace(day=1) for day in articles["published_on"].to_pylist()}):
        end = (month + timedelta(31)).replace(day=1)
        yield month, articles.filter((days >= month - margin) & (days < end + margin))


def of_sheet(articles: pa.Table, sheet: str) -> pa.Table:
    """Return the articles of one sheet."""
    return articles.filter(pc.field("sheet") == sheet)


def _lines(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf8") as lines:
        return [json.loads(line) for line in lines]


def as_article(row: dict, outlet: str, event: str, sheet: str) -> dict:
    return {
        "article_id": fingerprint(row["url"]),
        "outlet": outlet,
        "position": 0,
        "published_on": date.fromisoformat(row["date"]),
        "title": row["title"],
        "text": row["text"],
        "word_count": len(row["text"].split()),
        "is_wire": False,
        "is_alignable": True,
        "event": event,
        "story": row.get("story") or "",
        "sheet": sheet,
    }
