"""Lays out the funnel so that each step's rows add up, and what goes on from one step is the next one's total."""

import tomllib
from importlib.resources import files
from typing import NamedTuple

from triptych.warehouse.curation.standing import Standing

_WORDS = tomllib.loads((files("triptych.app.web.curation") / "funnel.toml").read_text(encoding="utf-8"))


class Outcome(NamedTuple):
    name: str
    meaning: str
    total: int
    goes_on: bool


class Step(NamedTuple):
    title: str
    note: str
    outcomes: list[Outcome]

    @property
    def total(self) -> int:
        """Counts what came to this step."""
        return sum(outcome.total for outcome in self.outcomes)


def funnel_steps(standing: Standing) -> list[Step]:
    """Returns the steps that anything has reached, from listed captures to candidates."""
    counts: dict[str, dict[str, int]] = {stage: {} for stage in _WORDS["steps"]}
    for row in standing.funnel:
        counts.get(row["stage"], {})[row["reason"]] = row["count"]
    counts["curate"] = standing.statuses
    if not standing.panels.has_triplets:
        counts["match"] = {}
    fetched, read = counts["index"].get("fetched", 0), counts["read"]
    # Several records may give one article, and an article outlives a file that is edited and read again.
    usable, stored = read.pop("extracted", 0) + read.pop("imported", 0), sum(counts["filter"].values())
    read |= {"stored": min(usable, stored), "stored_before": max(0, stored - usable), "copy": max(0, usable - stored)}
    notes = {"read": _WORDS["steps"]["read"]["note"].format(fetched=fetched)} if fetched else {"read": ""}
    return [
        Step(words["title"], notes.get(stage, words.get("note", "")), _outcomes(counts[stage], words["going_on"]))
        for stage, words in _WORDS["steps"].items()
        if any(counts[stage].values())
    ]


def _outcomes(counts: dict[str, int], going_on: list[str]) -> list[Outcome]:
    outcomes = [
        Outcome(reason.replace("_", " "), _WORDS["meanings"].get(reason, ""), count, reason in going_on)
        for reason, count in counts.items()
        if count
    ]
    return sorted(outcomes, key=lambda outcome: (not outcome.goes_on, -outcome.total))
