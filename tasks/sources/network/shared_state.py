"""A small record that everyone who shares a request rate reads and changes, one at a time."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from filelock import FileLock

State = dict[str, Any]


class SharedState(Protocol):
    def hold(self) -> AbstractContextManager[State]:
        """Lock the state and yield it. At first it is empty. Changes are kept, even after an exception."""

    def read(self) -> State:
        """Return the state as it was last kept, without waiting for whoever holds it."""


@dataclass(frozen=True)
class StateFile:
    """State for the threads and processes of one machine. The system frees the lock of a process that dies."""

    path: Path

    @contextmanager
    def hold(self) -> Iterator[State]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self.path}.lock", poll_interval=0.002):
            state = self.read()
            before = dict(state)
            try:
                yield state
            finally:
                if state != before:
                    self.path.write_text(json.dumps(state))

    def read(self) -> State:
        try:
            return dict(json.loads(self.path.read_bytes()))
        except (FileNotFoundError, ValueError):  # New, or its writer was killed: at worst one request goes early.
            return {}
