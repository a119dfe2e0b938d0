"""Times Triptych's command line beside its peers. docs/methods/speed.md has the figures.

usage: python benchmarks/speed/compare.py DATA_FOLDER WORK_FOLDER COMPARISON [SIZE]

COMPARISON is pages, outlets, scan, align, crowded, one-event, new-day or quick.

Inputs and the peers' environments are made in WORK_FOLDER, once.
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from threading import Thread

import duckdb
from inputs import DAYS, FILES, FIRST_DAY, write_archives, write_articles, write_crowded_days
from timing import timed

from triptych.config.outlets import bundled_keys, load_outlet

TRIPTYCH = Path(sys.executable).with_name("triptych")
PEERS = Path(__file__).with_name("peers")
PEER_PACKAGES = {
    "script": ["warcio", "trafilatura", "scikit-learn", "pyarrow"],
    "news-please": ["news-please", "lxml_html_clean", "scikit-learn"],
    "fundus": ["fundus==0.5.7", "curl_cffi<0.15"],
}


class Files(SimpleHTTPRequestHandler):
    def copyfile(self, source, destination):
        with suppress(ConnectionError):
            self.connection.sendfile(source)

    def log_message(self, *message):
        pass


def peer(name, script, *arguments):
    environment = work / f"peer-{name}"
    if not (environment / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([environment / "bin/pip", "install", "--quiet", *PEER_PACKAGES[name]], check=True)
        (environment / "ready").touch()
    return timed(environment / "bin/python", PEERS / script, *arguments)


def triptych(*arguments, folder="warehouse", is_new=False):
    if is_new:
        shutil.rmtree(work / folder, ignore_errors=True)
    return timed(TRIPTYCH, *arguments, "--data-dir", work / folder)


def archives(pages, others_for_each=0, collections=("pages",)):
    folder = work / f"{'-'.join(collections)}-{pages}-{others_for_each}"
    if not folder.exists():
        write_archives(data, folder, pages, others_for_each, collections)
    return sorted(folder.iterdir())


def articles(count, first_day=FIRST_DAY, **spread):
    path = work / f"articles-{count}-{first_day}.parquet"
    if not path.exists():
        write_articles(data, path, count, first_day, **spread)
    return path


def report(name, run, small, large, amount, unit):
    """The time on a tiny input is the start-up, which the rate leaves out."""
    start_up, whole = run(*small), run(*large)
    rate = amount / (whole.seconds - start_up.seconds)
    by_cpu = amount / (whole.cpu_seconds - start_up.cpu_seconds)
    print(f"{name}: {rate:,.0f} {unit}/s, {by_cpu:,.0f} a second of CPU; whole run {whole}", end="; ")
    print(f"start-up {start_up.seconds:.1f} s", flush=True)


def pages(size=6000):
    tiny, large, ours = archives(FILES), archives(size), partial(triptych, "run", "--warc", is_new=True)
    report("triptych", ours, tiny, large, size - FILES, "pages")
    report("script", partial(peer, "script", "ordinary_script.py"), tiny, large, size - FILES, "pages")
    news_please = partial(peer, "news-please", "ordinary_script.py", "--news-please")
    report("news-please", news_please, tiny, archives(size // 30), size // 30 - FILES, "pages")


def outlets(size=6000):
    """The pages of all the bundled outlets, dealt into three panels."""
    panels = [bundled_keys()[start::3] for start in range(3)]
    keys = ",".join(f"{name}={'+'.join(panel)}" for name, panel in zip("abc", panels, strict=True))
    domains = ",".join("+".join(domain for key in panel for domain in load_outlet(key).domains) for panel in panels)
    tiny, large = (archives(count, collections=("pages", "outlet-pages")) for count in (FILES, size))
    report(
        "triptych",
        partial(triptych, "run", "--panels", keys, "--warc", is_new=True),
        tiny,
        large,
        size - FILES,
        "pages",
    )
    script = partial(peer, "script", "ordinary_script.py", f"--panels={domains}")
    report("script", script, tiny, large, size - FILES, "pages")


def scan(size=1000):
    """`size` pages of the outlets, among 99 times as many of other sites, over HTTP."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=work))
    Thread(target=server.serve_forever, daemon=True).start()
    tiny, large = archives(FILES), archives(size, 99)
    megabytes = sum(file.stat().st_size for file in large) / 1e6
    urls = [[f"http://127.0.0.1:{server.server_port}/{f.relative_to(work)}" for f in files] for files in (tiny, large)]
    ours = partial(triptych, "run", "--requests-per-second", 1000, "--warc", is_new=True)
    print(f"{megabytes:,.0f} MB")
    report("triptych", ours, *urls, megabytes, "MB")
    report("script", partial(peer, "script", "ordinary_script.py"), *urls, megabytes, "MB")
    report("fundus", partial(peer, "fundus", "fundus_reader.py"), *urls, megabytes, "MB")


