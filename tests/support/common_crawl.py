"""Common Crawl on loopback, with a request log and faults on demand.

with CommonCrawl({"CC-MAIN-2019-13": [(url, html, captured_at), ...]}, news=[...]) as server:
    server.fail("503", "-index", times=2)  # The next two requests whose target holds "-index".
    server.fail("drop", ".warc.gz", times=None)  # Every one, until `server.heal()`.
    ...  # server.url is both the index and the archive address.
"""

import gzip
import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import groupby
from urllib.parse import parse_qsl, urlsplit

from support.warc import arc_records, member, warc, warc_records

ARC_CRAWLS = {
    "CC-MAIN-2008-2009": (datetime(2008, 5, 9), datetime(2009, 1, 9)),
    "CC-MAIN-2009-2010": (datetime(2009, 7, 2), datetime(2010, 9, 10)),
    "CC-MAIN-2012": (datetime(2012, 1, 27), datetime(2012, 6, 5)),
}
ERROR_PAGE = b"<html><head><title>Something went wrong</title></head><body><h1>Try later</h1></body></html>"
SLOW_DOWN = b'<?xml version="1.0" encoding="UTF-8"?><Error><Code>SlowDown</Code></Error>'


@dataclass(frozen=True)
class Request:
    time: float
    """By `time.monotonic`."""
    target: str
    """The path and the query."""
    range: str | None
    user_agent: str
    port: int
    """The client's, which tells connections apart."""
    fault: str | None


@dataclass(frozen=True)
class Response:
    status: int
    body: bytes
    headers: dict = field(default_factory=dict)


@dataclass
class Fault:
    kind: str
    where: str
    times: int | None
    after: int
    headers: dict


