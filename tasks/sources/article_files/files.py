"""Finds the files to import in a folder or a zip, and opens each of them in the same way."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import partial
from hashlib import file_digest
from pathlib import Path
from typing import IO, cast

from triptych.config.errors import TriptychError
from triptych.tasks.text.decoding import decoded_lines

MOST_UNPACKED_MEGABYTES = 2000
"""The most that one zip may hold. DOCX and XLSX files are zips too."""
MOST_WHOLE_MEGABYTES = 500
"""The most for a file that is read whole, unlike a table."""
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, UnicodeError)
"""What the standard library raises for damage, for encryption and for a compression that it lacks."""

TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet", ".xlsx")
_DOCUMENT_SUFFIXES = (".json", ".txt", ".docx", ".rtf", ".html", ".htm", ".mhtml", ".mht", ".xml")
# These may well hold articles, so they get a message and are not passed over in silence.
_UNSUPPORTED_SUFFIXES = (".pdf", ".doc", ".xls")
_SUFFIXES = (*TABLE_SUFFIXES, *_DOCUMENT_SUFFIXES, *_UNSUPPORTED_SUFFIXES, ".zip")
# A download that is named after its headline can begin with an ellipsis.
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?![./ ])|~|__MACOSX/)|\.study\.json$")
_DEEPEST_ZIP = 2
# Text shrinks by far less than this, even when it is repetitive.
_MOST_COMPRESSION = 500
_ALWAYS_UNPACKED_BYTES = 50 * 10**6


class NoArticles(TriptychError):
    """A file is in good order, but is not of a kind that holds articles."""


@dataclass(frozen=True)
class InputFile:
    name: str
    """What messages call the file."""
    place: str
    """What the store remembers as the articles' file."""
    open_raw: Callable[[], IO[bytes]]
    checksum: str | None = None
    """A zip's own record of the content, which spares reading it twice."""
    warnings: set[str] = field(default_factory=set)
    """What its reader has to tell the user, such as that a sheet was not read."""

    @classmethod
    def at(cls, path: Path) -> "InputFile":
        """Return the file at a path."""
        return cls(str(path), str(path.resolve()), lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        """Return the suffix in lower case, looking past a final .gz."""
        return suffix_of(self.name)

    def content_hash(self) -> str:
        """Return a value that changes with the file's content."""
        if self.checksum:
            return self.checksum
        with self.open_raw() as stream:
            return file_digest(cast(io.BufferedReader, stream), "sha256").hexdigest()

    def blocks(self) -> Generator[bytes, None, None]:
        """Yield the file's bytes a block at a time, unpacked if it is gzipped."""
        with self.open_raw() as raw:
            stream = gzip.GzipFile(fileobj=raw) if self._is_gzipped else raw
            while block := stream.read(1 << 20):
                # The size that a gzip states cannot be trusted, so it is measured on the way.
                if stream.tell() > max(_MOST_COMPRESSION * raw.tell(), _ALWAYS_UNPACKED_BYTES):
                    raise TriptychError(
                        f"{self.name} would unpack to over {_MOST_COMPRESSION} times its own size, the limit. "
                        "Check what it holds, or unpack it yourself and import that."
                    )
                yield block

    def lines(self) -> Iterator[str]:
        """Yield the file's lines of text, each ending in \\n."""
        return decoded_lines(self.name, self.blocks())

    def read(self) -> bytes:
        """Read the whole file, unless it is past the limit."""
        content = io.BytesIO()
        for block in self.blocks():
            content.write(block)
            if content.tell() > MOST_WHOLE_MEGABYTES * 10**6:
                raise TriptychError(f"{self.name} is over {MOST_WHOLE_MEGABYTES} MB, the limit. Split it up.")
        return content.getvalue()

    def open_seekable(self) -> IO[bytes]:
        """Open the file for reading in any order. A packed one is held in memory, since each seek would inflate it."""
        return io.BytesIO(self.read()) if self._is_gzipped or self.checksum else self.open_raw()

    @property
    def _is_gzipped(self) -> bool:
        return self.name.lower().endswith(".gz")


def suffix_of(name: str) -> str:
    """Return the suffix of a file's name in lower case, looking past a final .gz."""
    return Path(name.lower().removesuffix(".gz")).suffix


def is_collection(path: Path) -> bool:
    """Tell whether a path is a folder or a zip."""
    return path.is_dir() or path.suffix.lower() == ".zip"


def files_at(path: Path, on_error: Callable[[TriptychError], object]) -> Generator[InputFile, None, None]:
    """Yield the file at a path, or each file of a folder or zip, the oldest first.

    A file in a zip can be opened only until the next is asked for. `on_error` hears of each zip, folder or link that
    cannot be read.
    """
    if not path.is_dir():
        yield from _unpacked(InputFile.at(path), on_error)
        return
    found = {file.relative_to(path).as_posix(): file for file in _files_below(path, on_error)}
    for name in sorted(_wanted(list(found)), key=lambda name: (found[name].stat().st_mtime_ns, name)):
        yield from _unpacked(InputFile.at(found[name]), on_error)


def open_zip(name: str, stream: IO[bytes]) -> zipfile.ZipFile:
    """Open a zip, unless it would unpack to too much. No member is ever read past the size that it states."""
    archive = zipfile.ZipFile(stream)
    size = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    if size > min(MOST_UNPACKED_MEGABYTES * 10**6, max(_MOST_COMPRESSION * packed, _ALWAYS_UNPACKED_BYTES)):
        raise TriptychError(
            f"{name} would unpack to {size / 10**6:,.0f} MB. The limit is {MOST_UNPACKED_MEGABYTES:,} MB, or "
            f"{_MOST_COMPRESSION} times its own size. Split it up, or unpack it yourself and import the folder."
        )
    return archive


def _files_below(root: Path, on_error: Callable[[TriptychError], object]) -> Iterator[Path]:
    """Walk a folder, following links. No folder is entered twice, and none that holds the root."""

    def tell(error: OSError) -> None:
        on_error(TriptychError(f"Cannot read {error.filename}: {error.strerror}. Check that you may open it."))

    entered = set(root.resolve().parents)
    for folder, subfolders, names in os.walk(root, onerror=tell, followlinks=True):
        if (real := Path(folder).resolve()) in entered:
            subfolders.clear()
            continue
        entered.add(real)
        subfolders[:] = sorted(name for name in subfolders if not _HIDDEN.search(f"{name}/"))
        for file in (Path(folder, name) for name in names if not _HIDDEN.search(name)):
            if os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises where it may not look.)
                yield file
            elif file.suffix.lower() in ("", *_SUFFIXES) and os.path.islink(file):  # noqa: PTH114
                on_error(TriptychError(f"{file} is a link that leads to no file or folder. Mend it, or remove it."))


