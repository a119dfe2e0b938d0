"""Finds the files to import in a folder or a zip, and opens each of them in the same way."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from hashlib import file_digest
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from triptych.config.errors import TriptychError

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
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|~|__MACOSX/)|\.study\.json$")
_DEEPEST_ZIP = 2
# Text shrinks by far less than this, even when it is repetitive.
_MOST_COMPRESSION = 500
_SAMPLE_BYTES = 4 << 20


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

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the file's bytes, unpacked if it is gzipped."""
        with self.open_raw() as raw:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=raw)) if self.name.lower().endswith(".gz") else raw

    @contextmanager
    def open_text(self) -> Iterator[IO[str]]:
        """Open the file as text. A stray byte becomes a surrogate, so that it spoils only its own row."""
        with self.open() as raw:
            sample = raw.read(_SAMPLE_BYTES)
            raw.seek(0)
            whole_lines = sample if len(sample) < _SAMPLE_BYTES else sample.rpartition(b"\n")[0]
            yield io.TextIOWrapper(raw, encoding_of(whole_lines), errors="surrogateescape")

    def read(self) -> bytes:
        """Read the whole file, unless it is past the limit."""
        with self.open() as stream:
            content = bytearray()
            while chunk := stream.read(1 << 20):
                content += chunk
                if len(content) > MOST_WHOLE_MEGABYTES * 10**6:
                    raise TriptychError(f"{self.name} is over {MOST_WHOLE_MEGABYTES} MB, the limit. Split it up.")
        return bytes(content)


def encoding_of(content: bytes) -> str:
    """Tell which of UTF-8, UTF-16 and Windows-1252 some text is in."""
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    return match.encoding if match and match.encoding != "utf_8" else "utf_8_sig"


def suffix_of(name: str) -> str:
    """Return the suffix of a file's name in lower case, looking past a final .gz."""
    return Path(name.lower().removesuffix(".gz")).suffix


def is_collection(path: Path) -> bool:
    """Tell whether a path is a folder or a zip."""
    return path.is_dir() or path.suffix.lower() == ".zip"


def files_at(path: Path, on_error: Callable[[TriptychError], object]) -> Generator[InputFile, None, None]:
    """Yield the file at a path, or each file of a folder or zip, the oldest first.

    A file in a zip can be opened only until the next is asked for. `on_error` hears of each zip that cannot be read.
    """
    if not path.is_dir():
        yield from _unpacked(InputFile.at(path), on_error)
        return
    found = {file.relative_to(path).as_posix(): file for file in path.rglob("*") if file.is_file()}
    for name in sorted(_wanted(list(found)), key=lambda name: (found[name].stat().st_mtime_ns, name)):
        yield from _unpacked(InputFile.at(found[name]), on_error)


def open_zip(name: str, stream: IO[bytes]) -> zipfile.ZipFile:
    """Open a zip, unless it would unpack to too much. No member is ever read past the size that it states."""
    archive = zipfile.ZipFile(stream)
    size = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    if size > min(MOST_UNPACKED_MEGABYTES * 10**6, max(_MOST_COMPRESSION * packed, 50 * 10**6)):
        raise TriptychError(
            f"{name} would unpack to {size / 10**6:,.0f} MB. The limit is {MOST_UNPACKED_MEGABYTES:,} MB, or "
            f"{_MOST_COMPRESSION} times its own size. Split it up, or unpack it yourself and import the folder."
        )
    return archive


def _unpacked(file: InputFile, on_error: Callable[[TriptychError], object], depth: int = 1) -> Iterator[InputFile]:
    if file.suffix != ".zip":
        yield file
        return
    try:
        if depth > _DEEPEST_ZIP:
            raise TriptychError(f"{file.name} is a zip within a zip within a zip. Unpack it.")
        # Seeking in a member of a zip means inflating it again, so an inner zip is held in memory.
        with file.open() if depth == 1 else io.BytesIO(file.read()) as stream, open_zip(file.name, stream) as archive:
            members = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
            for name in sorted(_wanted(list(members)), key=lambda name: (members[name].date_time, name)):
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


def _wanted(names: list[str]) -> Iterator[str]:
    """Leave out hidden files, exports' study files, other kinds, and the folder that a browser saves beside a page."""
    of_pages = {f"{name.rpartition('.')[0]}_files" for name in names if suffix_of(name) in (".html", ".htm")}
    for name in names:
        is_part_of_page = any(name[: found.end() - 1] in of_pages for found in re.finditer("_files/", name))
        if suffix_of(name) in _SUFFIXES and not (name.endswith("/") or _HIDDEN.search(name) or is_part_of_page):
            yield name
