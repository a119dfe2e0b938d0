"""Keeps each curator's next candidates in memory, so that they appear at once, even while a run holds the store.

What it holds may be a little behind. That is safe, because every decision is checked as it is written.
"""

from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import RLock
from time import monotonic
from typing import Annotated

from fastapi import Depends, Request

from triptych.warehouse.curation.cards import CandidateCard, load_card
from triptych.warehouse.curation.decisions import Members
from triptych.warehouse.curation.entities import known_entities, named_people
from triptych.warehouse.curation.queue import QueueFilters, progress, queued_candidates
from triptych.warehouse.panels import StoredPanels, stored_panels
from triptych.warehouse.samples import sample_names
from triptych.warehouse.session import Row, Session
from triptych.warehouse.store import Store
from triptych.warehouse.user_names import is_same_person

CARDS_READY = 6
MOST_QUEUES = 100
MOST_WAITING = 600
REFRESH_SECONDS = 30
AWAY_SECONDS = 600
"""After this long, a curator's candidates go to others."""


@dataclass
class CuratorQueue:
    """The candidates that some filters give one curator."""

    person: str
    filters: QueueFilters
    ready: dict[Members, CandidateCard] = field(default_factory=dict)
    """The next few, which are loaded and which nobody else is shown."""
    waiting: list[Members] = field(default_factory=list)
    skipped: set[Members] = field(default_factory=set)
    refreshed_at: float = 0
    seen_at: float = 0
    has_just_acted: bool = False
    is_outdated: bool = False
    loading: Future[None] | None = None


