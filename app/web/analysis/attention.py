"""Works out how much of its output each panel gave to the scope and to its top stories, in all and over time."""

from dataclasses import asdict, dataclass
from datetime import date
from itertools import combinations

import numpy as np
import pyarrow as pa
from markupsafe import Markup
from numpy.typing import NDArray
from scipy.sparse import coo_array

from triptych.app.web.analysis.charts import shares_chart
from triptych.tasks.arrays import Floats, Ints
from triptych.tasks.statistics.differences import add_q, share_difference
from triptych.warehouse.comparison_figures import STORIES_SHOWN, ComparisonFigures
from triptych.warehouse.panels import StoredPanels
from triptych.warehouse.session import Row

MOST_PERIODS = 31
LEAST_ARTICLES = 5
"""A panel with fewer articles in a period has no point there."""
MARGIN = np.timedelta64(7, "D")
"""A story's chart shows so much before and after it."""


@dataclass(frozen=True)
class Attention:
    """How much of each panel's output went to one story. Each list has an entry for each panel."""

    story: Row | None
    """None stands for the whole scope."""
    first_day: date
    last_day: date
    articles: list[int]
    all_articles: list[int]
    """From the first day to the last."""
    has_partial_days: bool
    """A feed or a stopped crawl gave only part of some of those days. The contrasts leave them out."""
    contrasts: list[Row]
    """With the columns of the view `contrasts`."""
    period: str
    chart: Markup | None
    peak: date
    """The first day of the period in which it had the most articles."""


def attention_to_stories(figures: ComparisonFigures, panels: StoredPanels) -> list[Attention]:
    """Return the attention to the whole scope, if that leaves out other articles of its days, and to each top story."""
    if not figures.attention:
        return []
    stories, held, in_scope = (figures.attention[name].to_numpy() for name in ("story_id", "articles", "in_scope"))
    is_a_topic = in_scope.sum() < 0.9 * held.sum() and not figures.basis["story_id"]
    subjects: list[tuple[Row | None, Ints]] = [(None, in_scope)] if is_a_topic else []
    subjects += [(story, in_scope * (stories == story["story_id"])) for story in figures.top_stories]
    keys = [panel.key for panel in panels.panels]
    found = [_attention(story, counts, figures.attention, keys) for story, counts in subjects[:STORIES_SHOWN]]
    add_q([row for each in found for row in each.contrasts])
    return found


def _attention(story: Row | None, counts: Ints, table: pa.Table, keys: list[str]) -> Attention:
    """A share is of the days that its subject ran, since what a study holds of each panel varies over time."""
    events, sides, days, held = (table[name].to_numpy() for name in ("event", "panel", "day", "articles"))

    def totals(rows: Ints, amounts: Ints, columns: Ints = sides) -> Floats:
        return np.asarray(coo_array((amounts, (rows, columns)), (rows.max() + 1, len(keys))).toarray())

    first, last = days[counts > 0].min(), days[counts > 0].max()
    of_its_days, partial_panels = held * ((first <= days) & (days <= last)), table["partial_panels"].to_numpy()
    contrasts = []
    for pair in combinations(range(len(keys)), 2):
        is_whole_day = partial_panels & sum(1 << side for side in pair) == 0
        parts, wholes = (totals(events, amounts * is_whole_day)[:, pair] for amounts in (counts, of_its_days))
        if difference := share_difference(parts, wholes):
            contrasts.append({"panel": keys[pair[0]], "other_panel": keys[pair[1]], **asdict(difference)})

    drawn = (first - MARGIN <= days) & (days <= last + MARGIN)
    period, starts = _periods(days[drawn], int(held[drawn].sum()) // len(keys))
    periods, in_period = np.unique(starts, return_inverse=True)
    over_time, held_over_time = (totals(in_period, amounts[drawn], sides[drawn]) for amounts in (counts, held))
    shares = over_time / np.where(held_over_time >= LEAST_ARTICLES, held_over_time, np.nan)
    is_drawn = (~np.isnan(shares)).any(1).sum() >= 3
    return Attention(
        story=story,
        first_day=first.item(),
        last_day=last.item(),
        articles=totals(events, counts).sum(0).tolist(),
        all_articles=totals(events, of_its_days).sum(0).tolist(),
        has_partial_days=bool(partial_panels[of_its_days > 0].any()),
        contrasts=contrasts,
        period=period,
        chart=shares_chart(periods, shares, period) if is_drawn else None,
        peak=periods[over_time.sum(1).argmax()].item(),
    )


def _periods(days: NDArray[np.datetime64], articles_a_panel: int) -> tuple[str, NDArray[np.datetime64]]:
    """Return the shortest period that gives few enough points, of enough articles each, and each day's period."""
    months = days.astype("datetime64[M]")
    choices = {
        "day": days,
        "week": days - (days.astype(int) + 3) % 7,  # Day 0 was a Thursday.
        "month": months,
        "quarter": months - months.astype(int) % 3,
        "year": days.astype("datetime64[Y]"),
    }
    most = min(MOST_PERIODS, max(8, articles_a_panel // 10))
    name = next((name for name, starts in choices.items() if len(np.unique(starts)) <= most), "year")
    return name, choices[name].astype("datetime64[D]")