def align(size=100_000):
    file = articles(size)
    print("triptych import:", triptych("import", file, is_new=True), flush=True)
    print("triptych align:", triptych("align"), flush=True)
    print("triptych align, with nothing to do:", triptych("align"), flush=True)
    print("TfidfVectorizer:", peer("script", "vectorise.py", file))


def crowded(size=40_000, is_one_event=False):
    """All the bundled outlets on the same two months, by default at ten times the density of the real days."""
    file, keys = work / f"{'one-event' if is_one_event else 'crowded'}-{size}.parquet", bundled_keys()
    if not file.exists():
        write_crowded_days(data, file, size, [load_outlet(key).domains[0] for key in keys], is_one_event)
    panels = ",".join(f"{name}={'+'.join(keys[start::3])}" for start, name in enumerate("abc"))
    print("triptych import:", triptych("import", file, "--panels", panels, is_new=True), flush=True)
    print("triptych align:", triptych("align", "--no-filter"), flush=True)
    print("TfidfVectorizer:", peer("script", "vectorise.py", file))


def one_event(size=500):
    crowded(size, is_one_event=True)


def new_day(size=100_000):
    """Five days in a row, across the turn of a month. Start-up is aligning a warehouse of one day."""
    count = size // DAYS
    days = [
        articles(count, first_day=FIRST_DAY + timedelta(DAYS + day), days=1, skip=size + day * count)
        for day in range(5)
    ]
    triptych("import", articles(size), is_new=True)
    shutil.rmtree(work / "at-once", ignore_errors=True)
    shutil.copytree(work / "warehouse", work / "at-once")
    triptych("import", *days, folder="at-once")
    print("align all:", whole := triptych("align", folder="at-once"), flush=True)
    start_up = median(align_alone(days[0]).cpu_seconds for _ in range(3))
    print(f"start-up: {start_up:.2f} s of CPU")
    triptych("align")
    for day in days:
        imported, aligned = triptych("import", day), triptych("align")
        share = (aligned.cpu_seconds - start_up) / (whole.cpu_seconds - start_up)
        print(f"a day: import {imported.seconds:.2f} s; align {aligned}, {share:.1%} without start-up", flush=True)
    print("align, with nothing to do:", triptych("align"))
    print("identical:", checksum("warehouse") == checksum("at-once"))
    quick_commands()


def align_alone(file):
    triptych("import", file, folder="tiny", is_new=True)
    return triptych("align", folder="tiny")


def checksum(folder):
    with duckdb.connect(work / folder / "triptych.duckdb", read_only=True) as published:
        views = "candidates", "event_articles"
        return [published.sql(f"select count(*), sum(hash({view})) from {view}").fetchall() for view in views]


def quick():
    print("demo:", triptych("demo", is_new=True))
    quick_commands()


def quick_commands():
    commands = {
        "--help": partial(timed, TRIPTYCH, "--help"),
        "status": partial(triptych, "status"),
        "sql": partial(triptych, "sql", "select outlet, count(*) from articles group by outlet"),
    }
    for name, command in commands.items():
        print(f"{name}: {median(command().seconds for _ in range(5)):.2f} s")


if __name__ == "__main__":
    comparisons = {
        each.__name__.replace("_", "-"): each
        for each in (pages, outlets, scan, align, crowded, one_event, new_day, quick)
    }
    if len(sys.argv) < 4 or sys.argv[3] not in comparisons:
        sys.exit(__doc__)
    data, work = (Path(argument).resolve() for argument in sys.argv[1:3])
    work.mkdir(exist_ok=True)
    comparisons[sys.argv[3]](*map(int, sys.argv[4:]))