class QueueCache:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.entities: list[Row] = []
        self.people: dict[str, Row] = {}
        self.progress: dict[int, int] = {}
        self.samples: list[str] = []
        self._queues: dict[tuple[str, QueueFilters], CuratorQueue] = {}
        self._panels: StoredPanels | None = None
        self._lock = RLock()
        self._loader = ThreadPoolExecutor(1)

    def queue_of(self, person: str, filters: QueueFilters) -> CuratorQueue:
        """Returns a curator's queue for some filters, and notes that they are present."""
        with self._lock:
            queue = self._queues.pop((person, filters), None) or CuratorQueue(person, filters)
            queue.seen_at = monotonic()
            self._queues = dict([*self._queues.items(), ((person, filters), queue)][-MOST_QUEUES:])
            return queue

    def next_card(self, queue: CuratorQueue) -> CandidateCard | None:
        """Returns the first candidate: from memory after a decision or a skip, and otherwise from the store."""
        if queue.is_outdated or not queue.has_just_acted:
            wait([self._loader.submit(self._fill, queue, 1, afresh=True)], timeout=None if queue.is_outdated else 1)
        queue.has_just_acted = False
        if not (card := self._first_ready(queue)):
            self._loader.submit(self._fill, queue, 1).result()
            card = self._first_ready(queue)
        self._top_up(queue)
        return card

    def cards_ahead(self, queue: CuratorQueue) -> list[CandidateCard]:
        """Returns the next few candidates, for the browser to keep ready."""
        queue.has_just_acted = False
        if queue.is_outdated or len(queue.ready) < CARDS_READY - 2:
            self._loader.submit(self._fill, queue, CARDS_READY).result()
        self._top_up(queue)
        with self._lock:
            return list(queue.ready.values())

    def skip(self, queue: CuratorQueue, members: Members) -> bool:
        """Passes over a candidate in one queue. Returns False if it was skipped already."""
        with self._lock:
            is_new = members not in queue.skipped
            queue.skipped.add(members)
            queue.has_just_acted = True
            _discard(queue, {members})
            return is_new

    def unskip(self, queue: CuratorQueue, skipped: Collection[Members]) -> None:
        """Puts skipped candidates back into their places."""
        with self._lock:
            queue.skipped.difference_update(skipped)
            queue.is_outdated = True

    def note_decision(self, queue: CuratorQueue, members: Members, taken: Collection[str] = ()) -> None:
        """Takes a candidate out of every queue, with the pending ones that have an article that it has taken."""
        with self._lock:
            queue.has_just_acted = True
            for each in self._queues.values():
                retiring = set(taken) if each.filters.status == "pending" else set()
                _discard(each, {members, *(other for other in [*each.ready, *each.waiting] if retiring & set(other))})

    def note_first_judgement(self, queue: CuratorQueue, members: Members) -> None:
        """Takes a candidate out of one person's queues. It stays in the others, for its second curator."""
        with self._lock:
            queue.has_just_acted = True
            for each in self._queues.values():
                if is_same_person(each.person, queue.person):
                    _discard(each, {members})

    def mark_outdated(self) -> None:
        """Makes every queue read the store again, as after an undo or a correction."""
        with self._lock:
            for each in self._queues.values():
                each.is_outdated = True

    def read_totals(self, session: Session) -> None:
        """Brings the known entities, the count of each year's triplets and the samples' names up to date."""
        self.entities, self.progress, self.samples = known_entities(session), progress(session), sample_names(session)
        self.people = named_people(session)
        self._follow(stored_panels(session))

    def stop(self) -> None:
        """Ends the thread that loads candidates."""
        self._loader.shutdown(cancel_futures=True)

    def _follow(self, panels: StoredPanels) -> bool:
        """Drops every card if another command has changed the panels, and tells whether it has."""
        with self._lock:
            earlier, self._panels = self._panels, panels
            if earlier in (None, panels):
                return False
            for each in self._queues.values():
                each.ready, each.waiting, each.is_outdated = {}, [], True
            return True

    def _first_ready(self, queue: CuratorQueue) -> CandidateCard | None:
        with self._lock:
            return next(iter(queue.ready.values()), None)

    def _top_up(self, queue: CuratorQueue) -> None:
        with self._lock:
            if not queue.loading or queue.loading.done():
                queue.loading = self._loader.submit(self._fill, queue, CARDS_READY)

    def _fill(self, queue: CuratorQueue, size: int, afresh: bool = False) -> None:
        if afresh or queue.is_outdated or not queue.waiting or monotonic() - queue.refreshed_at > REFRESH_SECONDS:
            self._refresh(queue, afresh)
        while len(queue.ready) < size and (members := self._next_for(queue)):
            # The store is opened for each card, so that a decision never waits for more than one.
            with self.store.reading() as session:
                card = load_card(session, members)
            if self._follow(card.panels):
                self._refresh(queue, afresh=True)
                continue
            with self._lock:
                if members in queue.waiting:
                    queue.waiting.remove(members)
                    is_wanted = card.status == "pending" or queue.filters.status != "pending"
                    if is_wanted and card.panels.fits(card.outlets):
                        queue.ready[members] = card

    def _refresh(self, queue: CuratorQueue, afresh: bool) -> None:
        with self.store.reading() as session:
            self.read_totals(session)
            queued = queued_candidates(session, queue.filters, MOST_WAITING + 10 * len(queue.skipped), queue.person)
            # The store is still held, so that no decision falls between the query and its use.
            with self._lock:
                afresh, queue.is_outdated = afresh or queue.is_outdated, False
                _discard(queue, {members for members in queue.ready if afresh or members not in queued})
                queue.skipped.intersection_update(queued)
                queue.waiting = [each for each in queued if each not in queue.ready and each not in queue.skipped]
                queue.refreshed_at = monotonic()

    def _next_for(self, queue: CuratorQueue) -> Members | None:
        """The best that shares no article with what others have ready. Only a curator with nothing left shares."""
        with self._lock:
            present = [each for each in self._queues.values() if monotonic() - each.seen_at < AWAY_SECONDS]
            others = [list(each.ready) for each in present if each.person != queue.person]
            for depth in [CARDS_READY] if queue.ready else [CARDS_READY, 1, 0]:
                held = {article_id for ready in others for members in ready[:depth] for article_id in members}
                if free := next((members for members in queue.waiting if held.isdisjoint(members)), None):
                    return free
            return None


def _discard(queue: CuratorQueue, gone: set[Members]) -> None:
    queue.waiting = [members for members in queue.waiting if members not in gone]
    queue.ready = {members: card for members, card in queue.ready.items() if members not in gone}


async def _this_cache(request: Request) -> QueueCache:
    queues: QueueCache = request.app.state.queues
    return queues


Queues = Annotated[QueueCache, Depends(_this_cache)]
