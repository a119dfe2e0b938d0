"""Unpacks archives from a WACZ or zip, or from a file compressed with zstd, bzip2 or xz."""

import bz2
import lzma
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, cast

from triptych.config.errors import TriptychError
from triptych.tasks.sources.archives.buffer import Chunks
from triptych.tasks.sources.network.client import Client, is_remote

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PLAIN_SUFFIXES = (".warc", ".arc", ".warc.gz", ".arc.gz")
PACKAGE_SUFFIXES = (".wacz", ".warc.zst", ".warc.bz2", ".warc.xz")

_ZIP, _ZSTD, _BZIP2, _XZ = b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"BZh", b"\xfd7zXZ"
# The frame in which a .warc.zst may keep the dictionary of its other frames.
_ZSTD_DICTIONARY = b"\x5d\x2a\x4d\x18"
_LARGEST_DICTIONARY = 16 << 20
_CHUNK_BYTES = 1 << 18
# What the libraries raise for damage, for encryption and for a compression that they lack.
_UNREADABLE = (zipfile.BadZipFile, zstd.ZstdError, lzma.LZMAError, zlib.error, EOFError, OSError, RuntimeError)


class DamagedPackage(Exception):
    """The rest of an archive cannot be unpacked."""


def is_package(opening: bytes) -> bool:
    """Tell from a file's first bytes whether it is a package of archives."""
    return opening.startswith((_ZIP, _ZSTD, _ZSTD_DICTIONARY, _BZIP2, _XZ))


@contextmanager
def open_package(location: str, client: Client) -> Iterator[IO[bytes]]:
    """Opens the file on disk. A remote one is downloaded first, because a zip is read from its end."""
    with TemporaryFile() if is_remote(location) else open(location, "rb") as file:  # noqa: PTH123
        if is_remote(location):
            file.writelines(client.stream(location))
        yield file


def archives_in(package: IO[bytes], location: str) -> list[str]:
    """Return the names of the archives in a zip. Any other package holds one archive, whose name is empty."""
    if not _starts_with(package, _ZIP):
        return [""]
    try:
        names = zipfile.ZipFile(package).namelist()
    except _UNREADABLE as error:
        raise TriptychError(f"Cannot read {location} as a WACZ or zip ({error}). Download it again.") from error
    found = [name for name in names if name.lower().endswith(PLAIN_SUFFIXES) and not name.startswith("__MACOSX/")]
    if not found:
        raise TriptychError(f"{location} holds no WARC or ARC file. Name a web archive, or use `triptych import`.")
    return found


def unpack(package: IO[bytes], name: str, start: int) -> Chunks:
    """Yields the bytes of one archive in the package, from a position on."""
    try:
        with _open_archive(package, name) as archive:
            archive.seek(start)
            yield from iter(lambda: archive.read1(_CHUNK_BYTES), b"")  # type: ignore[attr-defined]
    except _UNREADABLE as error:
        raise DamagedPackage from error


def _open_archive(package: IO[bytes], name: str) -> IO[bytes]:
    if name:
        return zipfile.ZipFile(package).open(name)
    if _starts_with(package, _BZIP2):
        return bz2.BZ2File(package)
    if _starts_with(package, _XZ):
        return lzma.LZMAFile(package)
    return cast(IO[bytes], zstd.ZstdFile(package, zstd_dict=_zstd_dictionary(package)))


def _zstd_dictionary(package: IO[bytes]) -> zstd.ZstdDict | None:
    if not _starts_with(package, _ZSTD_DICTIONARY):
        return None
    content = package.read(min(int.from_bytes(package.read(8)[4:], "little"), _LARGEST_DICTIONARY))
    package.seek(0)
    if content.startswith(_ZSTD):
        content = zstd.ZstdDecompressor().decompress(content, _LARGEST_DICTIONARY)
    return zstd.ZstdDict(content, is_raw=True)


def _starts_with(package: IO[bytes], magic: bytes) -> bool:
    package.seek(0)
    opening = package.read(len(magic))
    package.seek(0)
    return opening == magic
