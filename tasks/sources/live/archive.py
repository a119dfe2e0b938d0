"""Writes fetched pages to WARC files in the data folder, so that a kill loses none, and lists them as batches."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.client import responses
from io import BytesIO
from pathlib import Path
from threading import Lock
from uuid import uuid4

from warcio import ArchiveIterator, StatusAndHeaders, WARCWriter

from triptych.config.outlets import Outlets
from triptych.tasks.sources.archives.parts import PART_BYTES
from triptych.tasks.sources.archives.scan import ArchivePart
from triptych.tasks.sources.live.site_client import Response
from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.page import Page, Skipped
from triptych.warehouse.runs import utc_now
from triptych.warehouse.scratch import flush

FOLDER = "live"
_LISTED_AS = "Triptych-Listed-As"
"""A field of each record: the address that was asked for, before any redirect."""
_HEADERS_LEFT_OUT = ("transfer-encoding", "set-cookie")


@dataclass(frozen=True)
class LiveFile:
    """A finished file. It never changes, and is known by its place in the data folder, which may move."""

    data_dir: Path
    location: str
    size: int

    @property
    def identity(self) -> str:
        return self.location

    def __str__(self) -> str:
        return self.location

    def read(self, outlets: Outlets, client: Client) -> Iterator[Page | Skipped]:
        return ArchivePart(str(self.data_dir / self.location), 0, None, self.identity, self.size).read(outlets, client)


def live_files(data_dir: Path) -> list[LiveFile]:
    """Return the finished files, the oldest first."""
    paths = sorted((data_dir / FOLDER).glob("*/[!.]*.warc.gz"))
    return [LiveFile(data_dir, path.relative_to(data_dir).as_posix(), path.stat().st_size) for path in paths]


class PageArchive:
    """Appends pages to one unfinished file, from any thread. Whoever makes one must be the folder's only writer."""

    def __init__(self, data_dir: Path, mark_fetched: Callable[[list[tuple[str, str]]], None]) -> None:
        """`mark_fetched` is given each page's listed and final address, before its file counts as finished."""
        self._folder, self._mark_fetched = data_dir / FOLDER, mark_fetched
        self._unfinished = self._folder / "unfinished.open"
        self._lock = Lock()
        self._is_closed = False
        self._finish()  # What a killed run has left.

    def add(self, listed_as: str, response: Response) -> None:
        """Write a page as the server sent it."""
        record = _record(listed_as, response)
        with self._lock:
            if self._is_closed:
                raise RuntimeError("The run has been stopped.")
            self._folder.mkdir(exist_ok=True)
            try:
                with self._unfinished.open("ab") as file:
                    file.write(record)
            except OSError:
                self._is_closed = True  # Nothing may follow half a record.
                raise
            if self._unfinished.stat().st_size >= PART_BYTES:
                self._finish()

    def close(self) -> None:
        """Finish the last file."""
        with self._lock:
            self._is_closed = True
            self._finish()

    def _finish(self) -> None:
        if not self._unfinished.exists():
            return
        with self._unfinished.open("r+b") as file:
            file.truncate(_whole_bytes(self._unfinished))
            fields = [record.rec_headers for record in ArchiveIterator(file)]
        if not fields:
            self._unfinished.unlink()
            return
        flush(self._unfinished)
        self._mark_fetched([(each[_LISTED_AS], each["WARC-Target-URI"]) for each in fields])
        now = utc_now()
        (month := self._folder / f"{now:%Y-%m}").mkdir(exist_ok=True)
        self._unfinished.rename(month / f"{now:%Y%m%dT%H%M%S}-{uuid4().hex[:8]}.warc.gz")


def _record(listed_as: str, response: Response) -> bytes:
    headers = [(name, value) for name, value in response.headers.multi_items() if name not in _HEADERS_LEFT_OUT]
    writer = WARCWriter(written := BytesIO(), gzip=True)
    record = writer.create_warc_record(
        str(response.url),
        "response",
        BytesIO(response.body),
        len(response.body),
        warc_headers_dict={_LISTED_AS: listed_as},
        http_headers=StatusAndHeaders(f"{response.status} {responses[response.status]}", headers, "HTTP/1.1"),
    )
    writer.write_record(record)
    return written.getvalue()


def _whole_bytes(path: Path) -> int:
    """Return where a file's last whole record ends. Each is a gzip member, with a checksum."""
    whole, member = 0, zlib.decompressobj(wbits=31)
    with path.open("rb") as file:
        while chunk := file.read(1 << 14):
            try:
                member.decompress(chunk)
            except zlib.error:
                break
            if member.eof:
                whole, member = file.seek(-len(member.unused_data), 1), zlib.decompressobj(wbits=31)
    return whole
