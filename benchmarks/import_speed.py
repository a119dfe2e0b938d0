"""Times `triptych import` on invented articles in each format, at two sizes, to show that time grows in proportion.

usage: python benchmarks/import_speed.py [FORMAT...] [--sizes 1000 10000] [--command triptych]

Name `--command` twice to compare two installations side by side.
"""

import argparse
import csv
import io
import json
import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path[:0] = [str(Path(__file__).parents[1] / "tests"), str(Path(__file__).with_name("speed"))]

from timing import timed  # noqa: E402

from support.exports import WRITERS, Document, docx, nexis_lines, workbook, zipped  # noqa: E402
from support.news import story  # noqa: E402


def documents(articles):
    """Every fifth is the printed twin of the one before it, a week later."""
    online = [Document(each.title, each.day, each.text, is_print=False) for each in articles]
    return [
        online[n - 1].but(day=online[n - 1].day + timedelta(7), is_print=True) if n % 5 == 4 else each
        for n, each in enumerate(online)
    ]


def as_csv(articles):
    text = io.StringIO()
    csv.writer(text).writerows(table(articles))
    return text.getvalue().encode()


def table(articles):
    return [list(articles[0].row()), *(list(each.row().values()) for each in articles)]


def fundus(articles):
    def saved(each):
        body = {"summary": [], "sections": [{"headline": [], "paragraphs": each.text.split("\n")}]}
        return {"title": each.title, "publishing_date": f"{each.day} 12:00:00-05:00", "body": body}

    return json.dumps({"The New York Times": list(map(saved, articles))}, indent=4).encode()


def news_please(each):
    return json.dumps({"url": each.url, "title": each.title, "date_publish": f"{each.day}", "maintext": each.text})


def page(each):
    return each.page()[1].replace("<head>", f'<head><link rel="canonical" href="{each.url}">')


def one_a_file(suffix, write, items):
    return zipped({f"{number}.{suffix}": write(each) for number, each in enumerate(items)})


FORMATS = {
    "table.jsonl": lambda articles: "".join(json.dumps(each.row()) + "\n" for each in articles).encode(),
    "table.csv": as_csv,
    "table.xlsx": lambda articles: workbook(table(articles)),
    **{name: lambda articles, write=write: write(documents(articles)) for name, write in WRITERS.items()},
    "nexis.zip": lambda articles: one_a_file("DOCX", lambda one: docx(nexis_lines([one], False)), documents(articles)),
    "fundus.json": fundus,
    "news-please.zip": lambda articles: one_a_file("json", news_please, articles),
    "pages.zip": lambda articles: one_a_file("html", page, articles),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="*", default=list(FORMATS), help=", ".join(FORMATS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1000, 10_000])
    parser.add_argument("--command", action="append")
    given = parser.parse_args()
    articles = [story("nyt", n, date(2019, 1, 1) + timedelta(n % 365), words=700) for n in range(max(given.sizes))]
    for name in given.formats:
        for size in given.sizes:
            with TemporaryDirectory() as folder:
                (file := Path(folder, name)).write_bytes(FORMATS[name](articles[:size]))
                for number, command in enumerate(given.command or [Path(sys.executable).with_name("triptych")]):
                    timing = timed(command, "import", file, "--data-dir", Path(folder, f"data-{number}"))
                    print(f"{name:16} {size:7,} {timing}  {command if given.command else ''}", flush=True)


if __name__ == "__main__":
    main()
