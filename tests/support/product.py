"""The command line, as a user runs it, on a data folder of its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from triptych.warehouse.querying import run_query
from triptych.warehouse.store import Store

PROGRAM = str(Path(sys.executable).with_name("triptych"))
# Nothing listens there, so a test that forgets its server fails without leaving the machine.
NOWHERE = "http://127.0.0.1:9"
LOOPBACK_ONLY = {
    spelling(name): value
    for name, value in {"http_proxy": NOWHERE, "https_proxy": NOWHERE, "no_proxy": "127.0.0.1,localhost,::1"}.items()
    for spelling in (str.lower, str.upper)
}
"""Sends every request for another host to a dead proxy, so that no test can reach a bundled feed."""
LICENSED = Path(__file__).with_name("licensed.toml")
# Everything that must not depend on the order or number of runs.
RESULT_VIEWS = ("articles", "candidates", "candidate_articles", "funnel", "coverage", "failures")
PROGRESS = re.compile(
    r"Still trying .+|(?!Warning|Error)[^:]+: \d+ (of \d+ [a-z ]+, [\d:?]+ left|articles|index calls)(, .+)?|\s*"
)


def without_progress(stderr):
    """Drop the lines that only slow work prints, so that a test does not depend on the machine's speed."""
    return "".join(f"{line}\n" for line in stderr.splitlines() if not PROGRESS.fullmatch(line))


class Product:
    def __init__(self, folder, prefect_api=None):
        self.folder = folder
        self.data_dir = folder / "data"
        folder.mkdir(exist_ok=True)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("TRIPTYCH_", "PREFECT_"))}
        self.env |= LOOPBACK_ONLY
        self.env |= {"PREFECT_API_URL": prefect_api} if prefect_api else {}
        self.set(data_dir=self.data_dir, index_url=NOWHERE, archive_url=NOWHERE)
        self.set(requests_per_second=2000, index_requests_per_second=2000)

    def set(self, **settings):
        self.env |= {f"TRIPTYCH_{name.upper()}": str(value) for name, value in settings.items()}

    def use(self, common_crawl):
        self.set(index_url=common_crawl.url, archive_url=common_crawl.url)
        self.env.setdefault("TRIPTYCH_OUTLETS", str(LICENSED))

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([PROGRAM, *map(str, arguments)], env=self.env, cwd=self.folder, **pipes | options)

    def __call__(self, *arguments, succeeds=True):
        with self.start(*arguments) as process:
            stdout, stderr = process.communicate(timeout=240)
        assert (process.returncode == 0) == succeeds, stderr or stdout
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, without_progress(stderr))

    def error(self, *arguments):
        """The one line that a refused command prints."""
        lines = self(*arguments, succeeds=False).stderr.splitlines()
        assert len(lines) == 1, "\n".join(lines)
        return lines[0]

    def json(self, *arguments):
        return json.loads(self(*arguments, "--format", "json").stdout)

    def rows(self, query):
        return rows(Store.open(self.data_dir), query)

    def results(self):
        return {view: self.rows(f"from {view} order by all") for view in RESULT_VIEWS}


def rows(store, query):
    with run_query(store, query) as result:
        return list(result.rows)
