"""How many of a listing's captures a one-year run fetches, and how many of BASIL's articles it would still get.

usage: python benchmarks/request_savings.py DATA_FOLDER

The addresses and the crawls' dates are real. Which crawl captured which address is simulated.
"""

import gzip
import json
import random
import sys
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from triptych.config.run_options import DateRange
from triptych.config.study import StudySettings
from triptych.tasks.sources.common_crawl.cc_main.listings import listing_table
from triptych.tasks.sources.common_crawl.crawls import Crawl, choose_crawls
from triptych.tasks.sources.common_crawl.index import Capture
from triptych.warehouse.planning import CachedListings, plan_fetches
from triptych.warehouse.study import save_study

OUTLETS = StudySettings().outlets
YEARS = (2019, 2022)
CHANCES_OF_CAPTURE = (0.1, 0.25, 0.5)
"""That one crawl captures an address that exists by then."""


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def real_crawls(folder):
    entries = json.loads((folder / "common-crawl/api/collinfo-2026-06.json").read_text())
    return [
        Crawl(entry["id"], "", *(datetime.fromisoformat(entry[end]).replace(tzinfo=UTC) for end in ("from", "to")))
        for entry in entries
    ]


def plan(store, captures, dates):
    file = store.folder / "listing.parquet"
    pq.write_table(listing_table(captures, "simulated", OUTLETS), file)
    listed = CachedListings([file], ["simulated"], {"fox": 1, "nyt": 2, "hpo": 3})
    return pq.read_table(plan_fetches(store, listed, dates, False, store.folder / "plan.parquet").file)


def simulated_captures(rows, crawls, chance):
    dice, offsets = random.Random(0), count()
    return [
        Capture(row["url"], crawl.last, crawl.id, next(offsets), 1)
        for crawl in crawls
        for row in rows
        if (row.get("date") or "") <= str(crawl.first.date()) and dice.random() < chance
    ]


def report_savings(store, folder):
    rows, crawls = read(folder / "urls.jsonl.gz"), real_crawls(folder)
    for year in YEARS:
        dates = DateRange(date(year, 1, 1), date(year, 12, 31))
        for chance in CHANCES_OF_CAPTURE:
            captures = simulated_captures(rows, choose_crawls(crawls, dates), chance)
            fetched = plan(store, captures, dates)
            print(
                f"{year}, chance {chance}: {fetched.num_rows:,} of {len(captures):,} captures fetched "
                f"({fetched.num_rows / len(captures):.1%}); by outlet {dict(Counter(fetched['outlet'].to_pylist()))}"
            )


def report_basil(store, folder):
    rows = read(folder / "basil.jsonl.gz")
    passed = 0
    for year in sorted({int(row["date"][:4]) for row in rows}):
        captures = [
            Capture(row["url"], datetime.fromisoformat(row["date"]) + timedelta(days=30), "basil", offset, 1)
            for offset, row in enumerate(rows)
            if row["date"].startswith(str(year))
        ]
        passed += plan(store, captures, DateRange(date(year, 1, 1), date(year, 12, 31))).num_rows
    print(f"BASIL: {passed} of {len(rows)} addresses are fetched by a run over their year")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        empty_store = save_study(Path(scratch), StudySettings())
        report_basil(empty_store, Path(sys.argv[1]))
        report_savings(empty_store, Path(sys.argv[1]))