def _unpacked(file: InputFile, on_error: Callable[[TriptychError], object], depth: int = 1) -> Iterator[InputFile]:
    if file.suffix != ".zip":
        yield file
        return
    try:
        if depth > _DEEPEST_ZIP:
            raise TriptychError(f"{file.name} is a zip within a zip within a zip. Unpack it.")
        with file.open_seekable() as stream, open_zip(file.name, stream) as archive:
            members = _members(archive)
            order = {name: (each.date_time, each.filename, each.header_offset) for name, each in members.items()}
            for name in sorted(_wanted(list(members)), key=order.__getitem__):
                member = members[name]
                checksum = f"{member.CRC}:{member.file_size}"
                inner = InputFile(
                    f"{file.name}/{name}", f"{file.place}/{name}", partial(archive.open, member), checksum
                )
                yield from _unpacked(inner, on_error, depth + 1)
    except TriptychError as error:
        on_error(error)
    except UNREADABLE as error:
        on_error(TriptychError(f"Cannot read {file.name} as a zip ({error}). Download it again, or unpack it."))


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The members by name. A zip can hold several of one name, and the later are then called "a (2).csv" and so on."""
    members: dict[str, zipfile.ZipInfo] = {}
    copies: Counter[str] = Counter()
    for member in archive.infolist():
        name = own_name = member.filename.replace("\\", "/")
        while name in members:
            copies[own_name] += 1
            name = re.sub(r"(?i)(\.\w+(?:\.gz)?)?$", rf" ({copies[own_name] + 1})\1", own_name, count=1)
        members[name] = member
    return members


def _wanted(names: list[str]) -> Iterator[str]:
    """Leave out hidden files, exports' study files, other kinds, and the folder that a browser saves beside a page."""
    of_pages = {f"{name.rpartition('.')[0]}_files" for name in names if suffix_of(name) in (".html", ".htm")}
    for name in names:
        is_part_of_page = any(name[: found.end() - 1] in of_pages for found in re.finditer("_files/", name))
        if suffix_of(name) in _SUFFIXES and not (name.endswith("/") or _HIDDEN.search(name) or is_part_of_page):
            yield name
