"""The index calls of a one-week dry run, beside the calls that listing each domain whole would take.

    python benchmarks/fetch_order/index_calls.py DATA_FOLDER [FIRST_DAY [PAGES_A_CRAWL]]

Each of thirteen crawls captures a quarter of the real addresses in urls.jsonl.gz that exist by then.
"""

import json
import random
import sys
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from newsstand import read

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support.common_crawl import CommonCrawl, sort_key
from support.studies import study_on

DOMAINS = ("foxnews.com", "nytimes.com", "huffpost.com", "huffingtonpost.com")


def index_rows(urls, day, chance):
    stamp = f"{datetime.combine(day, datetime.min.time(), UTC):%Y%m%d%H%M%S}"
    return [
        {"urlkey": sort_key(row["url"]), "url": row["url"], "timestamp": stamp}
        | {"filename": f"{day}.warc.gz", "offset": str(number), "length": "1"}
        for number, row in enumerate(urls)
        if (row.get("date") or "") <= str(day) and chance.random() < 0.25
    ]


def main(folder, first_day="2019-03-20", pages_a_crawl=100):
    urls, chance, first = read(Path(folder), "urls"), random.Random(0), date.fromisoformat(first_day)
    days = [first + timedelta(10 + 28 * number) for number in range(13)]
    with CommonCrawl(has_empty_pages=False) as server, TemporaryDirectory() as data_dir:
        server.rows = {f"CC-MAIN-{day:%G-%V}": index_rows(urls, day, chance) for day in days}
        server.page_size = sum(map(len, server.rows.values())) // len(days) // int(pages_a_crawl)
        estimate = study_on(data_dir, server).estimate(first, first + timedelta(7))
    print(f"{estimate.requests:,} pages to fetch\ndomain              whole  as needed")
    for domain in DOMAINS:
        counts = (server._listing(rows, {"url": domain, "showNumPages": ""}).body for rows in server.rows.values())
        whole = sum(1 + json.loads(count)["pages"] for count in counts)
        print(f"{domain:18}  {whole:5}  {sum(domain in request.target for request in server.log):9}")


if __name__ == "__main__":
    main(*sys.argv[1:])
