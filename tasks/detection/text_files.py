"""Text that users bring: an article to score, or a lexicon."""

import gzip
import zlib
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.text.decoding import decoded_lines


def read_text(path: Path, most_bytes: int) -> str:
    """Read a text file, gzipped or not, with \\n for every kind of line ending."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(most_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise TriptychError(f"Cannot read {path}: {error}. Check the path and the file.") from error
    if len(content) > most_bytes:
        raise TriptychError(f"{path} holds over {most_bytes:,} bytes, which is the limit. Check the path, or split it.")
    text = "".join(decoded_lines(str(path), [content]))
    if "\0" in text:
        raise TriptychError(f"{path} is not plain text. Save it as text, in UTF-8.")
    return "\n".join(text.splitlines())
