"""Divides the archives that a user names, as files, folders or addresses, into parts for the workers."""

import math
import os
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.sources.archives.formats import OPENING_BYTES, is_error_page, reader_for
from triptych.tasks.sources.archives.packages import (
    PACKAGE_SUFFIXES,
    PLAIN_SUFFIXES,
    archives_in,
    is_package,
    open_package,
)
from triptych.tasks.sources.archives.scan import ArchivePart
from triptych.tasks.sources.network.client import Client, Reply, is_remote
from triptych.tasks.sources.network.rate_limit import RateLimit
from triptych.tasks.sources.network.shared_state import StateFile

PART_BYTES = 32 << 20
MIN_PART_BYTES = 256 << 10
PARTS_OF_A_SMALL_FILE = 4
_SUFFIXES = PLAIN_SUFFIXES + PACKAGE_SUFFIXES
# Indexes and notes, which lie beside archives and hold no pages.
_COMPANIONS = (".cdx", ".cdx.gz", ".cdxj", ".cdxj.gz", ".idx", ".json", ".log", ".md", ".txt")


def list_archives(sources: Sequence[str], client: Client) -> list[ArchivePart]:
    """Return the parts of every archive named, each once. A source that is no archive is refused at once."""
    parts: dict[str, ArchivePart] = {}
    for source in sources:
        for part in _parts_of_source(source, client):
            parts.setdefault(part.identity, part)
    return list(parts.values())


def list_local_archives(sources: Sequence[str]) -> list[ArchivePart]:
    """List the parts of those of the sources that are on disk, which are read at no rate_limit."""
    unlimited = Client(RateLimit(math.inf, StateFile(Path(os.devnull))))
    return list_archives([source for source in sources if not is_remote(source)], unlimited)


def files_passed_over(sources: Sequence[str]) -> list[Path]:
    """Return the files in the named folders that are not read, because their names are not those of archives."""
    folders = (Path(source).expanduser() for source in sources if not is_remote(source))
    files = (file for folder in folders if folder.is_dir() for file in _files_in(folder))
    return [file for file in files if not file.name.lower().endswith(_SUFFIXES + _COMPANIONS)]


def _parts_of_source(source: str, client: Client) -> list[ArchivePart]:
    if is_remote(source):
        return _parts_of_file(source, client)
    path = Path(source).expanduser().absolute()
    if not path.is_dir():
        return _parts_of_file(str(path), client)
    archives = (file for file in _files_in(path) if file.name.lower().endswith(_SUFFIXES))
    parts = [part for file in archives for part in _parts_of_file(str(file), client)]
    if not parts:
        raise TriptychError(f"The folder {source} holds no files named {', '.join(_SUFFIXES)}. Check the path.")
    return parts


def _files_in(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.rglob("[!.]*")) if not path.is_dir())


def _parts_of_file(location: str, client: Client) -> list[ArchivePart]:
    opening = _opening(location, client)
    is_packed = is_package(opening.body)
    reader = None if is_packed else reader_for(opening.body)
    if not (reader or is_packed):
        problem = "is not a WARC, ARC or WACZ file" if opening.body else "is empty"
        raise TriptychError(f"{location} {problem}. Name a web archive, or use `triptych import`.")
    size = opening.size
    content = sha256(f"{size}:".encode() + opening.body)
    if size is None or is_remote(location):
        return [ArchivePart(location, 0, None, content.hexdigest()[:32], size, is_packed)]
    content.update(client.get_range(location, max(0, size - OPENING_BYTES), OPENING_BYTES, lambda reply: reply.body))
    if not reader:
        with open_package(location, client) as package:
            archives_in(package, location)  # Refuses a zip of other things.
        return [ArchivePart(location, 0, None, content.hexdigest()[:32], size, is_package=True)]
    count = max(1, -(-size // PART_BYTES), min(PARTS_OF_A_SMALL_FILE, size // MIN_PART_BYTES))
    if reader.next_start(1) is None:  # Gzipped as a whole, so it can be read only from its start.
        count = 1
    return [
        ArchivePart(location, start, end, f"{content.hexdigest()[:32]}:{start}-{end}", end - start)
        for start, end in pairwise(size * index // count for index in range(count + 1))
    ]


def _opening(location: str, client: Client) -> Reply:
    opening = client.get_range(location, 0, OPENING_BYTES, lambda reply: reply)
    if is_remote(location) and is_error_page(opening.body):  # One more try only: it may be a mistaken address.
        client.rate_limit.rest()
        return client.get_range(location, 0, OPENING_BYTES, lambda reply: reply)
    return opening
