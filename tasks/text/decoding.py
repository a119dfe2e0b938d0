"""Turns the bytes of a page or a file into text. Declared charsets are too often false, so the bytes alone decide."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from triptych.config.errors import TriptychError

MOST_LINE_MEGABYTES = 200

_LINE_ENDING = re.compile(rb"\r?\n|\r")
_COMMON_ONLY_IN_WINDOWS = re.compile(rb"[\x93\x94\xe0-\xff]")  # Its double quotes and small accented letters.
# MacRoman's quotes, dashes and commonest accents, as they look when read as Windows-1252.
_MISREAD_MACROMAN = re.compile(r"[ÕÓÑÐŽŸ‡](?:(?<=[a-z].)|(?<=[.,?!][ÕÓ])|(?<= [ÐÑ]) )")


def as_utf8(content: bytes) -> bytes:
    """Return the same text in UTF-8. What is valid UTF-8 already is never taken for anything else."""
    with suppress(UnicodeDecodeError):
        content.decode()
        return content
    import ftfy  # Slow to import, and needed by one page in a thousand.

    text = ftfy.guess_bytes(content)[0]
    # One stray byte makes UTF-8 read as Windows-1252, which garbles its other characters. Mending those is slow.
    return (ftfy.fixes.decode_inconsistent_utf8(text) if _is_partly_utf8(content) else text).encode(errors="replace")


def decoded_lines(name: str, blocks: Iterable[bytes]) -> Iterator[str]:
    """Yield the lines of a file, each ending in \\n."""
    ending = b""
    for chunk in _whole_lines(name, blocks):
        ending = ending or (found[0] if (found := _LINE_ENDING.search(chunk)) else b"")
        try:
            lines = list(map(bytes.decode, chunk.splitlines()))
        except UnicodeDecodeError:
            # A file that was joined from several can mix encodings.
            parts = [[line] for line in chunk.splitlines()] if _is_partly_utf8(chunk) else [chunk.splitlines()]
            lines = [line for part in parts for line in _legacy_lines(name, part, ending)]
        for line in lines:
            yield line.removeprefix("\ufeff") + "\n"


def _is_partly_utf8(content: bytes) -> bool:
    return not content.decode(errors="ignore").isascii()


def _legacy_lines(name: str, lines: list[bytes], ending: bytes) -> list[str]:
    # ftfy takes \r without \n for MacRoman. The file's first ending counts, since Excel puts \n within cells.
    separator = "\r" if ending == b"\r" and not any(map(_COMMON_ONLY_IN_WINDOWS.search, lines)) else "\n"
    content = separator.encode().join([*lines, b""])
    utf8 = as_utf8(content)
    if utf8 != content and _MISREAD_MACROMAN.search(utf8.decode()):
        raise TriptychError(f"{name} seems to be in the MacRoman encoding. Save it as UTF-8.")
    return utf8.decode().split(separator)[:-1]


def _whole_lines(name: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
    rest = iter(blocks)
    blocks = chain([first := next(rest, b"")], rest)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace"))
    pending = bytearray()
    for block in blocks:
        # A \r at the very end may be half of a \r\n.
        end = max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1
        if end:
            yield b"".join((pending, block[:end]))
            pending.clear()
        pending += block[end:]
        if len(pending) > MOST_LINE_MEGABYTES * 10**6:
            raise TriptychError(f"{name} has a line of over {MOST_LINE_MEGABYTES} MB, the limit. Split it up.")
    yield bytes(pending)
