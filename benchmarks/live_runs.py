"""Replays real front pages hour by hour behind the bundled feeds, on loopback. docs/guide/live.md has the figures.

usage: python benchmarks/live_runs.py DATA_FOLDER STUDY_FOLDER [--hours 24] [--density 1]

The articles of top-stories.jsonl.gz are moved to the last few days and given hours. Four outlets that are not in it
get the texts of four that are, so the report says nothing about any of them.
"""

import argparse
import gzip
import json
import random
import re
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from html import escape
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

from triptych.config.outlets import load_outlet
from triptych.tasks.runs.advice import LIVE_PANELS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.news_sites import NewsSites, redirect, rss, sitemap
from support.prefect_server import running_prefect_server
from support.product import Product

LAST_DAY = date(2016, 12, 14)
FEED_ITEMS = 30
STAND_INS = {"usatoday": "nypost", "latimes": "breitbart", "wapo": "guardian", "nyt": "vox"}
ADDRESSES = {
    "abc": "https://abcnews.go.com/{section}/{slug}/story?id={id}",
    "breitbart": "https://www.breitbart.com/{section}/{at:%Y/%m/%d}/{slug}/",
    "cbs": "https://www.cbsnews.com/news/{slug}/",
    "fox": "https://www.foxnews.com/{section}/{slug}",
    "guardian": "https://www.theguardian.com/us-news/{at:%Y/%b/%d}/{slug}",
    "nbc": "https://www.nbcnews.com/{section}/{slug}-rcna{id}",
    "npr": "https://www.npr.org/{at:%Y/%m/%d}/{id}/{slug}",
    "nypost": "https://nypost.com/{at:%Y/%m/%d}/{section}/{slug}/",
    "vox": "https://www.vox.com/{section}/{id}/{slug}",
}
FAULTS = {"guardian": (range(2, 7), 404), "nbc": (range(4, 10), 403), "cbs": (range(3, 8), 429)}
"""The hours in which an outlet fails, and how. The 404 is its feed's, and the others are its pages'."""
KILLED_HOUR = 10
COMMAND = ("run", "--source", "live", "--panels", LIVE_PANELS, "--report")


@dataclass(frozen=True)
class Article:
    outlet: str
    url: str
    at: datetime
    html: str


def read_articles(folder: Path, now: datetime, density: int) -> list[Article]:
    """Return the articles, the newest first, with `density` of their days squeezed into each day up to now."""
    articles, chance = {}, random.Random(0)
    with gzip.open(folder / "top-stories.jsonl.gz") as lines:
        rows = [row for row in map(json.loads, lines) if row["date"] <= str(LAST_DAY)]
    for number, row in enumerate(rows):
        age = timedelta(((LAST_DAY - date.fromisoformat(row["date"])).days + chance.random()) / density)
        at, outlet = (now - age).astimezone(ZoneInfo("America/New_York")), STAND_INS.get(row["outlet"], row["outlet"])
        section = re.search(r"/(politics|sports|entertainment|opinion|world)/|$", row["url"].lower())[1] or "us"
        slug = "-".join(re.findall(r"[a-z]+", row["title"].lower())[:10])
        url = ADDRESSES[outlet].format(section=section, slug=slug, at=at, id=100_000_000 + number).lower()
        title, body = escape(row["title"]), "".join(f"<p>{escape(line)}</p>" for line in row["text"].split("\n"))
        head = f'<meta charset="utf-8"><meta property="article:published_time" content="{at.isoformat()}">'
        html = f"<html><head>{head}<title>{title}</title></head><body><article><h1>{title}</h1>{body}</article></html>"
        articles[url] = Article(outlet, url, at, html)
    return sorted(articles.values(), key=lambda each: each.at, reverse=True)


