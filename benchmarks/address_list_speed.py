"""The index calls, time and memory of `run --urls`, against the imitation of Common Crawl.

    python benchmarks/address_list_speed.py ADDRESSES [--index-only]

The list is drawn from 100,000 invented articles of three outlets, with dated addresses of one year. Each of thirteen
crawls captures a quarter of those that exist by then. With --index-only every capture is a redirect, so no page is
fetched, and each address is looked for in every crawl.
"""

import random
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from speed.timing import timed

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.common_crawl import CommonCrawl, sort_key
from support.news import OUTLETS, story
from support.product import LICENSED, PROGRAM

ARTICLES = 100_000
FIRST_DAY = date(2017, 1, 1)
PAGES_A_CRAWL = 100


def add_crawls(server, articles, fetched):
    """Returns the calls that asking for each address on its own would take."""
    chance, found, single_calls = random.Random(1), set(), 0
    for day in (FIRST_DAY + timedelta(28 * number) for number in range(1, 14)):
        crawl, existing = f"CC-MAIN-{day:%G-%V}", [each for each in articles if each.day <= day]
        captured = {each.url: each for each in existing if chance.random() < 0.25}
        single_calls += sum(each.url in fetched and each.url not in found for each in existing)
        found.update(captured)
        server.add_crawl(
            crawl,
            [story(e.outlet, len(url), e.day).but(url=url).page() for url, e in captured.items() if url in fetched],
        )
        redirects = (url for url in captured if url not in fetched)
        server.rows[crawl] += [
            {"urlkey": sort_key(url), "url": url, "timestamp": f"{day:%Y%m%d}000000", "status": "301"}
            for url in redirects
        ]
    server.page_size = ARTICLES // 4 // PAGES_A_CRAWL
    return single_calls


def main(addresses, *flags):
    articles = [story(OUTLETS[n % 3], n, FIRST_DAY + timedelta(n % 364), words=0) for n in range(ARTICLES)]
    urls = [each.url for each in random.Random(0).sample(articles, int(addresses))]
    with CommonCrawl(has_empty_pages=False) as server, TemporaryDirectory() as folder:
        single_calls = add_crawls(server, articles, set() if flags else set(urls))
        (file := Path(folder, "list.txt")).write_text("\n".join(urls))
        (config := Path(folder, "triptych.toml")).write_text("index_requests_per_second = 2000")
        command = [PROGRAM, "run", "--urls", file, "--data-dir", Path(folder, "data"), "--config", config]
        command += ["--index-url", server.url, "--archive-url", server.url, "--requests-per-second", 2000]
        for name, more in {"dry run": ["--dry-run"], "run": [], "repeat": []}.items():
            server.log.clear()
            timing = timed(*command, "--outlets", LICENSED, *more)
            calls, pages = (len(server.requests(part)) for part in ("-index", ".warc.gz"))
            print(f"{name}: {timing}, {calls:,} index calls, {pages:,} pages", flush=True)
    if not flags:
        print(f"A call for each address and crawl, until it is found: {single_calls:,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
