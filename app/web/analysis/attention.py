"""Works out how much of its output each panel gave to the scope and to its top stories, in all and over time."""

from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.stats import false_discovery_control

from triptych.app.web.analysis.charts import shares_chart
from triptych.tasks.alignment.arrays import Floats, Ints
from triptych.tasks.statistics.differences import share_difference
from triptych.warehouse.comparison_figures import ComparisonFigures
from triptych.warehouse.panels import StoredPanels
from triptych.warehouse.session import Row

MOST_PERIODS = 31
LEAST_ARTICLES = 5
"""A panel with fewer articles in a period has no point there."""


@dataclass(frozen=True)
class Attention:
    """Each list has an entry for each panel."""

    story: Row | None
    """None stands for the whole scope."""
    articles: list[int]
    all_articles: list[int]
    contrasts: list[Row]
    """With the columns of the view `contrasts`."""
    period: str
    chart: Markup | None


def attention_to_stories(figures: ComparisonFigures, panels: StoredPanels) -> list[Attention]:
    """Return the attention to the whole scope, if that leaves out other articles of its days, and to each top story."""
    if not figures.attention:
        return []
    events, stories, sides, days, held, in_scope = (column.to_numpy() for column in figures.attention.columns)
    keys = [panel.key for panel in panels.panels]
    period, starts = _periods(days, int(held.sum()) // len(keys))
    periods, in_period = np.unique(starts, return_inverse=True)

    def totals(rows: Ints, counts: Ints) -> Floats:
        return np.asarray(coo_array((counts, (rows, sides)), (rows.max() + 1, len(keys))).toarray())

    subjects: list[tuple[Row | None, Ints]] = [(None, in_scope)] if in_scope.sum() < 0.9 * held.sum() else []
    if figures.basis["story_id"]:
        subjects = []
    subjects += [(story, in_scope * (stories == story["story_id"])) for story in figures.top_stories]
    wholes, held_by_period, found = totals(events, held), totals(in_period, held), []
    for story, counts in subjects:
        parts, contrasts = totals(events, counts), []
        for pair in combinations(range(len(keys)), 2):
            if difference := share_difference(parts[:, pair], wholes[:, pair]):
                contrasts.append({"panel": keys[pair[0]], "other_panel": keys[pair[1]], **asdict(difference)})
        shares = totals(in_period, counts) / np.where(held_by_period >= LEAST_ARTICLES, held_by_period, np.nan)
        label = f"Each panel’s share of articles, by {period}."
        chart = shares_chart(periods, shares, label) if (~np.isnan(shares)).any(1).sum() >= 3 else None
        found.append(Attention(story, parts.sum(0).tolist(), wholes.sum(0).tolist(), contrasts, period, chart))
    tested = [row for each in found for row in each.contrasts]
    for row, q in zip(tested, false_discovery_control([row["p"] for row in tested]).tolist(), strict=True):
        row["q"] = q
    return found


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
