"""Finds the files of a release, zipped or unpacked, and tells which belong together."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from triptych.config.errors import TriptychError

MAX_MEGABYTES = 500
"""Of JSON, inflated. Each published release has under 4."""

_COMBINED = re.compile(r"(?P<triplet>(?:.*/)?\d+)_[a-z][a-z0-9_]*(?<!_ann)\.json", re.IGNORECASE)
_ARTICLE = re.compile(r"(?P<root>(?:.*/)?)articles/(?:[^/]+/)?(?P<triplet>[^/]+)_(?P<number>\d)\.json")
_ANNOTATIONS = re.compile(r"(?P<root>(?:.*/)?)annotations/(?:resolved/)?(?:[^/]+/)?(?P<stem>[^/]+)_ann\.json")
_KEYS = re.compile(rb'"(?:body-paragraphs|(?:article|phrase)-level-annotations|main-event|sentence)"\s*:')
_MAX_ARTICLE_BYTES = 5_000_000
_HIDDEN = re.compile(r"(?:^|/)(?:\.|__MACOSX/)")
# What zipfile raises for damage, for encryption and for a compression that it lacks.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, ValueError, OSError)


@dataclass(frozen=True)
class ReleaseFile:
    name: str
    size: int
    read: Callable[[], bytes]


@dataclass(frozen=True)
class ArticleFiles:
    article: ReleaseFile
    annotations: ReleaseFile | None = None
    is_combined: bool = False
    """The layout of release 1's zip: one file holds both."""


def is_release(path: Path) -> bool:
    """Tell whether a folder or zip is a BASIL release, by the names of its files and the keys in a few of them."""
    if not (path.is_dir() or path.suffix.lower() == ".zip"):
        return False
    with _json_files(path) as files:
        # Articles of other kinds can have such names as 2019_times.json too.
        named = [
            file for file in files if any(each.fullmatch(file.name) for each in (_COMBINED, _ARTICLE, _ANNOTATIONS))
        ]
        return any(
            _KEYS.search(file.read()) for file in [each for each in named if each.size < _MAX_ARTICLE_BYTES][:10]
        )


@contextmanager
def triplet_files(path: Path) -> Iterator[list[list[ArticleFiles]]]:
    """Open a release, and give the files of each of its triplets."""
    with _json_files(path) as files:
        yield _grouped_by_triplet(path, files)


@contextmanager
def _json_files(path: Path) -> Iterator[list[ReleaseFile]]:
    if path.is_dir():
        found = (file for file in sorted(path.rglob("*.json")) if file.is_file())
        files = [ReleaseFile(file.relative_to(path).as_posix(), file.stat().st_size, file.read_bytes) for file in found]
        yield _visible(files)
        return
    with _reporting_zip_errors(path):
        archive = zipfile.ZipFile(path)
    with archive:
        files = [
            ReleaseFile(member.filename.replace("\\", "/"), member.file_size, partial(_inflate, path, archive, member))
            for member in archive.infolist()
        ]
        yield _visible(files)


def _visible(files: list[ReleaseFile]) -> list[ReleaseFile]:
    return [file for file in files if file.name.endswith(".json") and not _HIDDEN.search(file.name)]


def _inflate(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with _reporting_zip_errors(path), archive.open(member) as stream:
        # With a size, so that a member which understates its own is never inflated past it.
        return stream.read(member.file_size)


@contextmanager
def _reporting_zip_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        raise TriptychError(f"Cannot read {path} as a zip ({error}). Download it again, or unpack it.") from error


def _grouped_by_triplet(path: Path, files: list[ReleaseFile]) -> list[list[ArticleFiles]]:
    if sum(file.size for file in files) > MAX_MEGABYTES * 10**6:
        raise TriptychError(f"{path} holds over {MAX_MEGABYTES} MB of JSON, the most for a release. Split it up.")
    annotations = {match.group("root", "stem"): file for file in files if (match := _ANNOTATIONS.fullmatch(file.name))}
    is_annotated = bool(annotations)
    triplets = defaultdict(list)
    for file in files:
        if match := _ARTICLE.fullmatch(file.name):
            partner = annotations.pop((match["root"], f"{match['triplet']}_{match['number']}"), None)
            triplets[match["root"] + match["triplet"]].append(ArticleFiles(file, partner))
        elif match := _COMBINED.fullmatch(file.name):
            triplets[match["triplet"]].append(ArticleFiles(file, is_combined=True))
    if not triplets:
        lack = "has annotations but no articles/ beside them" if is_annotated else "is not a BASIL release"
        raise TriptychError(
            f"{path} {lack}: it has no files such as 0_fox.json or articles/2010/ID_1.json. Name a whole release."
        )
    for orphan in annotations.values():
        raise TriptychError(f"{path}: {orphan.name} has no article. Get the whole release again.")
    return [triplets[name] for name in sorted(triplets)]
