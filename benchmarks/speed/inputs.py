"""Makes large inputs out of the real pages and articles of the data folder."""

import gzip
import json
import random
from datetime import date, timedelta
from io import BytesIO
from itertools import cycle, islice
from statistics import mode

import pyarrow as pa
import pyarrow.parquet as pq
from warcio import ArchiveIterator, WARCWriter

FILES = 8
"""So that the peers, which read a file a process, use every core too."""
FIRST_DAY = date(2010, 1, 1)
DAYS = 3650
HOSTS = ("www.foxnews.com", "www.nytimes.com", "www.huffpost.com")


def pages_of(archive):
    with archive.open("rb") as stream:
        return [
            (record.rec_headers["WARC-Target-URI"], record.rec_headers["WARC-Date"], record.http_headers, body)
            for record in ArchiveIterator(stream)
            if record.rec_type == "response" and (body := record.content_stream().read())
        ]


def member(page, copy):
    """A gzipped record of the page, at an address of its own."""
    url, captured_at, headers, body = page
    stream = BytesIO()
    writer = WARCWriter(stream)
    address = f"{url}{'&' if '?' in url else '?'}copy={copy}"
    fields = {"WARC-Date": captured_at}
    writer.write_record(
        writer.create_warc_record(
            address, "response", BytesIO(body), len(body), http_headers=headers, warc_headers_dict=fields
        )
    )
    return stream.getvalue()


def write_archives(data, folder, outlet_pages, others_for_each=0, collections=("pages",)):
    """The outlets' real pages, repeated, each followed by so many pages of other sites."""
    folder.mkdir(parents=True)
    ours = [page for name in collections for page in pages_of(data / f"{name}.warc.gz")]
    random.Random(0).shuffle(ours)
    others = cycle([member(page, 0) for page in pages_of(data / "other-sites.warc.gz")] if others_for_each else [])
    for number, page in enumerate(islice(cycle(ours), outlet_pages)):
        with (folder / f"{number % FILES}.warc.gz").open("ab") as file:
            file.write(member(page, number))
            file.writelines(islice(others, others_for_each))


def write_articles(data, path, count, first_day=FIRST_DAY, days=DAYS, skip=0):
    """Real articles of 200 to 1,000 words, spread evenly over the days. One comes back only weeks later."""
    with gzip.open(data / "events.jsonl.gz", "rt", encoding="utf-8") as lines:
        real = [row for row in map(json.loads, lines) if 200 <= len(row["text"].split()) <= 1000]
    real.sort(key=lambda row: row["date"])
    rows = (
        {
            "url": f"https://{HOSTS[number % 3]}/story/{first_day:%Y%m%d}{number}",
            "title": row["title"],
            "date": str(first_day + timedelta(number * days // count)),
            "text": row["text"],
            "section": "Politics",
        }
        for number, row in enumerate(islice(cycle(real), skip, skip + count))
    )
    _write(rows, path)


def write_crowded_days(data, path, count, hosts, is_one_event=False):
    """Two months of real top stories, or the reports of the biggest event, repeated at many hosts.

    Each copy loses other words, so none is a duplicate.
    """
    with gzip.open(
        data / f"{'big-events' if is_one_event else 'top-stories'}.jsonl.gz", "rt", encoding="utf-8"
    ) as lines:
        real, chance = list(map(json.loads, lines)), random.Random(0)
    if is_one_event:
        biggest = mode(row["group"] for row in real)
        real = [row for row in real if row["group"] == biggest]
    rows = (
        {
            "url": f"https://{chance.choice(hosts)}/story/{number}",
            "title": row["title"],
            "date": row["date"],
            "text": " ".join(word for word in row["text"].split(" ") if chance.random() < 0.75),
            "section": "Politics",
        }
        for number, row in enumerate(islice(cycle(real), count))
    )
    _write(rows, path)


def _write(rows, path):
    schema = pa.schema(dict.fromkeys(("url", "title", "date", "text", "section"), pa.string()))
    with pq.ParquetWriter(path, schema, use_dictionary=False) as writer:
        while batch := list(islice(rows, 5000)):
            writer.write_table(pa.Table.from_pylist(batch, schema))
