"""How many events get a right candidate as a run's requests go on, beside fetching in listed order.

    python benchmarks/fetch_order/simulate.py DATA_FOLDER {november,december} [MAX_WORDS]

It runs Triptych itself against the tests' imitation of Common Crawl, first for 400 requests and then to the end.
"""

import sys
from datetime import UTC, datetime, timedelta
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from newsstand import MONTHS, PANELS, pages_of

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support.common_crawl import CommonCrawl
from support.studies import study_on

CRAWL = "CC-MAIN-2017-02"
FIRST_REQUESTS = 400
MARKS = (100, 200, 400, 800, 1600, 3200, 6400)


def page(row):
    body = "".join(f"<p>{escape(line)}</p>" for line in row["text"].splitlines())
    head = f'<meta property="article:published_time" content="{row["date"]}T12:00:00-05:00">'
    html = f"<html><head>{head}</head><body><article><h1>{escape(row['title'])}</h1>{body}</article></body></html>"
    return row["url"], html, datetime(2017, 1, 5, tzinfo=UTC) + timedelta(seconds=len(row["text"]))


def right_candidates(study, event_of):
    trios = zip(*study.sql("select a_url, b_url, c_url from candidates").to_pydict().values(), strict=True)
    return [trio for trio in trios if event_of[trio[0]] and len({event_of[url] for url in trio}) == 1]


def events_within(requests, order, candidates, event_of):
    fetched = set(order[:requests])
    return len({event_of[trio[0]] for trio in candidates if fetched.issuperset(trio)})


def findable(rows):
    events = [{row["event"] for row in rows if row["outlet"] in outlets} for outlets in PANELS.values()]
    return len(set.intersection(*events) - {None})


def main(folder, month, max_words=1000):
    rows = pages_of(Path(folder), month)
    event_of = {row["url"]: row["event"] for row in rows}
    panels = [f"{key}={'+'.join(outlets)}" for key, outlets in PANELS.items()]
    with CommonCrawl({CRAWL: list(map(page, rows))}, page_size=1000) as server, TemporaryDirectory() as data_dir:
        study = study_on(data_dir, server, panels=panels, max_words=max_words, workers=2)
        study.run(*MONTHS[month], max_requests=FIRST_REQUESTS)
        early = right_candidates(study, event_of)
        study.run(*MONTHS[month])
        final = right_candidates(study, event_of)
    listed = sorted(server.rows[CRAWL], key=lambda row: row["urlkey"])
    at_offset = {row["offset"]: row["url"] for row in listed}
    order = [at_offset[request.range[6:].partition("-")[0]] for request in server.requests(".warc.gz")]
    fetched = set(order)
    as_listed = [row["url"] for row in listed if row["url"] in fetched]
    print(f"{len(rows):,} pages listed, {len(order):,} fetched")
    print(f"{findable(rows)} events have a report in every panel")
    print("requests  by priority  as listed")
    for mark in [*(mark for mark in MARKS if mark < len(order)), len(order)]:
        ours = events_within(mark, order, early if mark <= FIRST_REQUESTS else final, event_of)
        print(f"{mark:8,}  {ours:11}  {events_within(mark, as_listed, final, event_of):9}")


if __name__ == "__main__":
    main(*sys.argv[1:])
