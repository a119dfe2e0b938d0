"""Attention to a story, on a table of counts."""

from datetime import date, timedelta
from types import SimpleNamespace

import pyarrow as pa

from triptych.app.web.analysis.attention import attention_to_stories


def attention(partial_panels):
    """The story runs for the first twenty of forty days. Only panel a reports it, and b's output triples afterwards."""
    table = [
        {
            "event": 2 * day + is_story,
            "story_id": "recount" * is_story,
            "panel": panel,
            "day": date(2019, 3, 1) + timedelta(day),
            **dict.fromkeys(("articles", "in_scope"), 3 if (panel, day // 20) == (1, 1) else 1),
            "partial_panels": partial_panels,
        }
        for day in range(40)
        for panel, is_story in [(0, False), (1, False), (2, False), *[(0, True)] * (day < 20)]
    ]
    figures = SimpleNamespace(
        attention=pa.Table.from_pylist(table), basis={"story_id": None}, top_stories=[{"story_id": "recount"}]
    )
    (found,) = attention_to_stories(figures, SimpleNamespace(panels=[SimpleNamespace(key=key) for key in "abc"]))
    return found


def test_a_share_is_of_the_days_that_the_story_ran():
    found = attention(0)
    assert (found.articles, found.all_articles) == ([20, 0, 0], [40, 20, 20])
    assert [(row["estimate"], row["q"] < 0.05) for row in found.contrasts] == [(0.5, True), (0.5, True)]


def test_a_panel_is_not_compared_on_days_that_are_held_in_part():
    found = attention(0b010)
    assert found.has_partial_days
    assert [(row["panel"], row["other_panel"]) for row in found.contrasts] == [("a", "c")]
