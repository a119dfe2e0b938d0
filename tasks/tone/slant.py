"""Computes each panel's tone toward each side and each much-named person, and the differences between panels."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import combinations

import numpy as np
import pyarrow as pa

from triptych.tasks.arrays import Floats
from triptych.tasks.statistics.differences import LEAST_EVENTS, Difference, add_q
from triptych.tasks.tone.panel_means import PanelMeans, panel_means
from triptych.warehouse.session import Row, Session

MOST_PEOPLE = 20
SLANTS = {"all": "slant", "own": "slant_own_voice", "quoted": "slant_quoted"}
"""The measure in `contrasts`, by whose sentences it counts."""


def slant(session: Session) -> dict[str, pa.Table]:
    """Return the rows of `panel_tones`, and those of `contrasts` that are about tone."""
    panel_rows: list[Row] = []
    tones: dict[tuple[str, str], PanelMeans] = {}
    for subject in session.rows("statistics/tone_counts", most_people=MOST_PEOPLE, least_events=LEAST_EVENTS):
        counts = np.zeros((3, subject.pop("all_events"), 3))
        events, panels, *found = np.array(subject.pop("counts")).T
        counts[:, events, panels] = found
        sentences, negative, positive = counts
        tones[subject["subject"], subject["voice"]] = tone = panel_means(positive - negative, sentences)
        panel_rows += [subject | row for row in _panel_rows(tone, counts)]
    families = [
        list(_contrasts(tones["conservatives", voice].less(tones["liberals", voice]), measure, None))
        for voice, measure in SLANTS.items()
        if {("conservatives", voice), ("liberals", voice)} <= tones.keys()
    ]
    toward = {name: tone for (name, voice), tone in tones.items() if voice == "all"}
    families.append([row for name, tone in toward.items() for row in _contrasts(tone, "tone", name)])
    for family in families:
        add_q(family)
    contrasts = [row for family in families for row in family]
    return {
        "stored_tones": pa.Table.from_pylist(panel_rows, session.table("statistics/no_tones").schema),
        "stored_contrasts": pa.Table.from_pylist(contrasts, session.table("statistics/no_contrasts").schema),
    }


def _panel_rows(tone: PanelMeans, counts: Floats) -> Iterator[Row]:
    _, negative, positive = counts
    negative_shares = panel_means(negative, negative + positive)
    for panel, totals in enumerate((counts * tone.is_used).sum(1).astype(int).T.tolist()):
        if estimate := tone.of(panel):
            yield {
                "position": panel + 1,
                "events": estimate.events,
                **dict(zip(("sentences", "negative", "positive"), totals, strict=True)),
                **dict(zip(("tone", "low", "high"), _within(estimate, -1), strict=True)),
                **dict(
                    zip(
                        ("negative_share", "share_low", "share_high"),
                        _within(negative_shares.of(panel), 0),
                        strict=True,
                    )
                ),
            }


def _within(found: Difference | None, least: float) -> list[float | None]:
    """Return the estimate and its interval. Adjusting for events can carry them past the ends of the scale."""
    return np.clip([found.estimate, found.low, found.high], least, 1).tolist() if found else [None] * 3


def _contrasts(figures: PanelMeans, measure: str, subject: str | None) -> Iterator[Row]:
    for own, other in combinations(range(len(figures.estimates)), 2):
        if found := figures.of(own, other):
            yield {"measure": measure, "subject": subject, "position": own + 1, "other_position": other + 1} | asdict(
                found
            )
