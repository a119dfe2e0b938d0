"""The time and memory of one plan and one ranking, on invented listings.

    python benchmarks/fetch_order/planning_speed.py DATA_FOLDER [MILLIONS_OF_CAPTURES]

The listings repeat the addresses of urls.jsonl.gz under new story keys, each in about five of 75 crawls.
"""

import resource
import sys
import time
from datetime import UTC, date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from newsstand import read

from triptych.config.run_options import DateRange
from triptych.config.study import StudySettings
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.sources.common_crawl.cc_main.fetch_queue import FetchQueue
from triptych.tasks.sources.common_crawl.cc_main.listings import listing_table
from triptych.tasks.sources.common_crawl.index import Capture
from triptych.warehouse.planning import CachedListings, plan_fetches, stored_near
from triptych.warehouse.study import save_study

PAGE_ROWS = 15_000
MONTH = DateRange(date(2019, 3, 1), date(2019, 3, 31))


def write_listings(urls, captures, folder, outlets):
    captured = datetime(2023, 12, 1, tzinfo=UTC)
    table = listing_table([Capture(row["url"], captured, "", n, 1) for n, row in enumerate(urls)], "", outlets)
    for copy in range(captures // len(table) + 1):
        changed = {
            "crawl": pa.repeat(f"crawl-{copy % 75}", len(table)),
            "filename": pa.repeat(f"crawl-data/segments/1550247479101.30/warc/{copy:060}.warc.gz", len(table)),
            "story_key": pc.binary_join_element_wise(table["story_key"], str(copy // 5), "-"),
            "unusable": pa.nulls(len(table), pa.string()),
        }
        page = pa.table({name: changed.get(name, table[name]) for name in table.column_names})
        for start in range(0, len(page), PAGE_ROWS):
            pq.write_table(page.slice(start, PAGE_ROWS), folder / f"{copy}-{start}.parquet")


def main(folder, millions=10):
    study = StudySettings()
    with TemporaryDirectory() as scratch:
        store, listings = save_study(Path(scratch, "data"), study), Path(scratch)
        write_listings(read(Path(folder), "urls"), int(float(millions) * 10**6), listings, study.outlets)
        crawls = [f"crawl-{number}" for number in range(75)]
        listed = CachedListings(sorted(listings.glob("*.parquet")), crawls, {"fox": 1, "nyt": 2, "hpo": 3})
        started = time.perf_counter()
        plan = plan_fetches(
            store, listed, DateRange(date(2015, 1, 1), date(2023, 12, 31)), False, store.folder / "plan"
        )
        queue, planned = FetchQueue(plan.file, ArticleProcessor(study), False), time.perf_counter()
        print(f"Planned {len(queue):,} of {sum(plan.counts['count'].to_pylist()):,} in {planned - started:.1f} s")
        for _ in range(2):
            started = time.perf_counter()
            queue.take_by_priority(MONTH, 12, lambda: stored_near(store, MONTH, False))
            print(f"Ranked a round in {time.perf_counter() - started:.1f} s")
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    main(*sys.argv[1:])
