"""Publishes people's changes to the analysts' copy in the background, so that no page waits for it."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from fastapi import Request

from triptych.warehouse.publishing import publish
from triptych.warehouse.store import Store

PAUSE_SECONDS = 15


class BackgroundPublisher:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._changed, self._stopping = Event(), Event()

    async def watch(self, request: Request) -> AsyncIterator[None]:
        """Notes that a request may have written, as anything but a GET may. Every route depends on it."""
        yield
        if request.method != "GET":
            self._changed.set()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Publishes in the background, and once more at the end."""
        self._changed.set()  # An earlier server may have been killed before it published.
        thread = Thread(target=self._keep_publishing, daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()
            self._publish_changes()

    def _keep_publishing(self) -> None:
        while not self._stopping.wait(PAUSE_SECONDS):
            self._publish_changes()

    def _publish_changes(self) -> None:
        if self._changed.is_set():
            self._changed.clear()
            try:
                publish(self.store, expects_writers=True)
            except Exception as error:
                self._changed.set()
                logging.getLogger(__name__).warning("Decisions are saved, but the analysts' copy is behind: %s", error)
