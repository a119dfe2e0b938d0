"""Text that users bring: an article to score, or a lexicon."""

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from triptych.config.errors import TriptychError


def read_text(path: Path, most_bytes: int) -> str:
    """Read a text file, gzipped or not, with \\n for every kind of line ending."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise TriptychError(f"Cannot read {path}: {error}. Check the path and the file.") from error
    if len(content) > most_bytes:
        raise TriptychError(f"{path} holds over {most_bytes:,} bytes, which is the limit. Check the path, or split it.")
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None or "\0" in str(match):
        raise TriptychError(f"{path} is not plain text. Save it as text, in UTF-8.")
    return "\n".join(str(match).removeprefix("\ufeff").splitlines())
