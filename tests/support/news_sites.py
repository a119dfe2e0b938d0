"""Imitations of publishers' sites, behind one HTTP proxy on loopback. It forwards nothing."""

import ssl
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from datetime import time as clock
from email.utils import format_datetime
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape

import trustme

from support.news import story


@dataclass(frozen=True)
class Asked:
    url: str
    status: int
    at: float
    headers: dict


class NewsSites:
    """`pages` has for each address a body, a (status, headers, body), or a function that returns either.

    With a folder, in which it leaves its authority's certificate, it imitates https:// too.
    """

    def __init__(self, folder=None):
        self.pages, self.log = {}, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"sites": self}))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.environment = dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), self.url)
        self.authority = folder and trustme.CA()
        if folder:
            self.authority.cert_pem.write_to_path(folder / "authority.pem")
            self.environment["SSL_CERT_FILE"] = str(folder / "authority.pem")

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def publish(self, feed, stories, form=None):
        """Serves these stories' pages, and a feed that holds them and no others."""
        self.pages |= {each.url: each.page()[1] for each in stories if each.url not in self.pages}
        self.pages[feed] = (form or rss)([(each.url, datetime.combine(each.day, clock(17), UTC)) for each in stories])

    def asked(self, part=""):
        return [each.url for each in self.log if part in each.url]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    origin = ""

    def do_GET(self):
        self.path = self.origin + self.path
        at, page = time.monotonic(), self.sites.pages.get(self.path, (404, {}, ""))
        page = page() if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = body.encode() if isinstance(body, str) else body
        etag = f'"{sha256(body).hexdigest()[:12]}"'
        if status == 200 and self.headers["If-None-Match"] == etag:
            status, body = 304, b""
        self.sites.log.append(Asked(self.path, status, at, dict(self.headers)))
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html", "Content-Length": len(body), "ETag": etag} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        if not self.sites.authority:
            self.send_error(502)
            return
        self.send_response(200)
        self.end_headers()
        host, context = self.path.rpartition(":")[0], ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.sites.authority.issue_cert(host).configure_cert(context)
        with suppress(OSError), context.wrap_socket(self.connection, server_side=True) as tunnel:
            type("Handler", (type(self),), {"origin": f"https://{host}"})(tunnel, self.client_address, self.server)
        self.close_connection = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # The client has had enough, or was killed.
            return

    def log_message(self, *arguments):
        pass


def live_story(outlet, event, day):
    each = story(outlet, event, day)
    return each.but(url=each.url.replace("https://", "http://"))


def redirect(to, status=302):
    return status, {"Location": to}, ""


def rss(items):
    entries = (f"<item><link>{escape(url)}</link><pubDate>{format_datetime(at)}</pubDate></item>" for url, at in items)
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>News</title>{"".join(entries)}</channel></rss>'


def atom(items):
    entries = (f'<entry><link href="{escape(url)}"/><updated>{at.isoformat()}</updated></entry>' for url, at in items)
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{"".join(entries)}</feed>'


def sitemap(items):
    entry = "<url><loc>\n{} </loc><n:news><n:publication_date>{}</n:publication_date></n:news></url>"
    entries = (entry.format(escape(url), at.isoformat()) for url, at in items)
    return f'<urlset {_SITEMAP} xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">{"".join(entries)}</urlset>'


def sitemap_index(items):
    entries = (f"<sitemap><loc>{escape(url)}</loc><lastmod>{at.date()}</lastmod></sitemap>" for url, at in items)
    return f"<sitemapindex {_SITEMAP}>{''.join(entries)}</sitemapindex>"


_SITEMAP = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
