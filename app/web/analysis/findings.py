"""Writes the report's opening sentences. A difference is claimed only if it holds up among all those tested."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from triptych.app.web.analysis.attention import Attention
from triptych.tasks.statistics.contrasts import MEASURES, Measure
from triptych.tasks.statistics.differences import FALSE_DISCOVERY_RATE
from triptych.warehouse.comparison_figures import ComparisonFigures
from triptych.warehouse.panels import StoredPanels
from triptych.warehouse.session import Row

MOST_CLAIMS = 3
"""Of one measure."""
TERMS_NAMED = 3
_BASES = ((True, "terms", "On the same events"), (False, "corpus-terms", "Over all events"))

Finding = tuple[str, str]
"""The id of the section that has the figures, and the words."""
Titles = dict[str, str]


def findings(figures: ComparisonFigures, attention: Sequence[Attention], panels: StoredPanels) -> list[Finding]:
    """Return what the figures support, in the order of the sections."""
    titles = {panel.key: panels.title_of(panel) for panel in panels.panels}
    found = [("attention", words) for words in _on_attention(attention, titles)]
    found += [("lacking", _on_lacking(figures.lacking, list(titles.values())))]
    for measure in MEASURES:
        rows = [row for row in figures.contrasts if row["measure"] == measure.name]
        found.append((measure.name, _on_measure(measure, rows, titles)))
    terms = [row for row in figures.terms if row["is_panel"]]
    for is_within, section, opening in _BASES:
        if words := _on_terms([row for row in terms if row["is_within_events"] == is_within], titles):
            found.append((section, f"{opening}, {words}."))
        elif is_within and figures.contrasts:
            found.append((section, f"{opening}, no panel’s wording stood out by more than chance."))
    return [(section, words) for section, words in found if words]


def _on_attention(attention: Sequence[Attention], titles: Titles) -> Iterator[str]:
    for each in attention[:1]:
        shares = zip(titles.values(), each.articles, each.all_articles, strict=True)
        took = _listed([f"{part / whole:.1%} in {title}" for title, part, whole in shares if whole])
        subject = f"The largest story, with headlines such as “{each.story['name']}”," if each.story else "The scope"
        yield f"{subject} had {sum(each.articles):,} articles. Of all articles of the period, that is {took}."
    claims = [
        f"{titles[row['panel']]} gave more of its articles to {name} than {titles[row['other_panel']]} did, {_by(row)}."
        for each in attention
        for name in [f"“{each.story['name']}”" if each.story else "the scope"]
        for row in _claimed(each.contrasts)[:1]
    ]
    if any(each.contrasts for each in attention):
        yield " ".join(claims[:MOST_CLAIMS]) or "No difference in attention between the panels was clear."


def _on_lacking(rows: Sequence[Row], titles: Sequence[str]) -> str:
    counts = [
        f"{row['statuses']['not_found']:,} of {row['events']:,} in {titles[row['position'] - 1]}"
        for row in rows
        if "not_found" in row["statuses"]
    ]
    opening = "Of the events that the other panels reported widely, the study has no report of"
    return f"{opening} {_listed(counts)}." if counts else ""


def _on_measure(measure: Measure, rows: Sequence[Row], titles: Titles) -> str:
    if claimed := _claimed(rows)[:MOST_CLAIMS]:
        return " ".join(
            f"At equal length, the {measure.phrase.format(subject=subject)} was higher in {titles[panel]} "
            + _listed([f"than in {titles[row['other_panel']]} {_by(row, measure.is_share)}" for row in own])
            + "."
            for (subject, panel), own in groupby(claimed, itemgetter("subject", "panel"))
        )
    if not rows or rows[0]["subject"] is not None:
        return ""
    widest = _amount(max(max(-row["low"], row["high"]) for row in rows), measure.is_share)
    return (
        f"At equal length, the panels did not clearly differ in the {measure.phrase}. The intervals allow a difference "
        f"of up to {widest}{' points' * measure.is_share}."
    )


def _on_terms(rows: Sequence[Row], titles: Titles) -> str:
    named = {title: [f"“{row['term']}”" for row in rows if row["panel"] == key] for key, title in titles.items()}
    return "; ".join(
        f"{title} more often wrote {_listed(terms[:TERMS_NAMED])}" for title, terms in named.items() if terms
    )


def _claimed(rows: Sequence[Row]) -> list[Row]:
    """Return the differences that hold up, the surest first, each turned so that its first panel is the higher."""
    held = sorted((row for row in rows if row["q"] <= FALSE_DISCOVERY_RATE), key=lambda row: row["q"])
    return [row if row["estimate"] > 0 else _turned(row) for row in held]


def _turned(row: Row) -> Row:
    sides = {"panel": row["other_panel"], "other_panel": row["panel"]}
    return row | sides | {"estimate": -row["estimate"], "low": -row["high"], "high": -row["low"]}


def _by(row: Row, is_share: bool = True) -> str:
    estimate, low, high = (_amount(row[name], is_share) for name in ("estimate", "low", "high"))
    return f"by {estimate}{' points' * is_share} (95% interval {low} to {high}; {row['events']:,} events)"


def _amount(value: float, is_share: bool) -> str:
    return f"{100 * value:.1f}" if is_share else f"{value:.2f}"


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
