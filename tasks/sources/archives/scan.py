"""Reading the wanted pages out of one part of an archive."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import IO

from triptych.config.outlets import Outlets
from triptych.tasks.addresses.address import outlet_of
from triptych.tasks.sources.archives.buffer import Chunks, SlidingBuffer
from triptych.tasks.sources.archives.formats import OPENING_BYTES, is_error_page, reader_for
from triptych.tasks.sources.archives.gzipped import GzipReader
from triptych.tasks.sources.archives.packages import DamagedPackage, archives_in, open_package, unpack
from triptych.tasks.sources.archives.records import RecordOrReason, Wanted
from triptych.tasks.sources.archives.responses import read_page
from triptych.tasks.sources.network.client import Client, is_remote
from triptych.tasks.sources.network.replies import EmptyReply, RetryableError
from triptych.tasks.sources.page import Page, Skipped


@dataclass(frozen=True)
class ArchivePart:
    """The records that start in one byte range of an archive file."""

    location: str
    start: int
    end: int | None
    """Excluded. None is the end of the file."""
    identity: str
    """The same for the same range of the same content, wherever the file is moved."""
    size: int | None
    """Of this part, in bytes."""
    is_package: bool = False
    """The file is a WACZ or the like, and has to be unpacked."""

    def __str__(self) -> str:
        return self.location + (f" from byte {self.start}" if self.start else "")

    def read(self, outlets: Outlets, client: Client) -> Iterator[Page | Skipped]:
        """Yield the outlets' pages, and for every other capture the reason why it gives none."""
        return scan(self, client, lambda url: outlet_of(url, outlets) is not None)


def scan(part: ArchivePart, client: Client, wanted: Wanted) -> Iterator[Page | Skipped]:
    """Yield the HTML pages whose address is wanted, and for every other capture the reason why it gives none."""
    for found in (_walk_package if part.is_package else _walk_file)(part, client, wanted):
        if isinstance(found, str):
            yield Skipped(found)
        else:
            page = read_page(found)
            yield Skipped(page, found.header.url) if isinstance(page, str) else page


def _walk_file(part: ArchivePart, client: Client, wanted: Wanted) -> Iterator[RecordOrReason]:
    def open_at(position: int) -> Chunks:
        if position == 0 and is_remote(part.location):
            return client.stream(part.location, check=_refuse_error_page)
        return client.stream(part.location, position)

    opening = client.get_range(part.location, 0, OPENING_BYTES, lambda reply: reply.body) if part.start else None
    return _walk(open_at, wanted, part.start, part.end, opening)


def _walk_package(part: ArchivePart, client: Client, wanted: Wanted) -> Iterator[RecordOrReason]:
    damaged = set()

    def open_at(package: IO[bytes], name: str, position: int) -> Chunks:
        try:
            yield from unpack(package, name, position)
        except DamagedPackage:
            damaged.add(name)

    with open_package(part.location, client) as package:
        for name in archives_in(package, part.location):
            found = None
            for found in _walk(partial(open_at, package, name), wanted):
                yield found
            if name in damaged and found != "damaged":
                yield "damaged"


def _walk(
    open_at: Callable[[int], Chunks],
    wanted: Wanted,
    start: int = 0,
    end: int | None = None,
    opening: bytes | None = None,
) -> Iterator[RecordOrReason]:
    with closing(SlidingBuffer(open_at, start)) as buffer:
        reader = type(reader_for(opening or buffer.read(0, OPENING_BYTES)) or GzipReader(buffer))(buffer)
        yield from reader.walk(wanted, start, end)


def _refuse_error_page(opening: bytes) -> None:
    if not opening:
        raise EmptyReply
    if is_error_page(opening):
        raise RetryableError("the server sent an error page in place of the archive")