def publish(sites: NewsSites, articles: list[Article], since: datetime, until: datetime, hour: int) -> set[str]:
    """Make the sites what they were at an hour of the replay, and return the addresses that their feeds list."""
    listed = set()
    for key in ADDRESSES:
        own = [each for each in articles if each.outlet == key and since <= each.at <= until]
        hours, status = FAULTS.get(key, ((), None))
        fault = (status, {"Retry-After": "2"}, "") if hour in hours else None
        for place, feed in enumerate(feeds := load_outlet(key).feeds):
            if "sitemap" in feed:
                form, items = sitemap, [each for each in own if until - each.at < timedelta(2)]
            else:
                form, items = rss, [each for each in own if len(each.url) % len(feeds) == place][:FEED_ITEMS]
            sites.pages[feed] = fault if fault and status == 404 else form([(each.url, each.at) for each in items])
            listed |= {each.url for each in items}
        for each in own:
            moved = each.url.replace("abcnews.go.com", "abcnews.com")
            sites.pages[each.url] = redirect(moved, 301)
            sites.pages[moved] = fault if fault and status != 404 else each.html
    return listed


def timed(name: str, product: Product, sites: NewsSites, shows_output: bool = False) -> None:
    before, start = len(sites.log), time.monotonic()
    done = product(*COMMAND)
    statuses = dict(sorted(Counter(each.status for each in sites.log[before:]).items()))
    print(f"{name}: {time.monotonic() - start:.0f} s; replies by status {statuses}", flush=True)
    warnings = "".join(line for line in done.stderr.splitlines(keepends=True) if line.startswith("Warning"))
    print(done.stdout + done.stderr if shows_output else warnings, end="", flush=True)


def kill_at_a_page(product: Product, sites: NewsSites, listed: set[str]) -> None:
    before = len(sites.log)
    with product.start(*COMMAND) as process:
        while process.poll() is None and sum(each.url in listed for each in sites.log[before:]) < 3:
            time.sleep(0.05)
        process.kill()
    print(f"A run was killed after {len(sites.log) - before} requests.")


def print_totals(product: Product, sites: NewsSites, listed: set[str]) -> None:
    pages = Counter(each.url for each in sites.log if each.status == 200 and "<article>" in sites.pages[each.url])
    times = defaultdict(list)
    for each in sites.log:
        times[each.url.split("/")[2]].append(each.at)
    outcomes = dict(product.rows("select outcome, count(*) from feed_links group by all order by all"))
    print(f"Listed: {len(listed)}. Their outcomes: {outcomes}.")
    print(f"Pages sent: {len(pages)}, and more than once: {sum(count > 1 for count in pages.values())}.")
    print(f"Shortest gap at one host: {min(b - a for each in times.values() for a, b in pairwise(each)):.2f} s.")
    print(product("status").stdout, product("sql", "from feed_gaps order by all").stdout, sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("study", type=Path, help="A new folder, which keeps the study and its report.")
    parser.add_argument("--hours", type=int, default=24, help="Hourly runs after the first.")
    parser.add_argument("--density", type=int, default=1, help="Days of the data in each day.")
    parser.add_argument("--history", type=int, default=1000, help="Hours that feeds reach back at the first run.")
    options = parser.parse_args()
    now, product = datetime.now(UTC), Product(options.study.resolve())
    articles, start = read_articles(options.data, now, options.density), now - timedelta(hours=options.hours)
    since = start - timedelta(hours=options.history)
    with NewsSites(product.folder) as sites, ExitStack() as stack:
        product.env |= sites.environment
        listed = publish(sites, articles, since, start, 0)
        timed("The first run", product, sites, shows_output=True)
        timed("The second run", product, sites)
        timed("A run with nothing new", product, sites)
        if options.hours:
            product.env["PREFECT_API_URL"] = stack.enter_context(running_prefect_server(product.folder / "prefect"))
        for hour in range(1, options.hours + 1):
            listed |= publish(sites, articles, since, start + timedelta(hours=hour), hour)
            if hour == KILLED_HOUR:
                kill_at_a_page(product, sites, listed)
            timed(f"Hour {hour}", product, sites)
        print_totals(product, sites, listed)


if __name__ == "__main__":
    main()
