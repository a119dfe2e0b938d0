"""Keeps what a rebuild has asked for, so that a rerun within a month asks for none of it again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pydantic import TypeAdapter

from triptych.config.fingerprint import fingerprint
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import is_fresh
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.index import Capture
from triptych.warehouse.scratch import replacing
from triptych.warehouse.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class FoundText:
    """What a capture gave. The warehouse keeps only the fullest of an address, which may not be the one wanted."""

    title: str
    text: str
    text_sha256: str


_CAPTURES = TypeAdapter(list[Capture])
_READING: TypeAdapter[FoundText | None] = TypeAdapter(FoundText | None)


class Findings:
    def __init__(self, store: Store, revision: str) -> None:
        self._store = store
        self._revision = revision

    def captures(self, crawl: Crawl, url: str, ask: Callable[[], list[Capture]]) -> list[Capture]:
        """Returns an address's captures in one crawl, and calls `ask` only if no answer is kept."""
        return self._kept(fingerprint(crawl.api, url), _CAPTURES, ask)

    def reading(self, capture: Capture, ask: Callable[[], FoundText | None]) -> FoundText | None:
        """Returns what a capture gives under the present rules, and calls `ask` only if no answer is kept."""
        return self._kept(fingerprint(capture.filename, capture.offset, self._revision), _READING, ask)

    def _kept(self, name: str, form: TypeAdapter[T], ask: Callable[[], T]) -> T:
        file = self._store.folder / "rebuild" / f"{name}.json"
        if is_fresh(file):
            return form.validate_json(file.read_bytes())
        answer = ask()
        with replacing(file, self._store.folder) as draft:
            draft.write_bytes(form.dump_json(answer))
        return answer