class CommonCrawl:
    """Each listing has `page_size` rows a page, and an empty page after the first. News files hold a day each."""

    def __init__(self, crawls=None, news=(), page_size=5, has_empty_pages=True):
        self.page_size, self.has_empty_pages = page_size, has_empty_pages
        self.files = {}
        """Path, without a leading slash, to bytes. Tests may add their own."""
        self.rows = {}
        """Crawl id to index rows."""
        self.log = []
        self._faults, self._lock, self._closing = [], threading.Lock(), threading.Event()
        for crawl, pages in (crawls or {}).items():
            self.add_crawl(crawl, pages)
        self.add_news(news)

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def add_crawl(self, crawl, pages):
        is_arc = crawl in ARC_CRAWLS
        filename = f"crawl-002/{crawl}.arc.gz" if is_arc else f"crawl-data/{crawl}/segments/1/warc/{crawl}.warc.gz"
        header, *members = map(member, (arc_records if is_arc else warc_records)(pages))
        self.files[filename] = b"".join([header, *members])
        self.rows[crawl], offset = [], len(header)
        for (url, _, captured_at), record in zip(pages, members, strict=True):
            row = {
                "urlkey": sort_key(url),
                "timestamp": f"{captured_at:%Y%m%d%H%M%S}",
                "url": url,
                "filename": filename,
            }
            row |= {"offset": str(offset), "length": str(len(record))}
            self.rows[crawl].append(row if is_arc else row | {"status": "200", "mime": "text/html"})
            offset += len(record)

    def add_news(self, pages):
        for day, of_day in groupby(sorted(pages, key=lambda page: page[2]), lambda page: f"{page[2]:%Y%m%d}"):
            folder = f"crawl-data/CC-NEWS/{day[:4]}/{day[4:6]}"
            self.files[f"{folder}/CC-NEWS-{day}000000-{len(self.files):05}.warc.gz"] = warc(of_day)
            paths = [path for path in self.files if path.startswith(f"{folder}/CC-NEWS")]
            self.files[f"{folder}/warc.paths.gz"] = gzip.compress("".join(f"{path}\n" for path in paths).encode())

    def fail(self, kind, where="", times=1, after=0, headers=None):
        """Spoil `times` requests (None for all) whose target or Range holds `where`, letting `after` through first.

        `kind` is a status such as "403", "503" or "504", or one of:
        "drop" (half the body, then the connection closes), "hang_up" (no reply), "stall" (half, then silence),
        "ignore_range", "wrong_range", "error_body" (HTML with status 200), "empty" (status 200),
        "chunked_drop" (half the body as one chunk, and no last chunk),
        "unmarked_end" (whole, with no Content-Length) and "unmarked_cut" (the same, but only the first line).
        """
        self._faults.append(Fault(str(kind), where, times, after, headers or {}))

    def heal(self):
        self._faults.clear()

    def requests(self, where=""):
        return [request for request in self.log if where in request.target]

    def _take_fault(self, request):
        for fault in self._faults:
            if fault.times != 0 and (fault.where in request.target or fault.where in (request.range or "")):
                fault.after -= 1
                if fault.after < 0:
                    fault.times = fault.times and fault.times - 1
                    return fault
        return None

    def _respond(self, target, byte_range):
        address = urlsplit(target)
        path = address.path.lstrip("/")
        if path in self.files:
            return _file(self.files[path], byte_range)
        if path == "collinfo.json":
            return _json(200, [self._describe(crawl) for crawl in sorted(self.rows, reverse=True)])
        if path.removesuffix("-index") in self.rows:
            return self._listing(self.rows[path.removesuffix("-index")], dict(parse_qsl(address.query)))
        return Response(404, b"<Error><Code>NoSuchKey</Code></Error>")

    def _describe(self, crawl):
        if crawl in ARC_CRAWLS:
            first, last = ARC_CRAWLS[crawl]
        else:
            last = datetime.fromisocalendar(int(crawl[8:12]), int(crawl[13:]), 7)
            first = last - timedelta(days=13)
        return {"id": crawl, "cdx-api": f"{self.url}/{crawl}-index", "from": first.isoformat(), "to": last.isoformat()}

    def _listing(self, rows, query):
        start = sort_key(query["url"])
        starts = (start,) if "/" in query["url"] else (start.replace(")/", ")"), start.replace(")/", ","))
        rows = sorted((row for row in rows if row["urlkey"].startswith(starts)), key=lambda row: row["urlkey"])
        if query.get("matchType") == "exact":
            rows = [row for row in rows if row["urlkey"] == sort_key(query["url"])]
        pages = [rows[start : start + self.page_size] for start in range(0, len(rows), self.page_size)]
        pages[1:1] = [[]] * self.has_empty_pages
        if "showNumPages" in query:
            return _json(200, {"pages": len(pages), "pageSize": 5, "blocks": 5 * len(pages)})
        page = int(query.get("page", 0))
        if page >= len(pages):
            return _json(400, {"message": f"Page {page} invalid: First Page is 0, Last Page is {len(pages) - 1}"})
        if not pages[page]:
            return _json(404, {"message": f"No Captures found for: {query['url']}"})
        return Response(200, "".join(f"{json.dumps(row)}\n" for row in pages[page]).encode())


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # Clients hang up on replies that they don't want.
            super().handle()

    def do_GET(self):
        service, get = self.server.service, self.headers.get
        request = Request(time.monotonic(), self.path, get("Range"), get("User-Agent"), self.client_address[1], None)
        with service._lock:
            fault = service._take_fault(request)
            kind = fault.kind if fault else ""
            service.log.append(replace(request, fault=kind or None))
        if kind == "hang_up" or service._closing.is_set():
            self.close_connection = True
        elif kind.isdigit():
            self._send(Response(int(kind), SLOW_DOWN if kind == "503" else ERROR_PAGE, fault.headers), kind)
        elif kind in ("error_body", "empty"):
            self._send(Response(200, ERROR_PAGE if kind == "error_body" else b""), kind)
        else:
            byte_range = {"ignore_range": None, "wrong_range": "bytes=999-"}.get(kind, request.range)
            self._send(service._respond(self.path, byte_range), kind)

    def _send(self, response, kind):
        body, framing = response.body, {"Content-Length": len(response.body)}
        if kind in ("drop", "stall", "chunked_drop"):
            body = body[: len(body) // 2]
        if kind == "chunked_drop":
            body, framing = b"%x\r\n%s\r\n" % (len(body), body), {"Transfer-Encoding": "chunked"}
        if kind.startswith("unmarked"):
            body, framing = body[: body.find(b"\n") + 1] if kind == "unmarked_cut" else body, {}
        self.send_response(response.status)
        for name, value in (response.headers | framing).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        if kind == "stall":
            self.server.service._closing.wait()
        self.close_connection = framing != {"Content-Length": len(body)}

    def log_message(self, *message):
        pass


def sort_key(url):
    host, _, path = url.lower().rpartition("://")[2].partition("/")
    return f"{','.join(reversed(host.removeprefix('www.').split('.')))})/{path}"


def _json(status, value):
    return Response(status, json.dumps(value).encode())


def _file(data, byte_range):
    if not byte_range:
        return Response(200, data)
    first, last = re.fullmatch(r"bytes=(\d+)-(\d*)", byte_range).groups()
    start, end = int(first), min(len(data), int(last) + 1 if last else len(data))
    if start >= len(data):
        return Response(416, b"")
    return Response(206, data[start:end], {"Content-Range": f"bytes {start}-{end - 1}/{len(data)}"})
