"""One read of a local path, in the shape of a request."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from triptych.config.errors import TriptychError
from triptych.tasks.sources.network.answer import Answer, NotFoundError

CHUNK_BYTES = 1 << 18


@contextmanager
def request(path: str, start: int) -> Iterator[Answer]:
    """Open a file from an offset, and answer as a server would."""
    try:
        with Path(path).open("rb", buffering=0) as file:
            file.seek(start)
            yield Answer(206, iter(lambda: file.read(CHUNK_BYTES), b""), start, os.fstat(file.fileno()).st_size)
    except FileNotFoundError as error:
        raise NotFoundError(f"There is no file {path}. Check the path.") from error
    except OSError as error:
        raise TriptychError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from error
