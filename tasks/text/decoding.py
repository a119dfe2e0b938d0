"""Turns the bytes of a page or a file into text. Declared charsets are too often false, so the bytes alone decide."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from triptych.config.errors import TriptychError

MOST_LINE_MEGABYTES = 200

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
    is_partly_utf8 = not content.decode(errors="ignore").isascii()
    return (ftfy.fixes.decode_inconsistent_utf8(text) if is_partly_utf8 else text).encode(errors="replace")


def decoded_lines(name: str, blocks: Iterable[bytes]) -> Iterator[str]:
    """Yield the lines of a file, each ending in \\n. Each is decoded alone, since a file may mix encodings."""
    first_ending = None
    for line in _lines(name, blocks):
        content = line.rstrip(b"\r\n")
        first_ending = first_ending or line[len(content) :]
        try:
            text = content.decode()
        except UnicodeDecodeError:
            # ftfy knows MacRoman by its line endings, and Excel uses other ones within a cell.
            text = as_utf8(content + first_ending).decode().rstrip("\r\n")
            if _MISREAD_MACROMAN.search(text):
                raise TriptychError(f"{name} seems to be in the MacRoman encoding. Save it as UTF-8.") from None
        yield text.removeprefix("\ufeff") + "\n"


def _lines(name: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
    rest = iter(blocks)
    blocks = chain([first := next(rest, b"")], rest)
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = map(str.encode, codecs.iterdecode(blocks, "utf-16", "replace"))
    pending = bytearray()
    for block in blocks:
        # A \r at the very end may be half of a \r\n.
        end = max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1
        if end:
            yield from b"".join((pending, block[:end])).splitlines(keepends=True)
            pending.clear()
        pending += block[end:]
        if len(pending) > MOST_LINE_MEGABYTES * 10**6:
            raise TriptychError(f"{name} has a line of over {MOST_LINE_MEGABYTES} MB, the limit. Split it up.")
    yield from bytes(pending).splitlines(keepends=True)
