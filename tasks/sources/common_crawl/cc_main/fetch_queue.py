"""Hands out the captures of a plan in rounds. They stay on disk, so a plan may hold millions."""

from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.dataset as ds

from triptych.config.run_options import DateRange
from triptych.tasks.addresses.address import read_address
from triptych.tasks.arrays import Ints
from triptych.tasks.filtering.political import ArticleToJudge, judge_political
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.tasks.sources.common_crawl.cc_main.priority import highest_priority
from triptych.tasks.sources.common_crawl.cc_main.same_event import slug_of

MOST_RANKED = 6000
"""The most dated captures, and the most undated ones, in one ranking. More would keep the requests waiting."""
MOST_CHOSEN_BY_PRIORITY = 400
LEAST_POLITICS = 0.05
UNKNOWN_POLITICS = 0.3
"""The chance of being political news that is given to any address, and to one that the model cannot judge."""
MARGIN_DAYS = 2


class FetchQueue:
    """Hands out each capture of a plan once, by day or by priority."""

    def __init__(self, file: Path, processor: ArticleProcessor, no_filter: bool) -> None:
        self._plan, self._no_filter = ds.dataset(file), no_filter
        self._outlets, self._model = {outlet.key: outlet for outlet in processor.outlets}, processor.politics_model
        columns = self._plan.to_table(["day", "is_dated"])
        self._days, self._is_dated = columns["day"].cast(pa.int32()).to_numpy(), columns["is_dated"].to_numpy()
        self._is_waiting = np.ones(len(columns), bool)
        self._politics = lru_cache(maxsize=8 * MOST_RANKED)(self._chance_of_politics)

    def __len__(self) -> int:
        return int(self._is_waiting.sum())

    def has_any_for(self, days: DateRange) -> bool:
        """Tell whether a waiting capture is dated to these days, or is undated and was captured since."""
        return bool((self._is_waiting & self._could_be_of(days)).any())

    def take_in_order(self, count: int) -> pa.Table:
        """Hand out the next captures by day."""
        return self._hand_out(np.flatnonzero(self._is_waiting)[:count])

    def take_by_priority(self, days: DateRange, count: int, stored: Callable[[], pa.Table]) -> pa.Table:
        """Hand out the captures that are likeliest to complete triplets of these days. `stored` gives the articles."""
        rows = np.flatnonzero(self._is_waiting & self._could_be_of(days))
        dated, undated = rows[self._is_dated[rows]], rows[~self._is_dated[rows]]
        # The plan is in order of day, so these are the period's middle days and the earliest captures after it.
        skipped = max(0, len(dated) - MOST_RANKED) // 2
        ranked = np.sort(np.concatenate([dated[skipped : skipped + MOST_RANKED], undated[:MOST_RANKED]]))
        best = ranked[highest_priority(self._described(ranked), stored(), days, min(count, MOST_CHOSEN_BY_PRIORITY))]
        is_filled = len(best) and count <= MOST_CHOSEN_BY_PRIORITY
        return self._hand_out(best if is_filled else np.concatenate([best, rows[~np.isin(rows, best)]])[:count])

    def _could_be_of(self, days: DateRange) -> np.ndarray:
        first, last = (np.datetime64(day).astype(int) for day in (days.first, days.last))
        return np.asarray((self._days >= first - MARGIN_DAYS) & (~self._is_dated | (self._days <= last + MARGIN_DAYS)))

    def _hand_out(self, rows: Ints) -> pa.Table:
        self._is_waiting[rows] = False
        return self._plan.take(rows)

    def _described(self, rows: Ints) -> pa.Table:
        """Return the captures as `highest_priority` takes them."""
        captures = self._plan.take(rows, columns=["position", "outlet", "url", "first_day", "last_day"]).to_pydict()
        for row, (key, url) in enumerate(zip(captures["outlet"], captures["url"], strict=True)):
            rules, first = self._outlets[key].addresses, captures["first_day"][row]
            if rules.draft_time.search(url) and (captures["last_day"][row] - first).days < 365:
                # An article can follow its draft by months, but nearly always does so within a day.
                captures["first_day"][row] = drafted = first + timedelta(rules.days_before)
                captures["last_day"][row] = drafted + timedelta(1)
        return pa.table({**captures, "politics": list(map(self._politics, captures["outlet"], captures["url"]))})

    def _chance_of_politics(self, outlet: str, url: str) -> float:
        if self._no_filter:
            return 1
        address, slug = read_address(url, self._outlets[outlet]), slug_of(url)
        (judgement,) = judge_political([ArticleToJudge(self._outlets[outlet], address, None, slug, slug)], self._model)
        score = (1 if judgement.is_political else UNKNOWN_POLITICS) if judgement.score is None else judgement.score
        return LEAST_POLITICS + (1 - LEAST_POLITICS) * score
